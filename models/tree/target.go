package tree

import (
	"math"

	"example.com/lectern/mat"
)

// A target is all that differs between classification and regression.
type target interface {
	// describe completes a leaf whose rows have their weights in ws.samples, and
	// writes their targets there.
	describe(l *leaf, rows []uint32, ws *workspace)
	// bestCut returns the cut of least cost, in the leaf's costUnit. It may find
	// none if another feature has a cheaper one.
	bestCut(c *Column, l *leaf) (cut int, cost float64)
}

// classes is the target of a classification tree.
type classes struct {
	y        []int
	w        []float64
	count    int
	impurity Impurity
	gini     bool // the impurity is known to be [Gini]
}

func (t classes) bestCut(c *Column, l *leaf) (int, float64) {
	if t.gini && !c.fewLevels() && !c.narrow(l.Impurity) { // few cuts would not repay narrowing
		return 0, math.Inf(1)
	}
	c.markCuts(true)
	return BestCut(c, t.impurity)
}

func (t classes) describe(l *leaf, rows []uint32, ws *workspace) {
	l.Counts, l.wholeCounts = make([]float64, t.count), append(l.wholeCounts, make([]float64, t.count)...)
	for _, m := range rows {
		class, s := t.y[m], &ws.samples[m]
		l.Counts[class] += t.w[m]
		l.wholeCounts[class] += s.weight
		s.target = float64(class)
	}
	l.Class = majority(l.wholeCounts)
	l.Impurity, l.costUnit = t.impurity(l.wholeCounts), 1
	l.pure = l.wholeCounts[l.Class] == l.wholeWeight
}

// majority returns the heaviest class, the lowest of them in a tie.
func majority(counts []float64) int {
	best := 0
	for k, count := range counts {
		if count > counts[best]*(1+Tie) {
			best = k
		}
	}
	return best
}

// values is the target of a regression tree.
type values []float64

func (values) bestCut(c *Column, _ *leaf) (int, float64) { return bestValueCut(c) }

// describe measures the targets from the first of them, which is exact under any
// offset, and then standardises them.
func (t values) describe(l *leaf, rows []uint32, ws *workspace) {
	y, w, origin := ws.y[l.lo:l.hi], ws.w[l.lo:l.hi], t[rows[0]]
	for i, m := range rows {
		y[i], w[i] = t[m]-origin, ws.samples[m].weight
	}
	mean, mse := MeanAndMSE(y, w)
	l.Mean, l.Impurity, l.costUnit, l.pure = origin+mean, mse, mse, mse == 0
	if l.pure {
		return
	}
	scale := 1 / math.Sqrt(mse)
	for i, m := range rows {
		ws.samples[m].target = (y[i] - mean) * scale
	}
}

// wholeWeights writes the weights of rows to samples, scaled to add up to about
// 2⁵¹ and rounded up to whole numbers. Such numbers add and subtract exactly, so
// what a sweep leaves on the right is never rounding noise, even after boosting
// has spread the weights over many orders of magnitude.
func wholeWeights(samples []sample, rows []uint32, w []float64) (weight, whole float64) {
	for _, m := range rows {
		weight += w[m]
	}
	unit := max(powerOfTwo(weight)*2*mat.Epsilon, math.SmallestNonzeroFloat64)
	for _, m := range rows {
		rounded := math.Ceil(w[m] / unit)
		if rounded == 0 {
			rounded = 1
		}
		samples[m].weight = rounded
		whole += rounded
	}
	return weight, whole
}

// powerOfTwo returns the greatest power of two that is at most x > 0, and ½ for
// 0. Dividing by it changes no digit.
func powerOfTwo(x float64) float64 {
	_, exponent := math.Frexp(x)
	return math.Ldexp(0.5, exponent)
}
