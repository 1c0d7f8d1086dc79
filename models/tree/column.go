package tree

import (
	"sort"

	"example.com/lectern/mat"
	"example.com/lectern/models"
)

// A Column is the rows of one node, in rising order of one feature.
type Column struct {
	rows        []uint32 // of X
	ranks       []uint32 // by row of X; nil if no two values are equal
	first, last int      // the cuts that the settings allow, less any that narrow rules out
	levels      int      // how many different values the feature has in X
	open        []bool   // by cut: see markCuts
	samples     []sample // by row of X
	weight      float64
	counts      []float64
	left, right []float64 // lent by Counts
	sorter      sorter    // for a column that has to be sorted

	rival float64 // the least cost found on other features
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
	c.levels = int(rank) + 1
	c.markCuts(false)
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
func (c *Column) CanCut(i int) bool { return 0 <= i && i < len(c.open) && c.open[i] }

// allows is the rule of [Column.CanCut], and no more.
func (c *Column) allows(i int) bool { return c.first <= i && i <= c.last && c.inGap(i) }

func (c *Column) inGap(i int) bool {
	return c.ranks == nil || c.ranks[c.rows[i-1]] != c.ranks[c.rows[i]]
}

// markCuts works out [Column.CanCut] for every cut. It may also refuse those within runs.
func (c *Column) markCuts(skipRuns bool) {
	c.open = append(c.open[:0], make([]bool, c.Len())...)
	for i := max(c.first, 1); i <= min(c.last, c.Len()-1); i++ {
		if c.inGap(i) {
			c.open[i] = !skipRuns || !c.withinRun(i)
		} else if c.fewLevels() { // leap to the last of these equal values
			rank, rest := c.ranks[c.rows[i]], c.rows[i+1:]
			i += sort.Search(len(rest), func(k int) bool { return c.ranks[rest[k]] > rank })
		}
	}
}

// fewLevels reports whether the rows are sure to come in long stretches of equal values.
func (c *Column) fewLevels() bool { return c.Len() >= 8*c.levels }
