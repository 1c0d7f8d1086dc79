package tree

import (
	"math"

	"example.com/lectern/mat"
)

// This file only saves time: it finds cuts that cannot be the best, so that a
// sweep need not work out their cost.

// margin keeps a cut from being skipped if rounding or a [Tie] could favour it.
const margin = 1000 * Tie

// withinRun reports whether cut i can be skipped. If the rows on both sides of it
// are of one class and the cuts beyond them are allowed, J is concave across the
// three, so the middle one is never the least.
func (c *Column) withinRun(i int) bool {
	return c.sample(i-1).target == c.sample(i).target && c.allows(i-1) && c.allows(i+1)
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
	list := shortlist{top: math.Inf(-1), bar: G - c.rival - margin}
	var LL, pL, sizeLeft float64
	size, pp, samples, p := c.weight, 1-G+noise, c.samples, p[:len(left)]
	for i, m := range c.rows[:c.Len()-1] {
		class, w := int(samples[m].target), samples[m].weight
		before, after := left[class], left[class]+w
		left[class], sizeLeft = after, sizeLeft+w
		LL, pL = LL+w*(before+after), pL+w*p[class]
		square, sizeRight := LL+sizeLeft*(sizeLeft*pp-2*pL), size-sizeLeft
		if square > list.bar*sizeLeft*sizeRight && 2*sizeRight > list.bar*sizeLeft && c.allows(i+1) { // no cut gains over 2 M_right/M_left
			list.add(i+1, square/(sizeLeft*sizeRight), 2*noise*sizeLeft/sizeRight+margin)
		}
	}
	c.first, c.last = list.first, list.last
	return list.last > 0
}

// A shortlist is the range of the cuts so far that may gain the most.
type shortlist struct {
	first, last int
	top, bar    float64 // no cut so far gains over top, and one must gain bar to have a chance
}

// add takes in a later cut, whose gain is at most the given one, and at most doubt below it.
func (s *shortlist) add(cut int, gain, doubt float64) {
	if gain-doubt > s.top {
		s.first = cut
	}
	s.last, s.top, s.bar = cut, max(s.top, gain), max(s.bar, gain-doubt)
}
