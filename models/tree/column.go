package tree

import (
	"example.com/lectern/mat"
	"example.com/lectern/models"
)

// A Column is the rows of one node, in rising order of one feature.
type Column struct {
	rows        []uint32
	ranks       []uint32 // by row of X; nil if no two values are equal
	first, last int      // the cuts that the settings allow, less any that narrow rules out
	samples     []sample // by row of X
	weight      float64
	counts      []float64
	left, right []float64 // lent by Counts
	sorter      sorter    // for a column that has to be sorted

	skipRuns bool    // whether to refuse cuts within a run of one class
	rival    float64 // the least cost found on other features
}

// A sample is a row as the sweep of its node sees it.
type sample struct {
	weight float64 // see wholeWeights
	target float64 // the class, or the standardised value
}

// NewColumn returns a column on which to try [BestCut]: rows with the rising values
// x, the classes y and the positive weights w. A side must keep minLeaf of them.
func NewColumn(x []float64, y []int, w []float64, minLeaf int) *Column {
	c := &Column{first: minLeaf, last: len(x) - minLeaf, weight: mat.Sum(w), counts: make([]float64, models.NumClasses(y))}
	rank := uint32(0)
	for m := range x {
		if m > 0 && x[m] != x[m-1] {
			rank++
		}
		c.rows, c.ranks = append(c.rows, uint32(m)), append(c.ranks, rank)
		c.samples = append(c.samples, sample{w[m], float64(y[m])})
		c.counts[y[m]] += w[m]
	}
	return c
}

// Len returns the number of rows.
func (c *Column) Len() int { return len(c.rows) }

// Weight returns the total weight of the rows.
func (c *Column) Weight() float64 { return c.weight }

// Row returns the class and the weight, which is above 0, of the row in place i.
func (c *Column) Row(i int) (class int, weight float64) {
	s := c.sample(i)
	return int(s.target), s.weight
}

func (c *Column) sample(i int) sample { return c.samples[c.rows[i]] }

// Counts returns the weight of each class on either side of cut 0: nothing on the
// left, and every row on the right. The caller may change both, until the next call.
func (c *Column) Counts() (left, right []float64) {
	c.left, c.right = append(c.left[:0], c.counts...), append(c.right[:0], c.counts...)
	clear(c.left)
	return c.left, c.right
}

// CanCut reports whether a split may fall between places i−1 and i: a threshold
// can tell their values apart, and each side keeps enough rows.
// While a tree grows, it also refuses cuts that are known not to be the best.
func (c *Column) CanCut(i int) bool { return c.first <= i && i <= c.last && c.worthTrying(i) }

// allows is the rule of [Column.CanCut], and no more.
func (c *Column) allows(i int) bool { return c.first <= i && i <= c.last && c.inGap(i) }

func (c *Column) inGap(i int) bool {
	return c.ranks == nil || c.ranks[c.rows[i-1]] != c.ranks[c.rows[i]]
}
