package optim

import (
	"math"
	"slices"

	"example.com/lectern/mat"
)

// A subproblem is a [Dual] over a working set of samples, in which the
// multipliers of all others stay as they are.
type subproblem struct {
	Dual
	K              *mat.Dense
	diagonal       []float64
	beta           []float64
	floor, ceiling []float64 // (6.20), kept up to date
	overshoot      float64   // the share by which a step passes the top of its parabola; 0 while few are free
}

// movePairs is the main loop of SMO. It takes at most the given number of
// steps, and reports whether the violation has fallen to tol.
func (s *subproblem) movePairs(tol float64, steps int, moved func(Pair) error) (solved bool, err error) {
	for range steps {
		i, j := SelectPair(s.floor, s.ceiling, s.diagonal, s.K) // (6.24)
		if j < 0 || s.floor[i]-s.ceiling[j] <= tol && s.noCeilingBelow(s.floor[i]-tol) {
			return true, nil
		}
		Ki, Kj := s.K.Row(i), s.K.Row(j)
		gap, eta := s.floor[i]-s.ceiling[j], Ki[i]+Kj[j]-2*Ki[j]                                         // (6.22)
		betaI, betaJ := MovePair(s.beta[i], s.beta[j], s.Upper[i], s.Lower[j], gap, eta/(1+s.overshoot)) // (6.23)
		delta := betaI - s.beta[i]
		s.lowerResiduals(delta, Ki, Kj) // (6.25)
		s.set(i, betaI)
		s.set(j, betaJ)
		if err := moved(Pair{I: i, J: j, Gap: gap, Curvature: eta, Delta: delta}); err != nil {
			return false, err
		}
	}
	return false, nil
}

// MovePair raises βᵢ and lowers βⱼ by the same δ, and returns their new values.
// On that line D gains gap·δ − ½ηδ², where gap > 0. Each multiplier stops at its
// bound, which may be infinite, or at 0 if it would cross it first:
//
//	δ = min(gap/η, stopᵢ − βᵢ, βⱼ − stopⱼ)
//	stopᵢ = 0 if βᵢ < 0, else upperᵢ;  stopⱼ = 0 if βⱼ > 0, else lowerⱼ    (6.23)
//
// If η ≤ 0, D rises all along the line, and gap/η counts as +∞. A multiplier
// that reaches its stop equals it exactly, which β + (stop − β) may not.
//
//lectern:exercise smo-move-pair eq=6.23 points=3
func MovePair(betaI, betaJ, upperI, lowerJ, gap, eta float64) (newI, newJ float64) {
	stopI, stopJ := upperI, lowerJ
	if betaI < 0 {
		stopI = 0
	}
	if betaJ > 0 {
		stopJ = 0
	}
	delta := min(stopI-betaI, betaJ-stopJ)
	if eta > 0 {
		delta = min(delta, gap/eta)
	}
	return toward(betaI, stopI, delta), toward(betaJ, stopJ, delta)
}

// toward moves x by the given distance in the direction of stop, and no further than stop.
func toward(x, stop, distance float64) float64 {
	if distance >= math.Abs(stop-x) {
		return stop
	}
	return x + math.Copysign(distance, stop-x)
}

// SelectPair returns the sample i with the highest floor, and the partner j
// with which an unclipped step would gain most:
//
//	j = argmax (floorᵢ − ceilingⱼ)² / ηᵢⱼ  among those with ceilingⱼ < floorᵢ    (6.24)
//
// where ηᵢⱼ = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ. If ηᵢⱼ ≤ 0 the gain is +∞. Of equals, any will do.
// If no ceiling is below floorᵢ, j is −1. Floors may be −∞ and ceilings +∞.
// diagonal holds each Kₘₘ.
//
//lectern:exercise smo-select-pair eq=6.24 points=3
func SelectPair(floor, ceiling, diagonal []float64, K *mat.Dense) (i, j int) {
	top := floor[0]
	for m, limit := range floor {
		if limit > top {
			i, top = m, limit
		}
	}
	Ki, Kii, diagonal := K.Row(i)[:len(ceiling)], diagonal[i], diagonal[:len(ceiling)]
	j, best := -1, 0.0
	for m, limit := range ceiling {
		gap, eta := top-limit, Kii+diagonal[m]-2*Ki[m]
		if gap > 0 && gap*gap > best*eta { // gap²/η > best, without a division
			if eta <= 0 {
				return i, m
			}
			j, best = m, gap*gap/eta
		}
	}
	return i, j
}

// lowerResiduals follows a step δ of the pair with rows Ki and Kj. Floors and
// ceilings move with the residuals.
//
//	r ← r − δ(Kᵢ − Kⱼ)    (6.25)
func (s *subproblem) lowerResiduals(delta float64, Ki, Kj []float64) {
	floor, ceiling, Kj := s.floor[:len(Ki)], s.ceiling[:len(Ki)], Kj[:len(Ki)]
	for m := range Ki {
		change := delta * (Ki[m] - Kj[m])
		floor[m] -= change
		ceiling[m] -= change
	}
}

// set changes βₘ, and with it how the sample's limits follow from its residual.
func (s *subproblem) set(m int, beta float64) {
	below, above := Limits(0, s.beta[m], s.Lower[m], s.Upper[m], s.Epsilon)
	r := s.floor[m] - below
	if math.IsInf(below, 0) {
		r = s.ceiling[m] - above
	}
	s.beta[m] = beta
	s.floor[m], s.ceiling[m] = Limits(r, beta, s.Lower[m], s.Upper[m], s.Epsilon)
}

func (s *subproblem) noCeilingBelow(level float64) bool {
	return !slices.ContainsFunc(s.ceiling, func(ceiling float64) bool { return ceiling < level })
}
