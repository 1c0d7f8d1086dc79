package linear

import (
	"cmp"
	"math"
	"slices"

	"example.com/lectern/internal/parallel"
	"example.com/lectern/mat"
	"example.com/lectern/optim"
)

// This file chooses which features enter a [workingSet]. A poor choice costs
// time, and never changes the answer.

const (
	leastBatch  = 24   // features that may enter a working set at once; more, if it is larger
	fewFeatures = 32   // up to here, multiplying them all out costs less than choosing
	nearly      = 0.85 // a slope above this share of λ is likely to pass λ before the end
)

// waiting returns the features outside the set whose slope is above λ or nearly
// so, steepest first. It returns none if they all meet the KKT conditions.
func (s *workingSet) waiting(e ElasticNet) []int {
	outside, lambda := s.outside(), e.L1Ratio*e.Alpha
	if len(outside) == 0 {
		return nil
	}
	slopes := s.slopes()
	steeper := func(i, j int) int { return cmp.Compare(math.Abs(slopes[j]), math.Abs(slopes[i])) }
	steepest := slices.MinFunc(outside, steeper)
	if optim.Violation(0, slopes[steepest], lambda) == 0 {
		return nil
	}
	if s.sketch != nil {
		slopes = s.forecast(e, slopes)
		slopes[steepest] = math.Inf(1) // it enters even if the forecast is wrong
	}
	bar := lambda
	if s.X.Rows > s.X.Cols { // a round then costs more than a few spare features do
		bar *= nearly
	}
	waiting := slices.DeleteFunc(outside, func(j int) bool { return !(math.Abs(slopes[j]) > bar) })
	slices.SortFunc(waiting, steeper)
	return waiting
}

// slopes returns Xᵀr/M for the centred features and the residuals r. It reads
// the samples as they are, a block at a time: (X − 1x̄ᵀ)ᵀr = Xᵀr − x̄ Σr.
func (s *workingSet) slopes() []float64 {
	w := s.model(s.weights).Weights
	offset, slopes := mat.Dot(w, s.xMean), make([]float64, len(w))
	for _, part := range parallel.Map(len(s.y), 2*len(w), func(lo, hi int) []float64 {
		X, r := s.samples.Slice(lo, hi), s.y[lo:hi]
		if len(s.features) > 0 {
			r = X.MulVec(w)
			for m, wx := range r {
				r[m] = s.y[lo+m] - (wx - offset)
			}
		}
		return mat.PlusScaled(X.TMulVec(r), -mat.Sum(r), s.xMean)
	}) {
		mat.AddScaled(slopes, 1/float64(len(s.y)), part)
	}
	return slopes
}
