package linear

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/lectern/mat"
	"example.com/lectern/optim"
)

// roughTol is enough while many features are still waiting to get in.
const roughTol = 1e-3

// A workingSet is the features that may have nonzero weights. Under an L1
// penalty most stay at 0, and their products with each other are never needed.
// So the problem is solved on the set, the features outside it that break the
// KKT conditions (1.18) are let in, and so on until none does.
type workingSet struct {
	centered
	samples  *mat.Dense
	features []int      // in order of entry
	weights  []float64  // one for each of features
	XtX      *mat.Dense // on features
	Xty      []float64  // on features
	sketch   *mat.Dense // a sample's estimate of XᵀX/M, on all features; or nil
}

func newWorkingSet(X *mat.Dense, y []float64, intercept bool) *workingSet {
	s := &workingSet{centered: center(X, y, intercept), samples: X, XtX: mat.New(0, 0)}
	if X.NumCols() <= fewFeatures {
		s.admitAll()
	}
	return s
}

// quadratic returns e's cost (1.14) on the set, as the quadratic (1.15) with
// Q = XᵀX/M + (1 − r)αI, c = Xᵀy/M and λ = rα.
func (s *workingSet) quadratic(e ElasticNet) optim.Quadratic {
	share := 1 / float64(len(s.y))
	return e.penalize(s.XtX.Times(share), mat.Times(share, s.Xty))
}

// penalize adds e's penalties to the quadratic ½wᵀGw − cᵀw.
func (e ElasticNet) penalize(G *mat.Dense, c []float64) optim.Quadratic {
	return optim.Quadratic{Q: G.PlusDiag((1 - e.L1Ratio) * e.Alpha), C: c, Lambda: e.L1Ratio * e.Alpha}
}

// solve moves the weights to the minimum of e's cost (1.14).
func (s *workingSet) solve(e ElasticNet) error {
	s.rehearse(e)
	limit := cmp.Or(e.MaxIter, 100_000)
	for sweeps, crowded := 0, false; ; {
		problem := s.quadratic(e)
		settings := optim.Settings{Tol: e.Tol, MaxIter: max(1, limit-sweeps), OnStep: s.reporter(e.OnStep, sweeps)}
		rough := crowded && len(s.features) > fewFeatures
		if rough {
			settings.Tol = roughTol
		}
		last, err := optim.CoordinateDescent{Settings: settings}.Minimize(problem, s.weights)
		s.weights, sweeps = last.Theta, sweeps+last.Iteration
		if err != nil {
			return err
		}
		waiting := s.waiting(e)
		if len(waiting) == 0 && !rough {
			return nil
		}
		if sweeps >= limit {
			return fmt.Errorf("%w in %d sweeps", optim.ErrNotConverged, sweeps)
		}
		if crowded && last.Iteration > 0 && len(waiting) > 0 { // only progress lets features out, so the set cannot cycle
			s.dismissZeros()
		}
		room := max(leastBatch, s.X.Cols/64, len(s.features))
		if crowded = len(waiting) > room && s.sketch == nil; crowded { // without a forecast, most would enter in vain
			waiting = waiting[:room]
		}
		s.admit(waiting)
	}
}

// reporter passes the solver's steps on to onStep, numbered after earlier sweeps.
func (s *workingSet) reporter(onStep func(Step) error, earlier int) func(optim.Step) error {
	if onStep == nil {
		return nil
	}
	constant := mat.Dot(s.y, s.y) / float64(2*len(s.y)) // the cost at w = 0
	return func(at optim.Step) error {
		if at.Iteration == 0 && (earlier > 0 || len(s.features) == 0) {
			return nil // the start is reported once
		}
		return onStep(Step{earlier + at.Iteration, s.model(at.Theta), constant + at.Value})
	}
}

// admit adds features to the set, with weight 0. A set that would hold most of
// the features takes them all, which saves the later rounds.
func (s *workingSet) admit(entering []int) {
	if len(entering) == 0 {
		return
	}
	if 3*(len(s.features)+len(entering)) > 2*s.X.Cols {
		entering = s.outside()
	}
	s.features = slices.Concat(s.features, slices.Sorted(slices.Values(entering)))
	s.weights = slices.Concat(s.weights, make([]float64, len(entering)))
	s.XtX, s.Xty = s.samples.CenteredCols(s.features, s.xMean).GrowProducts(s.XtX, s.y)
}

func (s *workingSet) admitAll() { s.admit(s.outside()) }

// dismissZeros takes the features of weight 0 out of the set.
func (s *workingSet) dismissZeros() {
	staying := mat.Nonzero(s.weights)
	s.features, s.weights = mat.Select(s.features, staying), mat.Select(s.weights, staying)
	s.XtX, s.Xty = s.XtX.Submatrix(staying, staying), mat.Select(s.Xty, staying)
}

// outside lists the features that are not in the set.
func (s *workingSet) outside() []int {
	absent := mat.Ones(s.X.Cols)
	for _, j := range s.features {
		absent[j] = 0
	}
	return mat.Nonzero(absent)
}

// model returns the model with the given weights in the set, and 0 outside it.
func (s *workingSet) model(weights []float64) *Model {
	all := make([]float64, s.X.Cols)
	for k, j := range s.features {
		all[j] = weights[k]
	}
	return s.centered.model(all)
}
