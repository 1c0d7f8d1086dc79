package logistic

import (
	"cmp"
	"math"
	"slices"

	"example.com/lectern/internal/parallel"
	"example.com/lectern/mat"
)

// A whitener is a matrix A with AAᵀ ≈ H⁻¹ (3.26). In the coordinates u of θ = θ₀ + Au the
// Hessian is AᵀHA ≈ I: the valley of J is round, and the gradient points to its bottom.
type whitener struct {
	times, transposeTimes func([]float64) []float64
	// caution is the factor, at least 1, by which to tighten the tolerance for narrow valleys that A leaves.
	caution float64
}

// whitener inverts as much of the Hessian at θ as a round of the given number of
// steps repays: the blocks on its diagonal, one for each output, or else the
// diagonal alone. A block costs about as much as N/4 gradients.
func (p problem) whitener(theta []float64, steps int) (whitener, error) {
	M, N := p.X.Dims()
	if N <= min(4*steps, M/p.outputs) || N <= min(64, M) {
		return p.blockWhitener(p.curvatures(theta))
	}
	return p.diagonalWhitener(p.curvatures(theta))
}

// stiffening is how much more J curves along a balanced step than one class's block
// says: the other K − 1 classes move the opposite way, which adds 1/(K − 1).
func (p problem) stiffening() float64 { return float64(p.outputs) / float64(max(1, p.outputs-1)) }

// curvatures returns cₘ pₘₖ(1 − pₘₖ), times the stiffening, with a row for each output k.
func (p problem) curvatures(theta []float64) *mat.Dense {
	D, stiffening := p.scores(theta), p.stiffening()
	const costPerScore = 32
	parallel.Blocks(len(p.c), costPerScore*p.outputs, func(lo, hi int) {
		for m, d := range D.Slice(lo, hi).Rows() {
			toVariances(d)
			mat.Scale(d, stiffening*p.c[lo+m])
		}
	})
	return D.T()
}

// toVariances overwrites each score with p(1 − p), for its probability p.
func toVariances(s []float64) {
	if len(s) == 1 {
		s[0] = SigmoidDerivative(s[0])
		return
	}
	SoftmaxInPlace(s)
	top := mat.ArgMax(s)
	ofTop := s[top] * (mat.Sum(s[:top]) + mat.Sum(s[top+1:])) // 1 − p would lose a tiny result
	for k := range s {
		s[k] *= 1 - s[k]
	}
	s[top] = ofTop
}

// blockWhitener has the blocks L⁻ᵀ, where LLᵀ is one output's block of the Hessian.
func (p problem) blockWhitener(curvatures *mat.Dense) (whitener, error) {
	const damping = 1e-11 // keeps a block invertible when columns are collinear
	X1, factors, errs := p.X.WithOnes(), make([]mat.CholeskyFactor, p.outputs), make([]error, p.outputs)
	parallel.Blocks(p.outputs, len(X1.Data()), func(lo, hi int) {
		for k := lo; k < hi; k++ {
			H := p.withPenalty(X1.WeightedGram(curvatures.Row(k)))
			for j, row := range H.Rows() {
				row[j] = nonzero(row[j]) * (1 + damping)
			}
			factors[k], errs[k] = mat.Cholesky(H)
		}
	})
	if err := cmp.Or(errs...); err != nil {
		return whitener{}, err
	}
	eachBlock := func(solve func(mat.CholeskyFactor, []float64) []float64) func([]float64) []float64 {
		return func(v []float64) (solved []float64) {
			for k, part := range p.matrix(v).Rows() {
				solved = append(solved, solve(factors[k], part)...)
			}
			return solved
		}
	}
	return whitener{eachBlock(mat.CholeskyFactor.SolveUpper), eachBlock(mat.CholeskyFactor.SolveLower), 1}, nil
}

// diagonalWhitener centres each feature and scales it by its own second derivative.
func (p problem) diagonalWhitener(curvatures *mat.Dense) (whitener, error) {
	N := p.X.NumCols()
	means, diagonal := mat.New(p.outputs, N), mat.New(p.outputs, N+1)
	parallel.Blocks(p.outputs, len(p.X.Data()), func(lo, hi int) {
		for k := lo; k < hi; k++ {
			d := curvatures.Row(k)
			total := nonzero(mat.Sum(d))
			if !p.noIntercept {
				mat.AddScaled(means.Row(k), 1/total, p.X.TMulVec(d))
			}
			copy(diagonal.Row(k), append([]float64{total}, p.weightDiagonal(d, means.Row(k))...))
		}
	})
	A := scaleAndShift(diagonal, means)
	// Between two correlated features, the curvature may be as low as the penalty's 1/C.
	// The gradient then understates the distance by the root of hC, of which 100 can be borne.
	A.caution = max(1, min(math.Sqrt(mat.MaxAbs(diagonal.Data())*p.C)/100, 1e4))
	return A, diagonal.CheckFinite()
}

// weightDiagonal returns J's second derivative by each weight of an output with the
// curvatures d, for features less their mean.
func (p problem) weightDiagonal(d, mean []float64) []float64 {
	M, N := p.X.Dims()
	h := slices.Repeat([]float64{1 / p.C}, N)[:len(mean)]
	for m, curvature := range d {
		for j, x := range p.X.Row(m)[:len(mean)] {
			h[j] += curvature * (x - mean[j]) * (x - mean[j])
		}
	}
	// With more features than rows, one scale for all keeps the steps among the rows'
	// combinations, where the optimum is. That is worth a moderate mismatch.
	if level := mat.Mean(h); N > M && level < 1e3*slices.Sorted(slices.Values(h))[N/4] {
		return slices.Repeat([]float64{level}, N)
	}
	return h
}

// scaleAndShift is the whitener that divides each output's (b, w) by the roots of
// its second derivatives, and then takes μᵀw from b.
func scaleAndShift(diagonal, means *mat.Dense) whitener {
	scales := diagonal.Clone()
	for i, h := range diagonal.Data() {
		scales.Data()[i] = 1 / math.Sqrt(nonzero(h))
	}
	scale := func(v []float64) []float64 {
		for i, factor := range scales.Data() {
			v[i] *= factor
		}
		return v
	}
	rowsOf := func(v []float64) *mat.Dense { return mat.FromSlice(scales.NumRows(), scales.NumCols(), v) }
	return whitener{
		times: func(u []float64) []float64 {
			theta := scale(slices.Clone(u))
			for k, row := range rowsOf(theta).Rows() {
				row[0] -= mat.Dot(means.Row(k), row[1:])
			}
			return theta
		},
		transposeTimes: func(gradient []float64) []float64 {
			gradient = slices.Clone(gradient)
			for k, row := range rowsOf(gradient).Rows() {
				mat.AddScaled(row[1:], -row[0], means.Row(k))
			}
			return scale(gradient)
		},
	}
}

// nonzero returns a second derivative, or 1 for a parameter that J does not feel.
func nonzero(h float64) float64 {
	if h < 0x1p-900 {
		return 1
	}
	return h
}
