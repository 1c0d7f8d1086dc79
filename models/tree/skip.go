package tree

import (
	"math"

	"example.com/lectern/mat"
)

// This file only saves time: it finds cuts that cannot be the best, so that a
// sweep need not work out their cost.

// margin keeps a cut from being skipped if rounding or a [Tie] could favour it.
const margin = 1000 * Tie

// worthTrying reports whether cut i is in a gap between values, and not within a
// run. If the rows on both sides of it are of one class and the cuts beyond them are
// allowed, J is concave across the three, so the middle one is never the least.
func (c *Column) worthTrying(i int) bool {
	return c.inGap(i) && !(c.skipRuns && c.sample(i-1).target == c.sample(i).target &&
		c.first < i && i < c.last && c.inGap(i-1) && c.inGap(i+1))
}

// narrow draws c.first and c.last in to the cuts that may be the best under [Gini],
// and reports whether any may beat the rival. With L for the left counts and p for
// the node's shares, a cut gains
//
//	G − J = ‖L − M_left p‖² / (M_left M_right)
//
// The square expands to LᵀL − 2 M_left pᵀL + M_left² pᵀp, whose sums are quick to update.
func (c *Column) narrow(G float64) bool {
	left, p := c.Counts()
	mat.Scale(p, 1/c.weight)
	// Rounding leaves the square within noise·M_left², so pᵀp = 1 − G is raised by that.
	noise := 8 * float64(c.Len()+len(p)) * mat.Epsilon
	var LL, pL, sizeLeft float64
	size, pp, samples, p := c.weight, 1-G+noise, c.samples, p[:len(left)]
	first, last, top, bar := 0, 0, math.Inf(-1), G-c.rival-margin // the most gained so far, and the least that may win
	for i, m := range c.rows[:c.Len()-1] {
		class, w := int(samples[m].target), samples[m].weight
		LL += w * (2*left[class] + w)
		pL += w * p[class]
		left[class] += w
		sizeLeft += w
		square, sizeRight := LL+sizeLeft*(sizeLeft*pp-2*pL), size-sizeLeft
		if square > bar*sizeLeft*sizeRight && 2*sizeRight > bar*sizeLeft && c.allows(i+1) { // no cut gains over 2 M_right/M_left
			most := square / (sizeLeft * sizeRight)
			least := most - 2*noise*sizeLeft/sizeRight - margin
			if least > top {
				first = i + 1
			}
			last, top, bar = i+1, max(top, most), max(bar, least)
		}
	}
	c.first, c.last = first, last
	return last > 0
}
