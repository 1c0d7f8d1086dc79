package svm

import (
	"math"
	"slices"

	"example.com/lectern/internal/parallel"
	"example.com/lectern/mat"
	"example.com/lectern/optim"
)

// Late steps are short, and can change the multipliers of only those rows that
// are close to an edge of the street. This file lets a step pass over the rest.

// nearby keeps track of which rows a step might affect. By Cauchy–Schwarz, θ must
// travel at least δ/‖(1, xₘ)‖ to change f(xₘ) by δ.
type nearby struct {
	travelled float64   // the length of θ's path so far
	norms     []float64 // each ‖(1, xₘ)‖
	wake      []float64 // a row is left alone, residual and all, until θ has travelled this far; 0 for a near row
	near      []int     // rows whose multipliers might change
}

func newNearby(X *mat.Dense) nearby {
	M := X.NumRows()
	n := nearby{norms: make([]float64, M), wake: make([]float64, M), near: mat.Indices(M)}
	parallel.Blocks(M, X.NumCols(), func(lo, hi int) {
		for m, x := range X.Slice(lo, hi).Rows() {
			n.norms[lo+m] = math.Sqrt(1 + mat.Dot(x, x))
		}
	})
	return n
}

// travel records a step, rounded up so that no short one is lost.
func (n *nearby) travel(distance float64) {
	n.travelled = math.Nextafter(n.travelled+distance, math.Inf(1))
}

// cover lists the rows that a step of the given length might affect.
func (s *smoothed) cover(reach float64) {
	horizon := s.travelled + reach
	s.near = s.near[:0]
	for m, wake := range s.wake {
		if wake <= horizon {
			s.near = append(s.near, m)
		}
	}
	parallel.Blocks(len(s.near), 16+len(s.theta), func(lo, hi int) {
		for _, m := range s.near[lo:hi] {
			s.refresh(m)
			if s.wake[m] = 0; s.beta[m] != s.anchor[m] {
				continue
			}
			// The row rests at its anchor for as long as its KKT conditions hold.
			floor, ceiling := optim.Limits(s.residual[m], s.beta[m], s.Lower[m], s.Upper[m], s.Epsilon)
			if wake := s.travelled - max(floor, -ceiling)/s.norms[m]; wake > horizon {
				s.wake[m] = wake
			}
		}
	})
	s.near = slices.DeleteFunc(s.near, func(m int) bool { return s.wake[m] > 0 })
}

// refresh brings the residual of a row that was left alone up to date.
func (s *smoothed) refresh(m int) {
	if s.wake[m] > 0 {
		s.residual[m] = s.Y[m] - affine(s.theta, s.X.Row(m))
	}
}

// affine returns θᵀ(1, x).
func affine(theta, x []float64) float64 { return theta[0] + mat.Dot(theta[1:], x) }
