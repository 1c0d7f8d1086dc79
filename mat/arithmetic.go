package mat

import (
	"math"

	"example.com/lectern/internal/parallel"
)

// T returns the transpose Aᵀ.
func (A *Dense) T() *Dense {
	B := New(A.cols, A.rows)
	parallel.Blocks(A.rows, A.cols, func(lo, hi int) { transposeInto(B, lo, A.Slice(lo, hi)) })
	return B
}

// Plus returns A + B.
func (A *Dense) Plus(B *Dense) *Dense {
	mustFit(A.rows == B.rows && A.cols == B.cols, "sum", A, B.rows, B.cols)
	return FromSlice(A.rows, A.cols, Plus(A.data, B.data))
}

// Times returns αA.
func (A *Dense) Times(alpha float64) *Dense {
	return FromSlice(A.rows, A.cols, Times(alpha, A.data))
}

// PlusDiag returns A + αI.
func (A *Dense) PlusDiag(alpha float64) *Dense {
	mustFit(A.rows == A.cols, "sum", A, A.rows, A.rows)
	B := A.Clone()
	for i, row := range B.Rows() {
		row[i] += alpha
	}
	return B
}

// MulVec returns Ax: the dot product of each row with x.
func (A *Dense) MulVec(x []float64) []float64 {
	mustFit(A.cols == len(x), "product", A, len(x), 1)
	y := make([]float64, A.rows)
	parallel.Blocks(A.rows, A.cols, func(lo, hi int) { dotRows(y[lo:hi], A.Slice(lo, hi), x) })
	return y
}

// TMulVec returns Aᵀy: the sum of the rows, each weighted by its entry of y.
func (A *Dense) TMulVec(y []float64) []float64 {
	mustFit(A.rows == len(y), "transposed product", A, len(y), 1)
	return sumOverBlocks(A.rows, A.cols, func(lo, hi int) []float64 {
		sum := make([]float64, A.cols)
		addRows(sum, A.Slice(lo, hi), y[lo:hi])
		return sum
	})
}

// Mul returns AB.
func (A *Dense) Mul(B *Dense) *Dense {
	mustFit(A.cols == B.rows, "product", A, B.rows, B.cols)
	return A.MulT(B.T())
}

// MulT returns ABᵀ: the dot product of each row of A with each row of B.
func (A *Dense) MulT(B *Dense) *Dense {
	mustFit(A.cols == B.cols, "product with a transpose", A, B.rows, B.cols)
	C := New(A.rows, B.rows)
	parallel.Blocks(A.rows, A.cols*B.rows, func(lo, hi int) {
		addDots(C.Slice(lo, hi), A.Slice(lo, hi), B, B.rows)
	})
	return C
}

// SumOuter returns Σᵢ rᵢaᵢᵀ over the rows aᵢ of A, where rᵢ is what change leaves in a
// vector that first holds Waᵢ. If that is the gradient of a loss by Waᵢ, the sum is
// its gradient by W. The rows are taken in order, and few rᵢ are stored at a time.
func (A *Dense) SumOuter(W *Dense, change func(i int, r []float64)) *Dense {
	mustFit(A.cols == W.cols, "product with a transpose", A, W.rows, W.cols)
	const stripRows = 32
	sum, buffer := New(W.rows, W.cols), New(min(stripRows, A.rows), W.rows)
	for lo := 0; lo < A.rows; lo += stripRows {
		strip := A.Slice(lo, min(lo+stripRows, A.rows))
		R := buffer.Slice(0, strip.rows)
		clear(R.data)
		addDots(R, strip, W, W.rows)
		for i, r := range R.Rows() {
			change(lo+i, r)
		}
		addOuterProducts(sum, R, strip)
	}
	return sum
}

// Gram returns AᵀA: the dot product of each pair of columns.
func (A *Dense) Gram() *Dense { return A.View().Gram() }

// WeightedGram returns Aᵀ diag(w) A = Σ wᵢ aᵢaᵢᵀ over the rows aᵢ, for weights w ≥ 0.
func (A *Dense) WeightedGram(w []float64) *Dense {
	mustFit(A.rows == len(w), "weighted product", A, len(w), 1)
	scaled := A.View()
	scaled.scales = make([]float64, len(w))
	for i := range w {
		scaled.scales[i] = math.Sqrt(w[i])
	}
	return scaled.Gram()
}

// ColMeans returns the [Mean] of each column.
func (A *Dense) ColMeans() []float64 {
	first := A.Row(0)
	offsets := sumOverBlocks(A.rows, A.cols, func(lo, hi int) []float64 {
		sum := make([]float64, len(first))
		addOffsets(sum, A.Slice(lo, hi), first)
		return sum
	})
	return PlusScaled(first, 1/float64(A.rows), offsets)
}

// MinusRow returns A with x subtracted from every row.
// A.MinusRow(A.ColMeans()) centres the columns.
func (A *Dense) MinusRow(x []float64) *Dense { return A.Centered(x).Dense() }
