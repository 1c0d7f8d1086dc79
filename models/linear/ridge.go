package linear

import (
	"cmp"

	"example.com/lectern/internal/valid"
	"example.com/lectern/mat"
	"example.com/lectern/metrics"
)

// Ridge is least squares with a penalty on the squared length of the weights.
type Ridge struct {
	Alpha       float64 // the penalty α; 0 is none
	NoIntercept bool
}

// Cost returns what Fit minimises.
//
//	J = Σₘ (yₘ − ŷₘ)² + α‖w‖²    (1.10)
func (r Ridge) Cost(h *Model, X *mat.Dense, y []float64) float64 {
	return float64(len(y))*metrics.MSE(y, h.predictAll(X)) + r.Alpha*mat.Dot(h.Weights, h.Weights)
}

// RidgeEquation returns the model that minimises Σₘ (yₘ − b − wᵀxₘ)² + α‖w‖².
//
//	w = (XᵀX + αI)⁻¹ Xᵀy    (1.12)
//
// With an intercept, X and y stand for the data with each column's mean taken
// out, and b = ȳ − wᵀx̄ (1.9). Without one they are the data as given, and b = 0.
// If [mat.Solve] fails, so does this, with the same error.
//
//lectern:exercise ridge eq=1.12 points=3 core
func RidgeEquation(X *mat.Dense, y []float64, alpha float64, intercept bool) (*Model, error) {
	c := center(X, y, intercept)
	XtX, Xty := c.X.Products(c.y)
	w, err := mat.Solve(XtX.PlusDiag(alpha), Xty)
	if err != nil {
		return nil, err
	}
	return c.model(w), nil
}

// Shrink returns the ridge weights, with no intercept, from the decomposition
// X = UΣVᵀ. Every singular value σₖ in f is above 0, so α = 0 gives X⁺y.
//
//	w = Σₖ σₖ/(σₖ² + α) · (uₖᵀy) vₖ    (1.13)
//
// uₖ and vₖ are the columns of f.U and f.V.
//
//lectern:exercise ridge-svd eq=1.13 points=2 twins=ridge,normal-equation
func Shrink(f mat.SVDFactors, y []float64, alpha float64) []float64 {
	along := f.U.TMulVec(y)
	for k, sigma := range f.S {
		along[k] /= sigma + alpha/sigma // σ/(σ² + α), with no square to overflow
	}
	return f.V.MulVec(along)
}

// Fit returns the model of least cost: by the closed form (1.12), or by singular
// values (1.13) where that would lose digits.
func (r Ridge) Fit(X *mat.Dense, y []float64) (*Model, error) {
	if r.Alpha == 0 {
		return LeastSquares{NoIntercept: r.NoIntercept}.Fit(X, y)
	}
	if err := cmp.Or(valid.AtLeast("Alpha", r.Alpha, 0), valid.Values(X, y)); err != nil {
		return nil, err
	}
	closedForm := RidgeEquation
	if X.NumCols() > X.NumRows() {
		closedForm = wideRidgeEquation
	}
	if h, err := closedForm(X, y, r.Alpha, !r.NoIntercept); err == nil && len(h.Weights) > 0 {
		return inRange(h)
	}
	if err := valid.Matrix(X); err != nil { // a NaN fails the closed form, so it need not be sought sooner
		return nil, err
	}
	return r.bySingularValues(X, y)
}

// wideRidgeEquation is (1.12) rearranged to solve for one unknown a row, not one
// a feature: w = Xᵀ(XXᵀ + αI)⁻¹y.
func wideRidgeEquation(X *mat.Dense, y []float64, alpha float64, intercept bool) (*Model, error) {
	c := center(X, y, intercept)
	a, err := mat.Solve(c.X.RowGram().PlusDiag(alpha), c.y)
	if err != nil {
		return nil, err
	}
	return c.model(c.X.TMulVec(a)), nil
}

// bySingularValues first drops what is rounding error among the scaled features.
// The penalty is in the original units, so it then decomposes what is left in
// those, on a basis Q of the rows' span: w = Qᵀu has the same length as u.
func (r Ridge) bySingularValues(X *mat.Dense, y []float64) (*Model, error) {
	d, err := center(X, y, !r.NoIntercept).decompose()
	if err != nil {
		return nil, err
	}
	original := d.essence()
	for _, row := range original.Rows() {
		for j, scale := range d.scales {
			row[j] *= scale
		}
	}
	Q := d.rowSpace()
	f, err := mat.SVD(original.MulT(Q))
	if err != nil {
		return nil, valid.DataError("%w", err)
	}
	u := Shrink(f.Above(0), d.svd.U.TMulVec(d.target), r.Alpha)
	return inRange(d.model(Q.TMulVec(u)))
}
