package linear

import (
	"slices"

	"example.com/lectern/mat"
	"example.com/lectern/optim"
)

// This file uses a sample of a tall table to guess which features a [workingSet]
// will need. A wrong guess costs time, and never changes the answer.

// guess returns a point near the minimum of p, or on the way there.
func guess(p optim.Quadratic, start []float64, tol float64) optim.Step {
	last, _ := optim.CoordinateDescent{Settings: optim.Settings{Tol: tol, MaxIter: 100}}.Minimize(p, start)
	return last
}

// rehearse fills an empty set with the features that clearly matter on the sample.
// The slopes at w = 0 are a poor guide where features are correlated.
func (s *workingSet) rehearse(e ElasticNet) {
	const stride, rowsPerFeature = 16, 100
	if len(s.features) > 0 || s.X.Rows < rowsPerFeature*s.X.Cols {
		return
	}
	rows := make([]int, s.X.Rows/stride)
	for i := range rows {
		rows[i] = i * stride
	}
	trial, size := newWorkingSet(s.samples.SelectRows(rows), mat.Select(s.y, rows), !e.NoIntercept), float64(len(rows))
	trial.admitAll()
	s.sketch = trial.XtX.Times(1 / size)
	last := guess(trial.quadratic(e), trial.weights, roughTol)
	mse := mat.Dot(trial.y, trial.y)/size + 2*last.Value // with the penalty
	s.admit(slices.DeleteFunc(s.outside(), func(j int) bool {
		return last.Theta[j]*last.Theta[j]*trial.XtX.At(j, j) <= 4*mse // within two standard errors of 0
	}))
}

// forecast returns the slopes to expect at the optimum, given those at the present
// weights. A move d takes (XᵀX/M)d from them, which the sketch can estimate.
func (s *workingSet) forecast(e ElasticNet, slopes []float64) []float64 {
	w := s.model(s.weights).Weights
	c := mat.Plus(slopes, s.sketch.MulVec(w))
	return mat.Minus(c, s.sketch.MulVec(guess(e.penalize(s.sketch, c), w, roughTol/10).Theta))
}
