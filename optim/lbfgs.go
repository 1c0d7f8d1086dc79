package optim

import (
	"cmp"
	"slices"

	"example.com/lectern/internal/valid"
	"example.com/lectern/mat"
)

// A Secant is what one step shows of the Hessian H: HS ≈ Y (2.10).
type Secant struct {
	S []float64 // the change in θ
	Y []float64 // the change in the gradient
}

func secantBetween(from, to Step) Secant {
	return Secant{mat.Minus(to.Theta, from.Theta), mat.Minus(to.Gradient, from.Gradient)}
}

func (p Secant) curvesUp() bool { return mat.Dot(p.S, p.Y) > mat.Epsilon*mat.Norm(p.S)*mat.Norm(p.Y) }

// rate returns the number γ for which γY is nearest to S: γ = SᵀY / YᵀY (2.11).
func (p Secant) rate() float64 { return mat.Dot(p.S, p.Y) / mat.Dot(p.Y, p.Y) }

// InverseHessianTimes returns Bv, where B is the BFGS estimate of H⁻¹ from the
// secants (s, y), oldest first, each with sᵀy > 0. B starts as γI, and each
// secant in turn corrects it to
//
//	B′ = (I − ρsyᵀ) B (I − ρysᵀ) + ρssᵀ,    ρ = 1/sᵀy    (2.12)
//
// Multiplying v through from the right needs only dot products, and no matrix.
//
//lectern:exercise lbfgs-product eq=2.12 points=3
func InverseHessianTimes(secants []Secant, gamma float64, v []float64) []float64 {
	if len(secants) == 0 {
		return mat.Times(gamma, v)
	}
	older, newest := secants[:len(secants)-1], secants[len(secants)-1]
	s, y := newest.S, newest.Y
	rho := 1 / mat.Dot(s, y)
	a := rho * mat.Dot(s, v)
	r := InverseHessianTimes(older, gamma, mat.PlusScaled(v, -a, y)) // r = B (I − ρysᵀ) v
	return mat.PlusScaled(r, a-rho*mat.Dot(y, r), s)                 // (I − ρsyᵀ) r + ρssᵀv
}

// LBFGS is Newton's method with the Hessian estimated from the last few steps.
// Its first step is the gradient's, at most of length 1.
type LBFGS struct {
	Memory int // how many steps it remembers; the default is 10
	Settings
}

// Minimize runs from start and returns the last step.
func (l LBFGS) Minimize(J Objective, start []float64) (Step, error) {
	if err := valid.AtLeast("Memory", l.Memory, 0); err != nil {
		return Step{}, err
	}
	var secants []Secant
	var gamma float64
	return l.iterate(J, start, func(at Step) (Step, error) {
		if at.Iteration == 0 {
			gamma = 1 / max(1, mat.Norm(at.Gradient))
		}
		to, err := search(J, at, mat.Times(-1, InverseHessianTimes(secants, gamma, at.Gradient)))
		if err != nil {
			return at, err
		}
		if pair := secantBetween(at, to); pair.curvesUp() {
			if rate := pair.rate(); max(rate/gamma, gamma/rate) > 1.5 { // a small change would only disturb B
				gamma = rate
			}
			secants = append(secants, pair)
			secants = slices.Delete(secants, 0, max(0, len(secants)-cmp.Or(l.Memory, 10)))
		} else { // the estimate has nothing to say here: start afresh, and reach further
			secants, gamma = nil, 2*gamma
		}
		return to, nil
	})
}
