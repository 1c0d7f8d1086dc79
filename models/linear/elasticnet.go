package linear

import (
	"cmp"
	"errors"

	"example.com/lectern/internal/valid"
	"example.com/lectern/mat"
	"example.com/lectern/metrics"
	"example.com/lectern/optim"
)

// ElasticNetCost returns the cost of a model with weights w whose predictions of
// y are given. r is the share of the penalty that is L1.
//
//	J = ½ MSE + rα Σⱼ |wⱼ| + ½(1 − r)α Σⱼ wⱼ²    (1.14)
//
//lectern:exercise elastic-net-cost eq=1.14 points=1
func ElasticNetCost(y, predicted, w []float64, alpha, r float64) float64 {
	return metrics.MSE(y, predicted)/2 + r*alpha*mat.SumAbs(w) + (1-r)*alpha*mat.Dot(w, w)/2
}

// ElasticNet is least squares with a mix of the lasso's and ridge's penalties.
type ElasticNet struct {
	Alpha       float64 // the penalty α; 0 is none
	L1Ratio     float64 // its L1 share r: 1 is the lasso, and 0 is ridge
	NoIntercept bool
	// Tol and MaxIter are those of [optim.CoordinateDescent]: 1e-10 and 100,000 sweeps.
	Tol     float64
	MaxIter int
	// OnStep, if set, sees the start and each sweep. An error from it ends the fit.
	OnStep func(Step) error
}

// Cost returns what Fit minimises: [ElasticNetCost].
func (e ElasticNet) Cost(h *Model, X *mat.Dense, y []float64) float64 {
	return ElasticNetCost(y, h.predictAll(X), h.Weights, e.Alpha, e.L1Ratio)
}

// Quadratic returns the problem (1.15) that Fit sweeps over, on all the features.
func (e ElasticNet) Quadratic(X *mat.Dense, y []float64) optim.Quadratic {
	set := newWorkingSet(X, y, !e.NoIntercept)
	set.admitAll()
	return set.quadratic(e)
}

// Fit returns the model of least cost, by coordinate descent (1.17).
func (e ElasticNet) Fit(X *mat.Dense, y []float64) (*Model, error) {
	path, err := e.Path(X, y, []float64{e.Alpha})
	if path == nil {
		return nil, err
	}
	return path[0], err
}

// Path returns a model for each α in alphas, which take the place of e.Alpha.
// Each fit starts from the last, so it is fastest from large α to small.
func (e ElasticNet) Path(X *mat.Dense, y []float64, alphas []float64) ([]*Model, error) {
	if err := cmp.Or(valid.Between("L1Ratio", e.L1Ratio, 0, 1), valid.AtLeast("Tol", e.Tol, 0),
		valid.AtLeast("MaxIter", e.MaxIter, 0), valid.Values(X, y)); err != nil {
		return nil, err
	}
	set := newWorkingSet(X, y, !e.NoIntercept)
	if err := set.checkFinite(X); err != nil {
		return nil, err
	}
	var path []*Model
	var unfinished error
	for _, e.Alpha = range alphas {
		if err := valid.AtLeast("Alpha", e.Alpha, 0); err != nil {
			return nil, err
		}
		if err := set.solve(e); errors.Is(err, optim.ErrNotConverged) {
			unfinished = err
		} else if err != nil {
			return nil, err
		}
		path = append(path, set.model(set.weights))
	}
	return path, unfinished
}

// AlphaMax returns the least α at which every weight is 0, where a path begins.
// By (1.18) that is when no feature's slope |xⱼᵀy|/M is above rα.
func (e ElasticNet) AlphaMax(X *mat.Dense, y []float64) (float64, error) {
	if err := cmp.Or(valid.Positive("L1Ratio", e.L1Ratio), valid.Targets(X, y)); err != nil {
		return 0, err
	}
	c := center(X, y, !e.NoIntercept)
	return mat.MaxAbs(c.X.TMulVec(c.y)) / float64(len(y)) / e.L1Ratio, nil
}

// Lasso is the [ElasticNet] whose penalty is all L1. It sets the weights of weak
// features to exactly 0. For its path, use an ElasticNet with L1Ratio 1.
type Lasso struct {
	Alpha       float64
	NoIntercept bool
	Tol         float64
	MaxIter     int
	OnStep      func(Step) error
}

// Cost returns what Fit minimises: ½ MSE + α‖w‖₁.
func (l Lasso) Cost(h *Model, X *mat.Dense, y []float64) float64 { return l.net().Cost(h, X, y) }

// Fit returns the model of least cost.
func (l Lasso) Fit(X *mat.Dense, y []float64) (*Model, error) { return l.net().Fit(X, y) }

func (l Lasso) net() ElasticNet {
	return ElasticNet{Alpha: l.Alpha, L1Ratio: 1, NoIntercept: l.NoIntercept, Tol: l.Tol, MaxIter: l.MaxIter, OnStep: l.OnStep}
}
