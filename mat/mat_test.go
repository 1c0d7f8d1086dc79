package mat_test

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"

	"example.com/lectern/internal/check"
	"example.com/lectern/mat"
)

// product is the definition of AB, to hold the blocked products against.
func product(A, B *mat.Dense) *mat.Dense {
	C := mat.New(A.NumRows(), B.NumCols())
	for i := range A.NumRows() {
		for j := range B.NumCols() {
			for k := range A.NumCols() {
				C.Set(i, j, C.At(i, j)+A.At(i, k)*B.At(k, j))
			}
		}
	}
	return C
}

func TestProductsMatchTheirDefinition(t *testing.T) {
	c := check.New(t)
	for _, shape := range [][3]int{{1, 1, 1}, {2, 3, 4}, {5, 1, 7}, {7, 6, 2}, {131, 9, 5}, {3001, 50, 3}} {
		m, n, k := shape[0], shape[1], shape[2]
		A, B, x, y := c.Matrix(m, n), c.Matrix(n, k), c.Vector(n), c.Vector(m)
		c.Given("shape", shape)
		c.Equal("Aᵀ", A.T().Row(n-1), A.Col(n-1))
		c.Near("AB", A.Mul(B), product(A, B), 1e-14)
		c.Near("Ax", A.MulVec(x), product(A, mat.Column(x...)).Data(), 1e-14)
		c.Near("Aᵀy", A.TMulVec(y), product(A.T(), mat.Column(y...)).Data(), 1e-13)
		c.Near("AᵀA", A.Gram(), product(A.T(), A), 1e-13)

		w, weighted := make([]float64, m), A.Clone()
		for i, row := range weighted.Rows() {
			w[i] = c.Float64()
			mat.Scale(row, w[i])
		}
		c.Near("AᵀWA", A.WeightedGram(w), product(A.T(), weighted), 1e-13)

		centered := A.MinusRow(A.ColMeans())
		c.Near("centred column's sum", mat.Sum(centered.Col(0)), 0, 1e-11)
		c.Near("view's Aᵀy", A.Centered(A.ColMeans()).TMulVec(y), centered.TMulVec(y), 1e-13)
		last := A.CenteredCols([]int{n - 1, 0}, A.ColMeans())
		c.Equal("centred columns", last.Dense().Data(), centered.SelectCols([]int{n - 1, 0}).Data())
		corner := centered.SelectCols(mat.Indices(n / 2)).Gram()
		AtA, Aty := A.Centered(A.ColMeans()).GrowProducts(corner, y)
		c.Near("grown AᵀA", AtA, product(centered.T(), centered), 1e-13)
		c.Near("grown Aᵀy", Aty, centered.TMulVec(y), 1e-13)
		wide := A.T().View().Beside(x)
		c.Near("AAᵀ", wide.RowGram(), product(wide.Dense(), wide.Dense().T()), 1e-13)
		c.Equal("[A y]", A.View().Beside(y).Dense().Col(n), y)
	}
}

func TestSmallOperations(t *testing.T) {
	c := check.New(t)
	A := mat.FromRows([][]float64{{1, 2}, {3, 4}})
	c.Given("A", A)
	c.Equal("A + 2A + I", A.Plus(A.Times(2)).Plus(mat.Identity(2)).String(), "[[4 6] [9 13]]")
	c.Equal("[1 A]", A.WithOnes().String(), "[[1 1 2] [1 3 4]]")
	c.Equal("picked", A.SelectRows([]int{1, 1}).SelectCols([]int{1}).String(), "[[4] [4]]")
	c.Equal("linspace", mat.Linspace(1, 2, 3), []float64{1, 1.5, 2})
	c.Equal("first of the largest", mat.ArgMax([]float64{1, 3, 3}), 1)
	c.Equal("distance", mat.SquaredDistance([]float64{1, 2, 3, 4, 5}, []float64{0, 0, 0, 0, 0}), 55.0)
	c.Equal("mean of equal numbers", mat.Mean([]float64{0.1, 0.1, 0.1}), 0.1)
	c.Equal("column means of equal numbers", mat.Column(0.1, 0.1, 0.1).ColMeans(), []float64{0.1})
	for _, unit := range []float64{1e-200, 1, 1e200} {
		c.Relative("norm", mat.Norm([]float64{3 * unit, -4 * unit}), 5*unit, 1e-15)
	}
	c.Given()
}

func TestWrongShapesPanicWithBoth(t *testing.T) {
	A := mat.New(2, 3)
	for want, call := range map[string]func(){
		"2×3 and 2×3":     func() { A.Mul(A) },
		"2×3 and 2×1":     func() { A.MulVec([]float64{1, 2}) },
		"lengths 3 and 1": func() { mat.Dot(A.Row(0), []float64{1}) },
		"lengths 1 and 2": func() { mat.FromRows([][]float64{{1}, {1, 2}}) },
		"1 numbers":       func() { mat.FromSlice(2, 2, []float64{1}) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("panic %q does not say %q", got, want)
				}
			}()
			call()
		}()
	}
}

func TestCholesky(t *testing.T) {
	c := check.New(t)
	for _, n := range []int{1, 2, 7, 40} {
		A, x := c.Matrix(n+3, n).Gram(), c.Vector(n)
		f, err := mat.Cholesky(A)
		c.NoError(err)
		c.Near("LLᵀ", f.L.MulT(f.L), A, 1e-14)
		got, err := mat.Solve(A, A.MulVec(x))
		c.NoError(err)
		c.Near("solution", got, x, 1e-10)
	}
	for _, A := range [][][]float64{{{0}}, {{1, 2}, {2, 1}}, {{0.1, 0.3}, {0.3, 0.9}}} {
		_, err := mat.Cholesky(mat.FromRows(A))
		c.ErrorIs(err, mat.ErrSingular)
	}
}

func TestDampedCholeskyMendsRoundingAlone(t *testing.T) {
	c := check.New(t)
	A := c.Matrix(2, 5).Gram()
	f, err := mat.DampedCholesky(A, 1e-8)
	c.NoError(err)
	c.Near("LLᵀ", f.L.MulT(f.L), A, 1e-8)
	_, err = mat.DampedCholesky(mat.FromRows([][]float64{{1, 2}, {2, 1}}), 1e-8)
	c.ErrorIs(err, mat.ErrSingular)
}

func TestSolveRefusesToLoseDigitsButNotToUnits(t *testing.T) {
	c := check.New(t)
	_, err := mat.Solve(mat.FromRows([][]float64{{1, 1}, {1, 1 + 1e-9}}), []float64{1, 2})
	c.ErrorIs(err, mat.ErrSingular)
	x, err := mat.Solve(mat.FromRows([][]float64{{2e20, 1}, {1, 2e-20}}), []float64{3e10, 3e-10})
	c.NoError(err)
	c.Relative("solution", x, []float64{1e-10, 1e10}, 1e-14)
}

// awkward returns tall, wide, deficient and zero matrices.
func awkward(c *check.C) []*mat.Dense {
	ones := mat.New(9, 9).MinusRow(mat.Linspace(-1, -1, 9))
	return []*mat.Dense{
		c.Matrix(1, 1), c.Matrix(1, 4), c.Matrix(4, 1), c.Matrix(5, 5), c.Matrix(300, 7), c.Matrix(6, 20), c.Matrix(70, 50),
		c.Matrix(8, 2).Mul(c.Matrix(2, 6)), c.Matrix(40, 3).Mul(c.Matrix(3, 45)), mat.New(3, 2), ones, mat.Diag([]float64{0, 2, 0, 2}),
	}
}

func TestQR(t *testing.T) {
	c := check.New(t)
	for _, A := range append(awkward(c), c.Matrix(5000, 21)) {
		Q, R, err := mat.QR(A)
		c.NoError(err)
		c.Near("QR", Q.Mul(R), A, 1e-14)
		c.Near("QᵀQ", Q.Gram(), mat.Identity(R.NumRows()), 1e-14)
		byPanels := A.View().R()
		c.Near("RᵀR by panels", byPanels.Gram(), A.Gram(), 1e-14)
		for _, triangle := range []*mat.Dense{R, byPanels} {
			for i, row := range triangle.Rows() {
				c.Equal("below the diagonal", mat.MaxAbs(row[:i]), 0.0)
			}
		}
	}
}

func TestSVD(t *testing.T) {
	c := check.New(t)
	for _, A := range awkward(c) {
		for _, unit := range []float64{1, 1e-200, 1e200} {
			c.Given("A", A, "unit", unit)
			f, err := mat.SVD(A.Times(unit))
			c.NoError(err)
			k := min(A.Dims())
			c.Near("UΣVᵀ", f.U.Mul(mat.Diag(f.S)).MulT(f.V).Times(1/unit), A, 1e-13)
			c.Near("UᵀU", f.U.Gram(), mat.Identity(k), 1e-13)
			c.Near("VᵀV", f.V.Gram(), mat.Identity(k), 1e-13)
			for i := range k {
				c.AtLeast("singular value", f.S[i], mat.MaxAbs(f.S[i+1:]))
			}
		}
	}
}

func TestKnownSingularValuesAndRanks(t *testing.T) {
	c := check.New(t)
	for _, known := range []struct {
		A    [][]float64
		S    []float64
		rank int
	}{
		{[][]float64{{1, 3}, {3, 9}}, []float64{10, 0}, 1},
		{[][]float64{{1, 0, 1}, {0, 1, 1}}, []float64{math.Sqrt(3), 1}, 2},
		{[][]float64{{0, 0}}, []float64{0}, 0},
	} {
		f, err := mat.SVD(mat.FromRows(known.A))
		c.NoError(err)
		c.Near("singular values", f.S, known.S, 1e-15)
		rank, err := mat.Rank(mat.FromRows(known.A))
		c.NoError(err)
		c.Equal("rank", rank, known.rank)
	}
	f, err := mat.SVD(mat.FromRows([][]float64{{1e-20, 1}, {-1e-20, 1}}))
	c.NoError(err)
	c.Relative("a tiny singular value", f.S, []float64{math.Sqrt2, math.Sqrt2 * 1e-20}, 1e-14)
}

func TestNaNIsAnError(t *testing.T) {
	c := check.New(t)
	for _, bad := range []float64{math.NaN(), math.Inf(-1)} {
		A := mat.FromRows([][]float64{{1, 2}, {bad, 4}})
		_, svd := mat.SVD(A)
		_, _, qr := mat.QR(A)
		_, rank := mat.Rank(A)
		_, solve := mat.Solve(A, []float64{1, 1})
		for _, err := range []error{svd, qr, rank, solve} {
			c.ErrorIs(err, mat.ErrNotFinite)
			c.True("the error names the entry", strings.Contains(fmt.Sprint(err), "row 1, column 0"), err)
		}
	}
}

func TestResultsDoNotDependOnCores(t *testing.T) {
	c := check.New(t)
	A := c.Matrix(4000, 40)
	on := func(cores int) []any {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		f, err := mat.SVD(A)
		c.NoError(err)
		return []any{f, A.Gram(), A.View().R(), A.ColMeans()}
	}
	c.Equal("results", on(5), on(1))
}
