package svm

import (
	"fmt"
	"math"
	"slices"

	"example.com/lectern/mat"
)

// newtonStep moves θ = (b, w) toward the minimum of the round. The cost is
// quadratic piece by piece, so a full step that stays on its piece ends the round.
//
//	g = (0, w) − Σₘ βₘ(1, xₘ),    H = diag(0, I) + σ Σ_free (1, xₘ)(1, xₘ)ᵀ    (6.28)
func (s *smoothed) newtonStep(rough bool) (solved bool, err error) {
	every := 1
	if rough {
		every = max(1, len(s.free)/(30*len(s.pull)))
	}
	H, err := s.hessian(every)
	if err != nil {
		return false, err
	}
	g := mat.Minus(append([]float64{0}, s.theta[1:]...), s.pull)
	d, moving, length, solved := s.search(g, mat.Times(-1, H.Solve(g)), every == 1)
	s.theta = mat.PlusScaled(s.theta, length, d)
	s.travel(length * mat.Norm(d))
	if !mat.IsFinite(mat.MaxAbs(s.theta)) {
		return false, fmt.Errorf("a weight is %w", mat.ErrNotFinite)
	}
	for _, m := range s.near {
		s.residual[m] -= length * s.slope[m]
	}
	s.follow(moving)
	return solved || s.stalled(length), nil
}

// search returns a part d of the Newton step, the rows that d moves, and the share
// of d to take. whole means all of an exact step, on one piece. A short part involves
// few rows, so it starts with one like the last step, and extends that if the cost still falls.
func (s *smoothed) search(g, step []float64, exact bool) (d []float64, moving []int, length float64, whole bool) {
	const growth = 4
	part := 1.0
	if guess := growth * s.stride / mat.Norm(step); guess < 0.5 {
		part = max(guess, 1e-3)
	}
	for ; ; part = min(1, growth*part) {
		d = mat.Times(part, step)
		if moving = s.aim(d); exact && part == 1 && s.staysOnPiece(moving) {
			return d, moving, 1, true
		}
		if length = s.lineSearch(moving, mat.Dot(g, d), mat.Dot(d[1:], d[1:])); length < 1 || part == 1 {
			s.stride = length * mat.Norm(d)
			return d, moving, length, false
		}
	}
}

// stalled reports whether three steps running have moved no residual by more
// than its rounding error: the round is then as solved as it can be.
func (s *smoothed) stalled(length float64) bool {
	rounding := 4 * mat.Epsilon * (s.spread + s.Epsilon)
	if slices.ContainsFunc(s.near, func(m int) bool { return length*math.Abs(s.slope[m]) > rounding }) {
		s.idleSteps = 0
		return false
	}
	s.idleSteps++
	return s.idleSteps >= 3
}

// hessian factors the H of (6.28), estimated from one free row in every so many.
func (s *smoothed) hessian(every int) (mat.CholeskyFactor, error) {
	rows, n := (len(s.free)+every-1)/every, len(s.pull)
	s.scratch = slices.Grow(s.scratch[:0], rows*n)
	Z := mat.FromSlice(rows, n, s.scratch[:rows*n])
	for k, z := range Z.Rows() {
		z[0] = 1
		copy(z[1:], s.X.Row(s.free[k*every]))
	}
	H := Z.Gram().Times(s.sigma * float64(every)).PlusDiag(1)
	// b has no penalty. Without free rows it has no curvature at all, and the line search finds its step.
	H.Set(0, 0, s.sigma*max(float64(every*Z.NumRows()), 1e-3))
	return mat.DampedCholesky(H, 100) // a large σ rounds the I away
}

// staysOnPiece reports whether a full step leaves the same rows free, but for rounding.
func (s *smoothed) staysOnPiece(moving []int) bool {
	largest, crossing := 0.0, 0.0
	for _, m := range moving {
		from, to := s.beta[m], s.multiplier(m, s.residual[m]-s.slope[m])
		largest = max(largest, math.Abs(from))
		if !s.IsFree(m, from) || !s.IsFree(m, to) || (from > 0) != (to > 0) {
			crossing = max(crossing, math.Abs(to-from))
		}
	}
	return crossing <= 1e-11*largest
}

// lineSearch returns the length, at most 1, at which the cost stops falling.
// Along the step, its derivative starts at gᵀd and rises piecewise linearly:
// by ‖dw‖² from the penalty, and with each multiplier that moves.
func (s *smoothed) lineSearch(moving []int, start, penalty float64) float64 {
	lo, hi, length := 0.0, 1.0, 1.0
	for range 200 {
		derivative, curvature := start+length*penalty, penalty
		for _, m := range moving {
			beta := s.multiplier(m, s.residual[m]-length*s.slope[m])
			derivative -= s.slope[m] * (beta - s.beta[m])
			if s.IsFree(m, beta) {
				curvature += s.sigma * s.slope[m] * s.slope[m]
			}
		}
		switch {
		case math.Abs(derivative) <= 0.01*math.Abs(start) || derivative < 0 && length == 1:
			return length
		case derivative < 0:
			lo = length
		default:
			hi = length
		}
		if length -= derivative / curvature; !(lo < length && length < hi) {
			length = (lo + hi) / 2
		}
	}
	return lo
}
