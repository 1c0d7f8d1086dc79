package linear

import (
	"example.com/lectern/internal/valid"
	"example.com/lectern/mat"
	"example.com/lectern/metrics"
)

// Gradient returns the gradient at θ of the MSE of the predictions Xθ, over the
// M rows of X. An intercept, if there is one, is a column of ones in X.
//
//	∇MSE(θ) = (2/M) Xᵀ(Xθ − y)    (1.5)
//
//lectern:exercise mse-gradient eq=1.5 points=2
func Gradient(theta []float64, X *mat.Dense, y []float64) []float64 {
	errors := mat.Minus(X.MulVec(theta), y)
	return mat.Times(2/float64(len(y)), X.TMulVec(errors))
}

// NormalEquation returns the θ at which the gradient (1.5) is zero. It adds no
// column of ones. If the columns of X are dependent it returns the error of
// [mat.Solve], which wraps [mat.ErrSingular].
//
//	θ = (XᵀX)⁻¹ Xᵀy    (1.6)
//
//lectern:exercise normal-equation eq=1.6 points=2 core
func NormalEquation(X *mat.Dense, y []float64) ([]float64, error) {
	return mat.Solve(X.Gram(), X.TMulVec(y))
}

// A Solver is a route to the least-squares weights.
type Solver int

const (
	// ByPseudoInverse is w = X⁺y (1.8). It takes any data. Where many weights fit
	// equally well, it returns the shortest.
	ByPseudoInverse Solver = iota
	// ByNormalEquation is [NormalEquation]. It refuses nearly dependent features.
	ByNormalEquation
)

// LeastSquares is ordinary linear regression.
type LeastSquares struct {
	NoIntercept bool
	Solver      Solver
}

// Cost returns what Fit minimises: the MSE (1.2).
func (LeastSquares) Cost(h *Model, X *mat.Dense, y []float64) float64 {
	return metrics.MSE(y, h.predictAll(X))
}

// Fit returns the model of least squared error. It solves for w on centred
// data, and finds the intercept by (1.9).
func (l LeastSquares) Fit(X *mat.Dense, y []float64) (*Model, error) {
	if err := valid.Values(X, y); err != nil {
		return nil, err
	}
	c := center(X, y, !l.NoIntercept)
	if err := c.checkFinite(X); err != nil {
		return nil, err
	}
	switch l.Solver {
	case ByPseudoInverse:
		if w, ok := c.farFromSingular(!l.NoIntercept); ok {
			return inRange(c.model(w))
		}
		d, err := c.decompose()
		if err != nil {
			return nil, err
		}
		return inRange(d.shortest(l.solve(d, X, y)))
	case ByNormalEquation:
		w, err := NormalEquation(c.X.Dense(), c.y)
		if err != nil {
			return nil, valid.DataError("%w; the pseudo-inverse can fit these data", err)
		}
		return inRange(c.model(w))
	}
	return nil, valid.SettingError("Solver", l.Solver, "ByPseudoInverse or ByNormalEquation")
}

// solve returns a least-squares model: the pseudo-inverse's for the scaled features.
func (l LeastSquares) solve(d decomposition, X *mat.Dense, y []float64) *Model {
	h := d.model(d.unscale(Shrink(d.svd, d.target, 0)))
	if d.illConditioned() {
		return d.refine(h, X, y, !l.NoIntercept)
	}
	return h
}
