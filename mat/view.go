package mat

import (
	"slices"

	"example.com/lectern/internal/parallel"
)

// A View is a matrix that is never stored: its entries are made from another's
// when they are needed. It spares a large data set the copy that centring it would take.
type View struct {
	Rows, Cols int

	source  *Dense
	columns []viewColumn
	scales  []float64   // a factor for each row; nil for 1
	beside  [][]float64 // more columns, as they are
}

// A viewColumn is a column of the source, less a constant.
type viewColumn struct {
	index  int
	center float64
}

// View returns A as a view.
func (A *Dense) View() View { return A.Centered(make([]float64, A.cols)) }

// Centered returns the view of A with center subtracted from every row.
func (A *Dense) Centered(center []float64) View {
	mustFit(A.cols == len(center), "difference", A, 1, len(center))
	return A.CenteredCols(Indices(A.cols), center)
}

// CenteredCols returns the listed columns of A.Centered(center), in the order given.
func (A *Dense) CenteredCols(cols []int, center []float64) View {
	columns := make([]viewColumn, len(cols))
	for k, j := range cols {
		columns[k] = viewColumn{j, center[j]}
	}
	return View{Rows: A.rows, Cols: len(cols), source: A, columns: columns}
}

// Beside returns [A y]: the view with y as one more column.
func (A View) Beside(y []float64) View {
	mustFit(A.Rows == len(y), "joining", A.shape(), len(y), 1)
	A.Cols, A.beside = A.Cols+1, append(slices.Clip(A.beside), y)
	return A
}

// Dense returns the matrix, stored.
func (A View) Dense() *Dense {
	B := New(A.Rows, A.Cols)
	parallel.Blocks(A.Rows, A.Cols, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			A.fillRow(B.Row(i), i)
		}
	})
	return B
}

// TMulVec returns Aᵀy.
func (A View) TMulVec(y []float64) []float64 {
	mustFit(A.Rows == len(y), "transposed product", A.shape(), len(y), 1)
	return sumOverBlocks(A.Rows, A.Cols, func(lo, hi int) []float64 {
		sum, row := make([]float64, A.Cols), make([]float64, A.Cols)
		for i := lo; i < hi; i++ {
			A.fillRow(row, i)
			AddScaled(sum, y[i], row)
		}
		return sum
	})
}

// sliceCols returns columns lo to hi−1.
func (A View) sliceCols(lo, hi int) View {
	n := len(A.columns)
	A.Cols, A.columns, A.beside = hi-lo, A.columns[min(lo, n):min(hi, n)], A.beside[max(lo, n)-n:max(hi, n)-n]
	return A
}

// fillRow writes row i.
func (A *View) fillRow(row []float64, i int) {
	x, scale := A.source.Row(i), A.scale(i)
	for k, c := range A.columns {
		row[k] = scale * (x[c.index] - c.center)
	}
	for k, y := range A.beside {
		row[len(A.columns)+k] = scale * y[i]
	}
}

func (A *View) scale(i int) float64 {
	if A.scales == nil {
		return 1
	}
	return A.scales[i]
}

func (A View) shape() *Dense { return &Dense{rows: A.Rows, cols: A.Cols} }
