package mat

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/lectern/internal/parallel"
)

// ErrSingular reports a matrix that is not positive definite, or too nearly so to solve with.
var ErrSingular = errors.New("the matrix is singular or nearly so")

// A CholeskyFactor is the lower triangle L with A = LLᵀ.
type CholeskyFactor struct{ L *Dense }

// Cholesky factors a symmetric positive definite matrix, of which it reads the
// lower triangle. Entry (i, j) of A = LLᵀ gives, one column after another,
//
//	Lⱼⱼ = √(Aⱼⱼ − Σₖ Lⱼₖ²),    Lᵢⱼ = (Aᵢⱼ − Σₖ LᵢₖLⱼₖ) / Lⱼⱼ,    k < j < i
//
// It returns [ErrSingular] if no more than rounding error is left under a root.
func Cholesky(A *Dense) (CholeskyFactor, error) {
	mustFit(A.rows == A.cols, "Cholesky factor", A, A.cols, A.rows)
	if err := A.CheckFinite(); err != nil {
		return CholeskyFactor{}, err
	}
	n := A.rows
	L, sums := New(n, n), make([]float64, n)
	for j := range n {
		known := L.Row(j)[:j]
		pivot := A.At(j, j) - Dot(known, known)
		if !(pivot > float64(n)*Epsilon*A.At(j, j)) {
			return CholeskyFactor{}, fmt.Errorf("%w: column %d depends on those before it", ErrSingular, j)
		}
		root := math.Sqrt(pivot)
		L.Set(j, j, root)
		parallel.Blocks(n-j-1, j/2, func(lo, hi int) {
			lo, hi = j+1+lo, j+1+hi
			dotRows(sums[lo:hi], L.Slice(lo, hi), known) // Σₖ LᵢₖLⱼₖ
			for i := lo; i < hi; i++ {
				L.Set(i, j, (A.At(i, j)-sums[i])/root)
			}
		})
	}
	return CholeskyFactor{L}, nil
}

// DampedCholesky factors a matrix that rounding may have left singular. It raises
// the diagonal by the least share that works, and gives up at the share most.
func DampedCholesky(A *Dense, most float64) (f CholeskyFactor, err error) {
	A = A.Clone()
	for share := 2 * float64(A.rows+1) * Epsilon; ; share *= 100 {
		for j, row := range A.Rows() {
			row[j] *= 1 + share
		}
		if f, err = Cholesky(A); !errors.Is(err, ErrSingular) || 100*share > most {
			return f, err
		}
	}
}

// Solve returns the x with Ax = b: it solves Lz = b downwards, then Lᵀx = z upwards.
func (f CholeskyFactor) Solve(b []float64) []float64 { return f.SolveUpper(f.SolveLower(b)) }

// SolveLower returns L⁻¹b, by substitution downwards.
func (f CholeskyFactor) SolveLower(b []float64) []float64 {
	mustFit(f.L.rows == len(b), "solution", f.L, len(b), 1)
	return f.solveLower(0, b)
}

// SolveUpper returns L⁻ᵀb, by substitution upwards.
func (f CholeskyFactor) SolveUpper(b []float64) []float64 {
	mustFit(f.L.rows == len(b), "solution", f.L, len(b), 1)
	x := slices.Clone(b)
	for i := len(x) - 1; i >= 0; i-- {
		x[i] /= f.L.At(i, i)
		AddScaled(x[:i], -x[i], f.L.Row(i)[:i])
	}
	return x
}

// solveLower solves Lz = b for the part of L from row and column first on.
func (f CholeskyFactor) solveLower(first int, b []float64) []float64 {
	z := make([]float64, len(b))
	for i := range z {
		row := f.L.Row(first + i)[first:]
		z[i] = (b[i] - Dot(row[:i], z[:i])) / row[i]
	}
	return z
}

// InverseDiagonal returns the diagonal of A⁻¹: (A⁻¹)ⱼⱼ = ‖L⁻¹eⱼ‖².
func (f CholeskyFactor) InverseDiagonal() []float64 {
	n := f.L.rows
	diagonal := make([]float64, n)
	parallel.Blocks(n, n*n/6, func(lo, hi int) {
		for j := lo; j < hi; j++ {
			e := make([]float64, n-j) // L⁻¹eⱼ is 0 above entry j
			e[0] = 1
			z := f.solveLower(j, e)
			diagonal[j] = Dot(z, z)
		}
	})
	return diagonal
}

// maxInflation is the growth of rounding errors that leaves about ten digits.
const maxInflation = 1e6

// Solve returns A⁻¹b for a symmetric positive definite A. Rather than an answer
// with fewer than about ten right digits, it returns [ErrSingular].
//
// Rounding errors grow by about the largest Aⱼⱼ(A⁻¹)ⱼⱼ, which statisticians call
// the variance inflation factor. It does not depend on the units of the unknowns.
func Solve(A *Dense, b []float64) ([]float64, error) {
	f, err := Cholesky(A)
	if err != nil {
		return nil, err
	}
	inflation := f.InverseDiagonal()
	for j := range inflation {
		inflation[j] *= A.At(j, j)
	}
	if !(MaxAbs(inflation) <= maxInflation) {
		return nil, fmt.Errorf("%w: column %d nearly depends on the others", ErrSingular, ArgMax(inflation))
	}
	if err := Column(b...).CheckFinite(); err != nil {
		return nil, fmt.Errorf("right-hand side: %w", err)
	}
	return f.Solve(b), nil
}
