package optim

import (
	"errors"
	"math"
	"slices"

	"example.com/lectern/mat"
)

// ErrUnbounded reports a [Dual] whose multipliers have no bounds, and grow
// until rounding hides the residuals.
var ErrUnbounded = errors.New("unbounded")

// A Dual is the quadratic programme that support vector classification and
// regression share. With Kₘₙ the kernel of rows m and n of X,
//
//	maximise    D(β) = yᵀβ − ε Σₘ |βₘ| − ½ βᵀKβ
//	subject to  Σₘ βₘ = 0  and  lowerₘ ≤ βₘ ≤ upperₘ    (6.19)
//
// Its residuals are r = y − Kβ, and its bias b is the Lagrange multiplier of
// the equality.
type Dual struct {
	X *mat.Dense
	// Kernel fills row with the kernel of x and each row of Z. It is called concurrently.
	Kernel  func(row, x []float64, Z *mat.Dense)
	Y       []float64
	Epsilon float64
	// The bounds may be infinite. Lower ≤ 0 ≤ Upper, and they differ.
	Lower, Upper []float64
}

// Limits returns the lowest and the highest bias with which one sample meets
// its KKT conditions, given its residual r and its multiplier β, where
// lower ≤ β ≤ upper. They are the slopes of D to the right and to the left of β:
//
//	floor   = −∞ if β = upper, else r − ε if β ≥ 0, else r + ε
//	ceiling = +∞ if β = lower, else r + ε if β ≤ 0, else r − ε    (6.20)
//
//lectern:exercise kkt-limits eq=6.20 points=2
func Limits(r, beta, lower, upper, epsilon float64) (floor, ceiling float64) {
	floor, ceiling = r-epsilon, r+epsilon
	if beta > 0 {
		ceiling = floor
	} else if beta < 0 {
		floor = ceiling
	}
	if beta == upper {
		floor = math.Inf(-1)
	}
	if beta == lower {
		ceiling = math.Inf(1)
	}
	return floor, ceiling
}

// AllLimits returns the [Limits] of every sample.
func (p *Dual) AllLimits(residual, beta []float64) (floor, ceiling []float64) {
	floor, ceiling = make([]float64, len(beta)), make([]float64, len(beta))
	for m, r := range residual {
		floor[m], ceiling[m] = Limits(r, beta[m], p.Lower[m], p.Upper[m], p.Epsilon)
	}
	return floor, ceiling
}

// Bias returns the b that comes closest to lying above every floor and below
// every ceiling, and the violation, which is 0 or less if b does. At least one
// floor and one ceiling are finite.
//
//	b = (max floor + min ceiling) / 2,  violation = max floor − min ceiling    (6.21)
//
//lectern:exercise svm-bias eq=6.21 points=1
func Bias(floor, ceiling []float64) (b, violation float64) {
	highest, lowest := slices.Max(floor), slices.Min(ceiling)
	return (highest + lowest) / 2, highest - lowest
}

// CentralBias is [Bias] for a final answer. If no multiplier is free, a whole
// interval of biases is optimal, and it returns the middle. A multiplier that
// only rounding keeps from 0 or a bound must not pin b to one end.
func (p *Dual) CentralBias(residual, beta []float64) float64 {
	snapped, rounding := slices.Clone(beta), 1e-10*mat.MaxAbs(beta)
	for _, m := range p.free(beta) {
		for _, stop := range [...]float64{0, p.Lower[m], p.Upper[m]} {
			if math.Abs(beta[m]-stop) < rounding {
				snapped[m] = stop
			}
		}
	}
	b, _ := Bias(p.AllLimits(residual, snapped))
	return b
}

// Spread returns the scale against which a violation is judged: the typical
// distance of a y from their median, which no outlier can inflate. It is 0 only
// if all are equal.
func (p *Dual) Spread() float64 {
	center := mat.Median(p.Y)
	distances := make([]float64, 0, len(p.Y))
	for _, y := range p.Y {
		if y != center {
			distances = append(distances, math.Abs(y-center))
		}
	}
	if len(distances) == 0 {
		return 0
	}
	return mat.Median(distances)
}

// IsFree reports whether β is neither 0 nor on a bound of sample m. There D is
// smooth, and the sample's floor and ceiling meet.
func (p *Dual) IsFree(m int, beta float64) bool {
	return beta != 0 && beta != p.Lower[m] && beta != p.Upper[m]
}

// among returns ε and the bounds of the listed samples: all that a [subproblem] needs of p.
func (p *Dual) among(rows []int) Dual {
	return Dual{Epsilon: p.Epsilon, Lower: mat.Select(p.Lower, rows), Upper: mat.Select(p.Upper, rows)}
}

// free lists the samples whose multipliers are free.
func (p *Dual) free(beta []float64) (samples []int) {
	for m := range beta {
		if p.IsFree(m, beta[m]) {
			samples = append(samples, m)
		}
	}
	return samples
}
