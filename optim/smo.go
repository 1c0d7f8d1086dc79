package optim

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/lectern/internal/valid"
	"example.com/lectern/mat"
)

// SMO is sequential minimal optimisation: it solves a [Dual] by moving two
// multipliers at a time, the fewest that can keep their sum at 0.
//
// It works in rounds. Each takes the samples most likely to move (all of them,
// if there are few), moves pairs among those, and then brings the residuals of
// the rest up to date. A round that pairs cannot finish ends with Newton steps.
type SMO struct {
	// Tol is the KKT violation (6.21) allowed, in the units of y or as a share of
	// [Dual.Spread], whichever is less; 0 means 1e-3. Where few multipliers are
	// free, SMO goes on to the exact solution, which then costs little.
	Tol       float64
	MaxIter   int     // the most pairs to move; 0 means a million, plus 100 a sample
	CacheSize float64 // megabytes for parts of K; 0 means 256
	// OnStep, if set, is called after each pair has moved. Its error ends the run.
	OnStep func(SMOStep) error
}

// A DualPoint is a feasible point of a [Dual].
type DualPoint struct {
	Iteration int // steps taken so far
	Beta      []float64
	Bias      float64 // (6.21)
	Violation float64 // (6.21)
}

// A Pair is one step of SMO: β of sample I rose by Delta, and β of sample J fell by as much.
type Pair struct {
	I, J      int
	Gap       float64 // floor of I − ceiling of J, before the step
	Curvature float64 // η of (6.22)
	Delta     float64 // Gap/Curvature, or 1.4 times that while over 128 multipliers are free; clipped by (6.23)
}

// An SMOStep is a pair and the point it led to, whose bias and violation are
// those of the round's samples. A callback may keep it.
type SMOStep struct {
	Pair
	DualPoint
}

const (
	defaultKKTTol = 1e-3
	exactKKTTol   = 1e-10 // as a share of the spread
	fewFree       = 128   // up to here, the exact solution costs little
	exactRounds   = 4     // how many rounds may be spent on it
)

// Maximize solves p from β = 0. If it runs out of steps, or rounding errors hide
// the optimum, it returns its last point with [ErrNotConverged].
func (o SMO) Maximize(p Dual) (DualPoint, error) {
	if err := cmp.Or(valid.AtLeast("Tol", o.Tol, 0), valid.AtLeast("MaxIter", o.MaxIter, 0),
		valid.AtLeast("CacheSize", o.CacheSize, 0)); err != nil {
		return DualPoint{}, err
	}
	run, spread := newSMORun(o, p), p.Spread()
	tol := cmp.Or(o.Tol, defaultKKTTol) * min(1, spread)
	noiseAllowed := max(tol, defaultKKTTol*min(1, spread), 1e-6*spread)
	for roundsLeft := exactRounds; ; {
		floor, ceiling := p.AllLimits(run.residual, run.Beta)
		run.Bias, run.Violation = Bias(floor, ceiling)
		noise := run.roundingError()
		goal, exact := max(tol, noise), max(exactKKTTol*spread, noise)
		met, outOfSteps := run.Violation <= goal, run.Iteration >= run.maxIter
		switch {
		case !mat.IsFinite(run.Violation + noise):
			return DualPoint{}, fmt.Errorf("a value of the kernel, or a sum of them, is %w", mat.ErrNotFinite)
		case spread > 0 && noise > noiseAllowed && math.IsInf(slices.Max(p.Upper), 1):
			return DualPoint{}, ErrUnbounded
		case met && spread > 0 && noise > noiseAllowed:
			return run.DualPoint, fmt.Errorf("%w: rounding errors of about %.2g hide the optimum", ErrNotConverged, noise)
		case met && (run.Violation <= exact || roundsLeft == 0 || outOfSteps || len(p.free(run.Beta)) > fewFree):
			run.Bias = p.CentralBias(run.residual, run.Beta)
			return run.DualPoint, nil
		case met:
			goal, roundsLeft = exact, roundsLeft-1
		case outOfSteps:
			return run.DualPoint, fmt.Errorf("%w: the KKT violation is %.2g after %d steps", ErrNotConverged, run.Violation, run.Iteration)
		}
		if err := run.round(floor, ceiling, goal); err != nil {
			return DualPoint{}, err
		}
	}
}
