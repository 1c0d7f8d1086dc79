package optim

import (
	"cmp"
	"math"
	"slices"

	"example.com/lectern/mat"
)

// Coordinate descent soon finds which weights are nonzero, but on correlated
// features it takes millions of sweeps to settle their values. While no weight
// changes sign, λ‖w‖₁ is linear, so the problem is a plain quadratic and one
// Newton step (2.9) solves it.

// sweepsPerLeap returns about how many sweeps cost as much as one leap.
func sweepsPerLeap(w []float64) int { return max(10, len(mat.Nonzero(w))/8) }

func sameSigns(a, b []float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return cmp.Compare(x, 0) == cmp.Compare(y, 0) })
}

// leap returns the better of from and the end of a Newton step on its nonzero weights.
func (p Quadratic) leap(from Step) Step {
	free := mat.Nonzero(from.Theta)
	factor, err := withDamping(p.Q.Submatrix(free, free), mat.Cholesky)
	if err != nil {
		return from
	}
	w, downhill := mat.Select(from.Theta, free), make([]float64, len(free))
	for k, j := range free {
		downhill[k] = -from.Gradient[j] - math.Copysign(p.Lambda, w[k])
	}
	if d := factor.Solve(downhill); p.Lambda == 0 { // no corners to stop at
		mat.AddScaled(w, 1, d)
	} else {
		slide(w, d, factor)
	}
	theta := make([]float64, len(from.Theta))
	for k, j := range free {
		theta[j] = w[k]
	}
	if to := p.at(theta); mat.Dot(mat.Minus(theta, from.Theta), mat.Plus(from.Gradient, to.Gradient))/2 <=
		p.Lambda*(mat.SumAbs(from.Theta)-mat.SumAbs(theta)) { // the change in value, without its cancellation
		return to
	}
	return from
}

// slide moves w along the Newton step d. A weight that reaches 0 is held there,
// and the rest of the step bends to the best that the other weights can do:
// holding weight k takes a force along eₖ, which moves them all along H⁻¹eₖ.
func slide(w, d []float64, H mat.CholeskyFactor) {
	var held []int
	var responses [][]float64 // to each force, with the weights held before it kept still
	hold := func(v []float64, i int) {
		mat.AddScaled(v, -v[held[i]]/responses[i][held[i]], responses[i])
		v[held[i]] = 0
	}
	for {
		t, blocked := 1.0, -1
		for k := range w {
			if reach := -w[k] / d[k]; 0 <= reach && reach < t {
				t, blocked = reach, k
			}
		}
		mat.AddScaled(w, t, d)
		if blocked < 0 {
			return
		}
		force := make([]float64, len(w))
		force[blocked], w[blocked] = 1, 0
		response := H.Solve(force)
		for i := range held {
			hold(response, i)
		}
		held, responses = append(held, blocked), append(responses, response)
		mat.Scale(d, 1-t)
		hold(d, len(held)-1)
	}
}
