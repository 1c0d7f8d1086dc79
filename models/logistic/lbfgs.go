package logistic

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/lectern/mat"
	"example.com/lectern/optim"
)

// lbfgs runs L-BFGS in rounds, each in coordinates whitened where it starts,
// because the Hessian changes as the probabilities do. It gives up with [errStalled]
// when it has spent the given number of steps.
func (s *search) lbfgs(limit int) error {
	estimate := s.problem // supplies the Hessian
	if share := s.sampleShare(); share < 1 {
		estimate = s.sample(share)
		s.rehearse(estimate)
	}
	for length := 20; s.steps < limit; length += length / 2 {
		if err := s.round(estimate, length); !errors.Is(err, errRoundOver) {
			return err
		}
		estimate = s.problem // a sample that serves at all needs one round
	}
	return errStalled
}

// whitened returns θ = θ₀ + √J₀ Au, from the point reached, and J/J₀ as functions of u.
// The squared gradient by u is about the share of J that is left to gain.
func (s *search) whitened(A whitener, J0 float64) (toTheta func(u []float64) []float64, J optim.Objective) {
	theta0, root := s.theta, math.Sqrt(J0)
	toTheta = func(u []float64) []float64 { return mat.PlusScaled(theta0, root, s.balanced(A.times(u))) }
	return toTheta, func(u []float64) (float64, []float64) {
		at := s.evaluate(toTheta(u))
		return at.Value / J0, mat.Times(1/root, A.transposeTimes(s.balanced(at.Gradient)))
	}
}

// evaluate returns J and its gradient at θ. A round starts at the point last evaluated, which it remembers.
func (s *search) evaluate(theta []float64) optim.Step {
	if !slices.Equal(theta, s.evaluated.Theta) {
		s.evaluated = optim.Objective(s.objective).At(theta)
	}
	return s.evaluated
}

// round takes up to length steps, in coordinates that whiten the estimate's Hessian.
func (s *search) round(estimate problem, length int) error {
	A, err := estimate.whitener(s.theta, length)
	if err != nil {
		return err
	}
	J0 := s.evaluate(s.theta).Value
	toTheta, J := s.whitened(A, J0)
	var values []float64
	small := false
	judge := func(at optim.Step) error {
		if err := s.visit(toTheta(at.Theta), at.Value*J0, at.Iteration); err != nil {
			return err
		}
		values = append(values, at.Value)
		small = A.caution*mat.Norm(at.Gradient) <= s.tol*math.Sqrt(at.Value/s.stiffening()) // which has shortened the gradient
		// Where the whitening is poor, a small gradient can hide a long, slow descent.
		lately := values[max(0, at.Iteration-max(1, s.steps/10))] - at.Value
		switch {
		case small && at.Iteration > 0 && lately <= 100*s.tol*s.tol*at.Value:
			return errSettled
		case at.Iteration == length && s.checkBudget() == nil:
			return errRoundOver
		}
		return s.checkBudget()
	}
	err = supervise(judge, func(settings optim.Settings) (optim.Step, error) {
		return optim.LBFGS{Settings: settings}.Minimize(J, make([]float64, s.size()))
	})
	switch stalled := errors.Is(err, errStalled); {
	case stalled && small:
		return nil
	case stalled && len(values) > 1: // fresh coordinates may show a way on
		return errRoundOver
	}
	return err
}

// drifts reports whether the whitener's estimate of Newton's step still moves a
// score, although the gradient has vanished. That reveals a feature that separates
// some rows by itself, such as a rare category.
func (s *search) drifts() bool {
	A, err := s.whitener(s.theta, 0)
	if err != nil || s.tol > defaultTol {
		return false
	}
	_, gradient := s.objective(s.theta)
	return s.movement(s.theta, mat.Minus(s.theta, A.times(A.transposeTimes(gradient)))) > 1e-2
}

// sampleShare returns the share of the rows from which to estimate the Hessian: 20
// for each parameter or 3,000, kept between 1/16 and 1/4 of all. It is 1 if that is too few.
func (p problem) sampleShare() float64 {
	rows, size := float64(len(p.y)), float64(p.size())
	share := max(1.0/16, min(max(20*size, 3000)/rows, 0.25))
	if share*rows < max(3*size, 500) {
		return 1
	}
	return share
}

// sample returns the problem on a random share of the rows, and more of a rare
// class, weighted so that its cost estimates the whole's.
func (p problem) sample(share float64) problem {
	chances := make([]float64, max(p.outputs, 2))
	for _, k := range p.y {
		chances[k]++
	}
	for k, rows := range chances {
		fair := float64(len(p.y)) / float64(len(chances))
		chances[k] = min(1, max(share*max(1, fair/rows/2), 100/rows))
	}
	rng, c := rand.New(rand.NewPCG(0, 0)), make([]float64, len(p.y))
	for m, k := range p.y {
		if rng.Float64() < chances[k] {
			c[m] = p.c[m] / chances[k]
		}
	}
	return p.reweighted(c)
}

// rehearse moves the start to near the optimum of a sample, if that is easily found.
// So rough an answer needs only a rough Hessian, from a smaller sample still.
func (s *search) rehearse(sample problem) {
	chance := math.Sqrt(float64(sample.size()) / float64(len(sample.y))) // about how far the sample's optimum is from the whole's
	trial := search{problem: sample, theta: s.theta, tol: min(chance/2, 0.1), maxIter: 20}
	if trial.round(sample.sample(0.25), trial.maxIter) == nil {
		s.theta = trial.theta
	}
}
