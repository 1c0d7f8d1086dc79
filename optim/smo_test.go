package optim_test

import (
	"errors"
	"math"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"example.com/lectern/internal/check"
	"example.com/lectern/mat"
	"example.com/lectern/optim"
)

func dotKernel(row, x []float64, Z *mat.Dense) { copy(row, Z.MulVec(x)) }

func bellKernel(row, x []float64, Z *mat.Dense) {
	for m, z := range Z.Rows() {
		row[m] = math.Exp(-mat.SquaredDistance(x, z) / 2)
	}
}

// tubeDual draws a regression on a noisy wave.
func tubeDual(c *check.C, M int, C float64, kernel func(row, x []float64, Z *mat.Dense)) optim.Dual {
	p := optim.Dual{
		X: c.Matrix(M, 2), Kernel: kernel, Y: mat.Times(0.1, c.Vector(M)), Epsilon: 0.15,
		Lower: slices.Repeat([]float64{-C}, M), Upper: slices.Repeat([]float64{C}, M),
	}
	for m, x := range p.X.Rows() {
		p.Y[m] += math.Sin(2 * x[0])
	}
	return p
}

// dualAndPrimal returns D(β), and the primal cost of the function that β and b give.
// The primal is never below the dual, so they meet only at the optimum.
func dualAndPrimal(p optim.Dual, at optim.DualPoint) (dual, primal float64) {
	row := make([]float64, len(p.Y))
	for m, x := range p.X.Rows() {
		p.Kernel(row, x, p.X)
		f, beta := mat.Dot(row, at.Beta), at.Beta[m]
		dual += p.Y[m]*beta - p.Epsilon*math.Abs(beta) - beta*f/2
		primal += beta*f/2 + p.Upper[m]*max(0, math.Abs(p.Y[m]-f-at.Bias)-p.Epsilon)
	}
	return dual, primal
}

func TestSMOClosesTheDualityGap(t *testing.T) {
	c := check.New(t)
	for name, run := range map[string]struct {
		smo  optim.SMO
		dual optim.Dual
	}{
		"one working set": {optim.SMO{}, tubeDual(c, 40, 3, bellKernel)},
		"several":         {optim.SMO{}, tubeDual(c, 900, 3, bellKernel)},
		"a tiny cache":    {optim.SMO{CacheSize: 0.005, Tol: 1e-9}, tubeDual(c, 150, 1, bellKernel)},
	} {
		at, err := run.smo.Maximize(run.dual)
		c.NoError(err)
		dual, primal := dualAndPrimal(run.dual, at)
		c.Relative(name+": D", dual, primal, 1e-7)
		c.Near(name+": Σβ", mat.Sum(at.Beta), 0, 1e-12)
		c.AtMost(name+": largest |β|", mat.MaxAbs(at.Beta), run.dual.Upper[0])
	}
}

func TestSMOFollowsANarrowRidge(t *testing.T) {
	c := check.New(t)
	p := tubeDual(c, 60, 100, dotKernel)
	for _, x := range p.X.Rows() {
		x[1] *= 1000 // the curvatures differ a millionfold
	}
	at, err := optim.SMO{}.Maximize(p)
	c.NoError(err)
	dual, primal := dualAndPrimal(p, at)
	c.Relative("D", dual, primal, 1e-5)
	c.AtMost("steps", float64(at.Iteration), 100_000)
}

func TestSMOStepsGainWhatTheParabolaPromises(t *testing.T) {
	c := check.New(t)
	p, before, steps := tubeDual(c, 15, 1, bellKernel), 0.0, 0
	at, err := optim.SMO{OnStep: func(s optim.SMOStep) error {
		after, _ := dualAndPrimal(p, s.DualPoint)
		c.Near("gain", after-before, s.Gap*s.Delta-s.Curvature*s.Delta*s.Delta/2, 1e-12)
		c.True("δ is positive", s.Delta > 0, s.Delta)
		before, steps = after, steps+1
		return nil
	}}.Maximize(p)
	c.NoError(err)
	c.Equal("steps reported", steps, at.Iteration)
}

func TestSMOOvershootsOnlyWhileItStillGains(t *testing.T) {
	c := check.New(t)
	p, overshot := tubeDual(c, 400, 1, func(row, x []float64, Z *mat.Dense) {
		bellKernel(row, mat.Times(4, x), Z.Times(4)) // a narrow bell leaves most multipliers free
	}), 0
	p.Lower, p.Upper = mat.Times(10, p.Lower), mat.Times(10, p.Upper)
	at, err := optim.SMO{Tol: 1e-6, OnStep: func(s optim.SMOStep) error {
		c.AtMost("δ, as a share of gap/η", s.Delta*s.Curvature/s.Gap, 1.41)
		if s.Delta*s.Curvature > 1.3*s.Gap {
			overshot++
		}
		return nil
	}}.Maximize(p)
	c.NoError(err)
	c.True("some steps overshoot", overshot > 0, overshot)
	dual, primal := dualAndPrimal(p, at)
	c.Near("dual value, beside the primal", dual, primal, 1e-5)
}

func TestSMOComputesAWideKernelOnce(t *testing.T) {
	c := check.New(t)
	const M = 150
	var entries atomic.Int64
	p := tubeDual(c, M, 1, func(row, x []float64, Z *mat.Dense) {
		entries.Add(int64(len(row)))
		dotKernel(row, x, Z)
	})
	p.X = c.Matrix(M, 1000) // several bands
	at, err := optim.SMO{Tol: 1e-9}.Maximize(p)
	c.NoError(err)
	c.Equal("entries: a triangle, and the diagonal", int(entries.Load()), M*(M+1)/2+M)
	dual, primal := dualAndPrimal(p, at)
	c.Near("dual value, beside the primal", dual, primal, 1e-6)
}

func TestSMOGivesOneAnswerOnAnyNumberOfCores(t *testing.T) {
	c := check.New(t)
	p := tubeDual(c, 700, 1, bellKernel)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one, _ := optim.SMO{}.Maximize(p)
	runtime.GOMAXPROCS(4)
	four, _ := optim.SMO{}.Maximize(p)
	c.Equal("solution", four, one)
}

func TestSMOSaysWhyItStopped(t *testing.T) {
	c := check.New(t)
	p, stop := tubeDual(c, 30, 1, bellKernel), errors.New("enough")
	at, err := optim.SMO{MaxIter: 3}.Maximize(p)
	c.ErrorIs(err, optim.ErrNotConverged)
	c.Equal("steps", at.Iteration, 3)

	_, err = optim.SMO{OnStep: func(optim.SMOStep) error { return stop }}.Maximize(p)
	c.ErrorIs(err, stop)
	_, err = optim.SMO{}.Maximize(tubeDual(c, 30, math.Inf(1), dotKernel))
	c.ErrorIs(err, optim.ErrUnbounded)
	_, err = optim.SMO{}.Maximize(tubeDual(c, 30, 1e15, dotKernel))
	c.ErrorIs(err, optim.ErrNotConverged)
	p.Kernel = func(row, _ []float64, _ *mat.Dense) { row[0] = math.NaN() }
	_, err = optim.SMO{}.Maximize(p)
	c.ErrorIs(err, mat.ErrNotFinite)
}

func TestSMOKeepsToItsCache(t *testing.T) {
	c := check.New(t)
	liveMegabytes := func() float64 {
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return float64(memory.HeapAlloc) / (1 << 20)
	}
	p := tubeDual(c, 3000, 1, bellKernel) // all of K is 69 MB
	before := liveMegabytes()
	_, err := optim.SMO{CacheSize: 1, MaxIter: 1000, OnStep: func(s optim.SMOStep) error {
		if s.Iteration%250 == 0 {
			c.AtMost("megabytes, with a few vectors besides the cache", liveMegabytes()-before, 1.5)
		}
		return nil
	}}.Maximize(p)
	c.ErrorIs(err, optim.ErrNotConverged)
}
