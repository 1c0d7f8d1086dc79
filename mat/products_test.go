package mat_test

import (
	"testing"

	"example.com/lectern/internal/check"
	"example.com/lectern/mat"
)

func TestSumOuterMatchesTheStoredProducts(t *testing.T) {
	c := check.New(t)
	for _, shape := range [][3]int{{1, 1, 1}, {4, 2, 3}, {7, 5, 2}, {3001, 8, 30}} {
		A, W, D := c.Matrix(shape[0], shape[1]), c.Matrix(shape[2], shape[1]), c.Matrix(shape[0], shape[2])
		got := A.SumOuter(W, func(i int, r []float64) { mat.AddScaled(r, 1, D.Row(i)) })
		c.Near("(AWᵀ + D)ᵀA", got, product(product(A, W.T()).Plus(D).T(), A), 1e-13)
	}
}

func TestTriangularSolves(t *testing.T) {
	c := check.New(t)
	f, err := mat.Cholesky(c.Matrix(20, 5).Gram())
	c.NoError(err)
	x := c.Vector(5)
	c.Near("L⁻¹Lx", f.SolveLower(f.L.MulVec(x)), x, 1e-13)
	c.Near("L⁻ᵀLᵀx", f.SolveUpper(f.L.TMulVec(x)), x, 1e-13)
}
