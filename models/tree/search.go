package tree

import (
	"math"
	"math/rand/v2"
	"sort"

	"example.com/lectern/internal/parallel"
)

// A split sends the first cut rows, in the order of feature, to the left. Cut 0 is no split.
type split struct {
	feature, cut    int
	threshold, cost float64
}

// A search finds the best splits of leaves, one leaf at a time, in memory that it reuses.
type search struct {
	*grower
	source rand.PCG
	rng    *rand.Rand
	splits []split // one for each feature, in the order drawn
	column Column
}

func (g *grower) newSearch() *search {
	s := &search{grower: g, splits: make([]split, g.x.NumCols())}
	s.rng = rand.New(&s.source)
	return s
}

// rows returns l's rows in order of feature k, until the next call or sweep.
func (s *search) rows(l *leaf, k int) []uint32 { return s.rowsBy(k, l, &s.column.sorter) }

// run sets l.best to the feature k and threshold t that minimise J(k, t) (7.4).
// If it draws MaxFeatures features and none can split l, it draws on until one can.
func (s *search) run(l *leaf) {
	if s.stops(l) {
		return
	}
	s.source.Seed(s.Seed, uint64(l.index)) // a stream for each node, whichever core takes it
	for k := range s.splits {
		s.splits[k].feature = k
	}
	count := len(s.splits)
	if s.MaxFeatures > 0 {
		count = min(count, s.MaxFeatures)
	}
	l.best = split{cost: math.Inf(1)}
	for lo, hi := 0, count; l.best.cut == 0 && hi <= len(s.splits); lo, hi = hi, hi+1 {
		s.draw(l, lo, hi)
		s.sweepAll(l, s.splits[lo:hi])
		for _, candidate := range s.splits[lo:hi] {
			if candidate.cost < l.best.cost-Tie {
				l.best = candidate
			}
		}
	}
	if k, cut := l.best.feature, l.best.cut; cut > 0 && !s.RandomSplits {
		rows := s.rows(l, k)
		l.best.threshold = midpoint(s.value(rows[cut-1], k), s.value(rows[cut], k))
	}
}

// draw makes the random choices that the settings ask for, in splits lo to hi−1:
// a feature not drawn before, and a threshold within its range.
func (s *search) draw(l *leaf, lo, hi int) {
	for i := lo; i < hi; i++ {
		if s.MaxFeatures > 0 {
			j := i + s.rng.IntN(len(s.splits)-i)
			s.splits[i].feature, s.splits[j].feature = s.splits[j].feature, s.splits[i].feature
		}
		if s.RandomSplits {
			k, u := s.splits[i].feature, s.rng.Float64()
			rows := s.rows(l, k)
			least, most := s.value(rows[0], k), s.value(rows[len(rows)-1], k)
			if s.splits[i].threshold = (1-u)*least + u*most; s.splits[i].threshold >= most {
				s.splits[i].threshold = least
			}
		}
	}
}

// sweepAll finds the cut and the cost of each split. A large leaf uses every core.
func (s *search) sweepAll(l *leaf, splits []split) {
	const large = 1 << 14
	if l.Samples*len(splits) < large {
		s.sweep(l, splits, &s.column)
		return
	}
	parts := min(len(splits), max(2, l.Samples*len(splits)/(4*large))) // few, since each skips cuts by its own best
	parallel.For(parts, func(p int) { s.sweep(l, splits[p*len(splits)/parts:(p+1)*len(splits)/parts], new(Column)) })
}

func (g *grower) sweep(l *leaf, splits []split, c *Column) {
	c.samples, c.weight, c.counts = g.samples, l.wholeWeight, l.wholeCounts
	c.rival = math.Inf(1)
	for i := range splits {
		s := &splits[i]
		c.rows, c.ranks = g.rowsBy(s.feature, l, &c.sorter), g.tiedRanks(s.feature)
		c.levels = g.levels[s.feature]
		c.first, c.last = g.MinSamplesLeaf, l.Samples-g.MinSamplesLeaf
		if g.RandomSplits { // only the cut at the threshold drawn
			cut := sort.Search(c.Len(), func(i int) bool { return g.value(c.rows[i], s.feature) > s.threshold })
			c.first, c.last = max(c.first, cut), min(c.last, cut)
		}
		// A feature with many ties is often constant in a node. For others, the look is seldom repaid.
		if 2*c.levels < len(c.ranks) && c.ranks[c.rows[0]] == c.ranks[c.rows[c.Len()-1]] {
			s.cut, s.cost = 0, math.Inf(1)
			continue
		}
		s.cut, s.cost = g.target.bestCut(c, l)
		c.rival = min(c.rival, s.cost)
	}
}
