package tree

import "math"

// Tie is the difference below which two costs count as equal, so that rounding
// never chooses between splits. The costs compared have no units, and are near 1.
const Tie = 1e-12

// BestCut returns the best place to split a node along one feature, and its cost
// J by [SplitCost]. Cut i puts the first i rows of c on the left.
//
//	cut = argminᵢ J(i),  over 0 < i < c.Len() with c.CanCut(i)    (7.5)
//
// A cut replaces an earlier one only if it costs over [Tie] less. The best cut is
// returned even if it gains nothing. If there is none, the result is 0, +Inf.
// Rows cross from right to left one at a time, so one pass is enough.
//
//lectern:exercise best-cut eq=7.5 points=3
func BestCut(c *Column, impurity Impurity) (cut int, cost float64) {
	left, right := c.Counts()
	sizeLeft, size := 0.0, c.Weight()
	cost = math.Inf(1)
	for i := 1; i < c.Len(); i++ {
		class, w := c.Row(i - 1)
		left[class] += w
		right[class] -= w
		sizeLeft += w
		if !c.CanCut(i) {
			continue
		}
		J := SplitCost(sizeLeft, impurity(left), size-sizeLeft, impurity(right))
		if J < cost-Tie {
			cut, cost = i, J
		}
	}
	return cut, cost
}

// bestValueCut is [BestCut] for the cost (7.9) of regression. The node's targets
// are standardised to mean 0 and MSE 1, so their sum S on the left decides it.
// It may find no cut if another feature has a cheaper one.
//
//	J = 1 − S² / (M_left M_right)    (7.10)
func bestValueCut(c *Column) (cut int, cost float64) {
	sum, sizeLeft, size := 0.0, 0.0, c.Weight()
	cost = math.Inf(1)
	samples, bar := c.samples, 1-c.rival-margin // only a cut with 1 − J above the bar can win
	for i, m := range c.rows[:c.Len()-1] {
		s := &samples[m]
		sum += s.weight * s.target
		sizeLeft += s.weight
		if sizes := sizeLeft * (size - sizeLeft); sum*sum > bar*sizes && c.allows(i+1) {
			cut, cost = i+1, 1-sum*sum/sizes
			bar = 1 - cost + Tie
		}
	}
	return cut, cost
}

// midpoint returns a threshold t with below ≤ t < above: the middle, unless the
// two are so close that it rounds to above.
func midpoint(below, above float64) float64 {
	if t := below/2 + above/2; below <= t && t < above {
		return t
	}
	return below
}
