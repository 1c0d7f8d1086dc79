package logistic

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"example.com/lectern/optim"
)

// A search is a run of Newton's method or L-BFGS. It works on the given problem in
// coordinates of its own, and counts steps across restarts.
type search struct {
	problem
	theta     []float64                       // the point reached
	origin    []float64                       // what centring took from each row
	restore   func(theta []float64) []float64 // returns to the given coordinates
	evaluated optim.Step                      // by L-BFGS, most recently

	tol            float64
	steps, maxIter int
	report         func(theta []float64) error // shows a step to OnStep
	reported       int                         // how many it has shown
}

// The ways in which a run of package optim ends here.
var (
	errSettled   = errors.New("settled")
	errRoundOver = errors.New("the round is over")
	errStalled   = fmt.Errorf("%w: the solver has stopped making progress", optim.ErrNotConverged)
)

func (r Regression) newSearch(given problem) *search {
	s := &search{
		problem: given, theta: given.baseline(),
		origin: make([]float64, given.X.NumCols()), restore: func(theta []float64) []float64 { return theta },
		tol: cmp.Or(r.Tol, defaultTol), maxIter: cmp.Or(r.MaxIter, defaultMaxIter),
	}
	if r.OnStep != nil {
		s.report = func(theta []float64) error {
			at := optim.Objective(given.objective).At(s.restore(theta))
			at.Iteration = s.steps
			return r.OnStep(Step{at, given.model(at.Theta)})
		}
	}
	s.center()
	return s
}

// supervise runs a method until judge ends it with an error, of which [errSettled]
// is success. If the method finds no way down first, it returns [errStalled].
func supervise(judge func(optim.Step) error, minimize func(optim.Settings) (optim.Step, error)) error {
	var verdict error
	_, err := minimize(optim.Settings{
		Tol: math.SmallestNonzeroFloat64, Scale: 1, MaxIter: math.MaxInt,
		OnStep: func(at optim.Step) error { verdict = judge(at); return verdict },
	})
	switch {
	case errors.Is(verdict, errSettled):
		return nil
	case verdict == nil && errors.Is(err, optim.ErrNotConverged):
		return errStalled
	}
	return err
}

// visit records the point θ that a run has reached, and says whether it may go on.
// A run's iteration 0 is where the last one stopped.
func (s *search) visit(theta []float64, value float64, iteration int) error {
	s.theta = theta
	s.steps += min(iteration, 1)
	if s.report != nil && s.reported == s.steps {
		s.reported++
		if err := s.report(theta); err != nil {
			return err
		}
	}
	if s.whollySeparatedAt(value) {
		return ErrSeparable
	}
	return nil
}

// checkBudget returns an error once MaxIter steps are spent.
func (s *search) checkBudget() error {
	if s.steps < s.maxIter {
		return nil
	}
	return fmt.Errorf("%w in %d steps", optim.ErrNotConverged, s.steps)
}
