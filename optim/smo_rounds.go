package optim

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"

	"example.com/lectern/mat"
)

// An smoRun is the state of SMO between rounds.
type smoRun struct {
	Dual
	DualPoint
	residual []float64
	diagonal []float64 // each Kₘₘ
	cache    *kernelCache
	maxIter  int
	onStep   func(SMOStep) error
}

func newSMORun(o SMO, p Dual) *smoRun {
	M := len(p.Y)
	diagonal := make([]float64, M)
	for m, x := range p.X.Rows() {
		p.Kernel(diagonal[m:m+1], x, p.X.Slice(m, m+1))
	}
	return &smoRun{
		Dual: p, DualPoint: DualPoint{Beta: make([]float64, M)}, residual: slices.Clone(p.Y), diagonal: diagonal,
		cache:   newKernelCache(p, cmp.Or(o.CacheSize, 256)),
		maxIter: cmp.Or(o.MaxIter, 1_000_000+100*M), onStep: o.OnStep,
	}
}

// round brings the violation within a working set toward goal.
func (r *smoRun) round(floor, ceiling []float64, goal float64) error {
	samples, share := r.workingSet(floor, ceiling)
	s := subproblem{
		Dual: r.among(samples), diagonal: mat.Select(r.diagonal, samples), beta: mat.Select(r.Beta, samples),
		floor: mat.Select(floor, samples), ceiling: mat.Select(ceiling, samples),
	}
	if len(s.free(s.beta)) > fewFree { // many free multipliers then settle in a third fewer steps
		s.overshoot = 0.4
	}
	s.K = r.cache.matrix(samples)
	n, before := len(samples), r.Iteration
	patience := 1000 + 10*n + n*n/50 // as many steps as cost about one Cholesky factorisation
	solved, err := s.movePairs(max(0.9*goal, share*r.Violation), min(patience, r.maxIter-before), func(pair Pair) error {
		return r.count(pair, &s, samples)
	})
	if err != nil {
		return err
	}
	if r.Iteration == before {
		return fmt.Errorf("a KKT violation of %.2g is too small to square: %w", r.Violation, mat.ErrNotFinite)
	}
	if !solved && r.Iteration < r.maxIter {
		s.moveFree()
	}
	r.cache.move(r.residual, r.Beta, samples, s.beta)
	return nil
}

// count records a step of the subproblem, and reports it in terms of the whole.
func (r *smoRun) count(pair Pair, s *subproblem, samples []int) error {
	if math.IsInf(pair.Delta, 0) {
		return ErrUnbounded
	}
	if r.Iteration++; r.onStep == nil {
		return nil
	}
	step := SMOStep{pair, DualPoint{Iteration: r.Iteration, Beta: slices.Clone(r.Beta)}}
	step.I, step.J = samples[pair.I], samples[pair.J]
	step.Bias, step.Violation = Bias(s.floor, s.ceiling)
	for k, m := range samples {
		step.Beta[m] = s.beta[k]
	}
	return r.onStep(step)
}

// workingSet lists the free samples, and those with the highest floors and the
// lowest ceilings. It also returns the share of the violation that the round
// should leave: precision is wasted while many violators wait outside.
func (r *smoRun) workingSet(floor, ceiling []float64) (samples []int, share float64) {
	M, free := len(floor), r.free(r.Beta)
	perSide := min(r.newcomers(), r.cache.width/4)
	if len(free)+2*perSide > r.cache.width {
		free, perSide = nil, r.cache.width/2
	}
	taken := make([]bool, M)
	for _, m := range free {
		taken[m] = true
	}
	samples = slices.Concat(takeHighest(floor, perSide, taken), takeHighest(mat.Times(-1, ceiling), perSide, taken))
	samples = append(samples, free...)
	waiting := 0
	for m := range M {
		if !taken[m] && (floor[m] > r.Bias || ceiling[m] < r.Bias) {
			waiting++
		}
	}
	switch {
	case len(samples) == M || waiting == 0 && len(free) <= fewFree:
		return samples, 0
	case waiting > 0:
		return samples, 0.25
	}
	return samples, 0.02
}

// newcomers returns how many samples to add from each side: all of a small
// problem, and otherwise few while there are few support vectors.
func (r *smoRun) newcomers() int {
	M, support := len(r.Beta), 0
	if M <= 100 {
		return M
	}
	for _, beta := range r.Beta {
		if beta != 0 {
			support++
		}
	}
	return min(16+support/4, max(75, M/50))
}

// takeHighest returns the n samples with the highest values among those not
// yet taken, the earliest in a tie, and marks them.
func takeHighest(values []float64, n int, taken []bool) []int {
	best := make([]int, 0, n+1) // highest first
	for m, v := range values {
		if taken[m] || len(best) == n && v <= values[best[n-1]] {
			continue
		}
		place := sort.Search(len(best), func(k int) bool { return values[best[k]] < v })
		best = slices.Insert(best, place, m)[:min(n, len(best)+1)]
	}
	for _, m := range best {
		taken[m] = true
	}
	return best
}

// roundingError estimates the error of a residual near the bias. It is a sum of
// terms βₙKₘₙ, where |Kₘₙ| ≤ √(KₘₘKₙₙ), whose errors add as a random walk.
func (r *smoRun) roundingError() float64 {
	terms := make([]float64, len(r.Beta))
	for n, beta := range r.Beta {
		terms[n] = beta * math.Sqrt(math.Abs(r.diagonal[n]))
	}
	return 4 * mat.Epsilon * (math.Sqrt(mat.MaxAbs(r.diagonal))*mat.Norm(terms) + math.Abs(r.Bias) + r.Epsilon)
}
