package logistic

import (
	"math"
	"slices"

	"example.com/lectern/mat"
)

// Softmax returns the probabilities that [SoftmaxInPlace] makes of the scores.
func Softmax(scores []float64) []float64 {
	p := slices.Clone(scores)
	SoftmaxInPlace(p)
	return p
}

// SoftmaxInPlace overwrites each score s[k] with its probability. There is at
// least one. Scores such as ±1000 neither overflow nor give 0/0. Some, not all,
// may be −∞.
//
//	pₖ = exp(sₖ) / Σⱼ exp(sⱼ)    (3.20)
//
//lectern:exercise softmax eq=3.20 points=2 core
func SoftmaxInPlace(s []float64) {
	top, sum := slices.Max(s), 0.0
	for k := range s {
		s[k] = math.Exp(s[k] - top) // the factor exp(−top) cancels in the division
		sum += s[k]
	}
	mat.Scale(s, 1/sum)
}

// SoftmaxCost returns the cross-entropy E, summed over the rows of X, and its
// gradient, shaped as Θ. Row k of Θ is (bₖ, wₖ), and pₘ is the softmax of the scores
// bₖ + wₖᵀxₘ. Row m of X has the class y[m] and counts c[m] times; yₘₖ is 1 for that
// class and 0 for the others. E is finite even where the probability of the true
// class underflows to 0.
//
//	E(Θ) = −Σₘ cₘ ln pₘ[yₘ],   ∇ₖE(Θ) = Σₘ cₘ (pₘₖ − yₘₖ) (1, xₘ)    (3.23)
//
//lectern:exercise softmax-cost eq=3.23 points=3
func SoftmaxCost(Theta, X *mat.Dense, y []int, c []float64) (E float64, gradient *mat.Dense) {
	b, W := splitIntercepts(Theta)
	byIntercept := make([]float64, len(b))
	byWeight := X.SumOuter(W, func(m int, r []float64) { // r holds the scores, then pₘ, then cₘ(pₘₖ − yₘₖ)
		for k := range r {
			r[k] += b[k]
		}
		SoftmaxInPlace(r)
		own := r[y[m]]
		r[y[m]] = 0
		others := mat.Sum(r) // 1 − pᵧ, without the subtraction that would lose a tiny result
		if own > 1e-300 {
			E -= c[m] * logProbability(own, others)
		} else { // pᵧ has underflowed, but it is exp(sᵧ − max s) · max p
			s := mat.Plus(b, W.MulVec(X.Row(m)))
			E += c[m] * (slices.Max(s) - s[y[m]] - math.Log(slices.Max(r)))
		}
		r[y[m]] = -others // pᵧ − 1
		for k := range r {
			r[k] *= c[m]
			byIntercept[k] += r[k]
		}
	})
	return E, joinIntercepts(byIntercept, byWeight)
}

// logProbability returns ln p, given p and 1 − p. Near 1, only the second has the digits.
func logProbability(p, rest float64) float64 {
	if rest < 1e-3 {
		return math.Log1p(-rest)
	}
	return math.Log(p) // much quicker than Log1p
}

// SoftmaxHessian returns the second derivatives of [SoftmaxCost] by the entries
// of Θ, taken row after row. Its block for the classes k and l is
//
//	∇ₖ∇ₗE(Θ) = Σₘ cₘ pₘₖ ([k = l] − pₘₗ) (1, xₘ)(1, xₘ)ᵀ    (3.24)
func SoftmaxHessian(Theta, X *mat.Dense, c []float64) *mat.Dense {
	K, n := Theta.Dims()
	X1 := X.WithOnes()
	P := X1.MulT(Theta)
	for _, p := range P.Rows() {
		SoftmaxInPlace(p)
	}
	H, curvatures := mat.New(K*n, K*n), make([]float64, len(c))
	for k := range K {
		for l := range k {
			for m, p := range P.Rows() {
				curvatures[m] = c[m] * p[k] * p[l]
			}
			// Since 1 − pₖ is the sum of the other pₗ, each pair adds to both diagonal blocks.
			for i, g := range X1.WeightedGram(curvatures).Rows() {
				mat.AddScaled(H.Row(k*n + i)[k*n:][:n], 1, g)
				mat.AddScaled(H.Row(l*n + i)[l*n:][:n], 1, g)
				mat.AddScaled(H.Row(k*n + i)[l*n:][:n], -1, g)
				mat.AddScaled(H.Row(l*n + i)[k*n:][:n], -1, g)
			}
		}
	}
	return H
}

// splitIntercepts returns copies of the first column of Θ = [b W] and of the rest.
func splitIntercepts(Theta *mat.Dense) (b []float64, W *mat.Dense) {
	W = mat.New(Theta.NumRows(), Theta.NumCols()-1)
	for k, w := range W.Rows() {
		copy(w, Theta.Row(k)[1:])
	}
	return Theta.Col(0), W
}

// joinIntercepts returns Θ = [b W].
func joinIntercepts(b []float64, W *mat.Dense) *mat.Dense {
	Theta := W.WithOnes()
	for k, theta := range Theta.Rows() {
		theta[0] = b[k]
	}
	return Theta
}
