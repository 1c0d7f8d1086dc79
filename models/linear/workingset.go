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
	features []int      // in order
	weights  []float64  // one for each of features
	gram     *mat.Dense // XᵀX/M, on features
	pull     []float64  // Xᵀy/M, on features
}

func newWorkingSet(X *mat.Dense, y []float64, intercept bool) *workingSet {
	s := &workingSet{centered: center(X, y, intercept), samples: X, gram: mat.New(0, 0)}
	if X.NumCols() <= fewFeatures {
		s.admitAll()
	}
	return s
}

func (s *workingSet) admitAll() { s.reset(mat.Indices(s.X.Cols)) }

// quadratic returns e's cost (1.14) on the set, as the quadratic (1.15) with
// Q = XᵀX/M + (1 − r)αI, c = Xᵀy/M and λ = rα.
func (s *workingSet) quadratic(e ElasticNet) optim.Quadratic {
	return optim.Quadratic{Q: s.gram.PlusDiag((1 - e.L1Ratio) * e.Alpha), C: s.pull, Lambda: e.L1Ratio * e.Alpha}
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
		waiting := s.waiting(problem.Lambda)
		if len(waiting) == 0 && !rough {
			return nil
		}
		if sweeps >= limit {
			return fmt.Errorf("%w in %d sweeps", optim.ErrNotConverged, sweeps)
		}
		staying := s.features
		if crowded && last.Iteration > 0 { // only progress lets features out, so the set cannot cycle
			staying = s.nonzero()
		}
		room := max(leastBatch, s.X.Cols/64, len(staying))
		crowded = len(waiting) > room
		s.admit(staying, waiting[:min(len(waiting), room)])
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

// reset makes features the set. Those new to it have weight 0.
func (s *workingSet) reset(features []int) {
	weights := s.model(s.weights).Weights
	s.features = slices.Sorted(slices.Values(features))
	s.weights = mat.Select(weights, s.features)

	s.gram, s.pull = s.samples.CenteredCols(s.features, s.xMean).Products(s.y)
	mat.Scale(s.gram.Data(), 1/float64(len(s.y)))
	mat.Scale(s.pull, 1/float64(len(s.y)))
}

// model returns the model with the given weights in the set, and 0 outside it.
func (s *workingSet) model(weights []float64) *Model {
	all := make([]float64, s.X.Cols)
	for k, j := range s.features {
		all[j] = weights[k]
	}
	return s.centered.model(all)
}
