package svm

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/lectern/internal/parallel"
	"example.com/lectern/mat"
	"example.com/lectern/optim"
)

// smoothed is the problem of one round of the method of multipliers, and a
// point θ = (b, w) on the way to its minimum.
type smoothed struct {
	optim.Dual
	spread    float64 // of y
	narrowest float64 // the least variance of a column that is not constant

	anchor []float64
	sigma  float64

	nearby
	theta     []float64
	residual  []float64 // y − Xw − b
	beta      []float64 // (6.27)
	free      []int     // the rows on a rounded corner, where β follows the residual
	pull      []float64 // Σ βₘ(1, xₘ)
	slope     []float64 // how fast each f(xₘ) rises along the current direction
	stride    float64   // the length of the last step that crossed a corner
	listed    []int     // room for a list of rows
	scratch   []float64 // room for the free rows
	idleSteps int       // how many of the last steps changed nothing
}

// newSmoothed starts from θ = 0 and β = 0, for centred samples.
func newSmoothed(p optim.Dual) (*smoothed, error) {
	M, N := p.X.Dims()
	total, narrowest := variances(p.X)
	if !mat.IsFinite(total) {
		return nil, fmt.Errorf("the square of a feature is %w", mat.ErrNotFinite)
	}
	s := &smoothed{
		Dual: p, spread: p.Spread(), stride: math.Inf(1), narrowest: narrowest, nearby: newNearby(p.X),
		theta: make([]float64, N+1), pull: make([]float64, N+1), residual: slices.Clone(p.Y),
		anchor: make([]float64, M), beta: make([]float64, M), slope: make([]float64, M),
		free: make([]int, 0, M), listed: make([]int, M),
	}
	// The first corners are as wide as y varies, and no sharper than the features can follow.
	C := max(slices.Max(p.Upper), -slices.Min(p.Lower))
	s.startRound(min(C/s.spread, 100/cmp.Or(total, 1)))
	return s, nil
}

// variances returns the sum of the variances of (nearly) centred columns, and the least that is not 0.
func variances(X *mat.Dense) (total, narrowest float64) {
	squares := make([]float64, X.NumCols())
	for _, part := range parallel.Map(X.NumRows(), len(squares), func(lo, hi int) []float64 {
		part := make([]float64, len(squares))
		for _, x := range X.Slice(lo, hi).Rows() {
			for j, v := range x[:len(part)] {
				part[j] += v * v
			}
		}
		return part
	}) {
		mat.AddScaled(squares, 1/float64(X.NumRows()), part)
	}
	narrowest = math.MaxFloat64
	for _, variance := range squares {
		if variance > 0 {
			narrowest = min(narrowest, variance)
		}
	}
	return mat.Sum(squares), narrowest
}

// multiplier returns the best βₘ for a residual r: the anchor moved by σr,
// shrunk toward 0 by σε, and kept within its bounds.
//
//	βₘ = clip(shrink(anchorₘ + σr, σε), lowerₘ, upperₘ)    (6.27)
func (s *smoothed) multiplier(m int, r float64) float64 {
	up, down := s.anchor[m]+s.sigma*(r-s.Epsilon), s.anchor[m]+s.sigma*(r+s.Epsilon)
	return min(max(up, 0), s.Upper[m]) + max(min(down, 0), s.Lower[m])
}

// startRound makes the multipliers so far the anchor.
func (s *smoothed) startRound(sigma float64) {
	copy(s.anchor, s.beta)
	s.sigma, s.idleSteps = sigma, 0
	s.follow(s.near)
}

// aim sets the slopes for a step d. It lists the rows that are free, or whose
// multipliers the full step would change.
func (s *smoothed) aim(d []float64) (moving []int) {
	s.cover(mat.Norm(d))
	moving = s.listed[:0] // each block lists its rows in its own part, and the parts are then closed up
	for _, rows := range parallel.Map(len(s.near), 64+len(d), func(lo, hi int) []int {
		rows := s.listed[lo:lo:hi]
		for _, m := range s.near[lo:hi] {
			s.slope[m] = affine(d, s.X.Row(m))
			if beta := s.multiplier(m, s.residual[m]-s.slope[m]); beta != s.beta[m] || s.IsFree(m, beta) {
				rows = append(rows, m)
			}
		}
		return rows
	}) {
		moving = append(moving, rows...)
	}
	return moving
}

// follow brings the multipliers of the listed rows up to date with their
// residuals. The list includes every free row.
func (s *smoothed) follow(rows []int) {
	changes := parallel.Map(len(rows), 32+len(s.pull), func(lo, hi int) []float64 {
		change := make([]float64, len(s.pull))
		for _, m := range rows[lo:hi] {
			if beta := s.multiplier(m, s.residual[m]); beta != s.beta[m] {
				change[0] += beta - s.beta[m]
				mat.AddScaled(change[1:], beta-s.beta[m], s.X.Row(m))
				s.beta[m] = beta
			}
		}
		return change
	})
	for _, change := range changes {
		mat.AddScaled(s.pull, 1, change)
	}
	s.free = s.free[:0]
	for _, m := range rows {
		if s.IsFree(m, s.beta[m]) {
			s.free = append(s.free, m)
		}
	}
}

// point returns the multipliers so far, with the bias that suits them best.
func (s *smoothed) point(steps int) optim.DualPoint {
	parallel.Blocks(len(s.beta), len(s.theta), func(lo, hi int) {
		for m := lo; m < hi; m++ {
			s.refresh(m)
		}
	})
	_, violation := optim.Bias(s.AllLimits(s.residual, s.beta))
	b := s.theta[0] + s.CentralBias(s.residual, s.beta)
	return optim.DualPoint{Iteration: steps, Beta: s.beta, Bias: b, Violation: violation}
}

// violation bounds the KKT violation at the minimum of a round. By (6.27), each
// residual misses what its multiplier demands by (β − anchor)/σ.
func (s *smoothed) violation() float64 {
	largest := 0.0
	for _, m := range s.near {
		largest = max(largest, math.Abs(s.beta[m]-s.anchor[m]))
	}
	return 2 * largest / s.sigma
}

// inseparable reports whether a hard margin has been ruled out. At its solution
// Σ|β| = 1/margin², so multipliers this large leave no margin wider than 1e-8 of
// the narrowest column's deviation.
func (s *smoothed) inseparable() bool {
	return math.IsInf(slices.Max(s.Upper), 1) && mat.MaxAbs(s.beta)*s.narrowest > 1e16*s.spread
}
