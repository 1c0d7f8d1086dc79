package tree

import (
	"slices"
	"sort"

	"example.com/lectern/internal/parallel"
)

// A grower grows one CART tree, for classes or for values.
type grower struct {
	Regressor // the settings, which a Classifier shares
	*Sorted
	*workspace
	target  target
	weights []float64
}

// A leaf is a node of the growing tree that has not been split.
type leaf struct {
	Node
	index       int   // in the tree's nodes
	table       table // its rows lie in places lo to hi−1 of each column
	lo, hi      int
	pure        bool
	wholeWeight float64 // Weight and Counts, in the units of wholeWeights
	wholeCounts []float64
	costUnit    float64 // the impurity that a cost of 1 stands for
	best        split
}

// decrease returns the impurity that l's best split would remove, times its weight (7.12).
func (l *leaf) decrease() float64 { return l.Weight * (l.Impurity - l.costUnit*l.best.cost) }

// grow splits leaves until none can be split. Nothing recurses, so depth is no danger.
func grow(settings Regressor, X *Sorted, t target, w []float64) Tree {
	g := &grower{settings, X, X.borrow(w, settings.MaxFeatures), t, w}
	defer X.spare.Put(g.workspace)

	root := g.plant()
	nodes, open := append(g.nodes[:0], root.Node), g.enqueue(nil, root)
	for len(open) > 0 && (g.MaxLeafNodes == 0 || (len(nodes)+1)/2 < g.MaxLeafNodes) {
		rest, parents := g.next(open)
		children := g.splitAll(parents, len(nodes))
		for i, l := range parents {
			n := &nodes[l.index]
			n.Feature, n.Threshold = l.best.feature, l.best.threshold
			n.Left, n.Right = children[2*i].index, children[2*i+1].index
		}
		g.idle = append(g.idle, parents...)
		open = rest
		for _, l := range children {
			nodes, open = append(nodes, l.Node), g.enqueue(open, l)
		}
	}
	g.nodes = nodes
	return Tree{Nodes: slices.Clone(nodes), NumFeatures: X.x.NumCols()}
}

// rowsBy returns l's rows in order of feature k. It may use the memory of by.
func (g *grower) rowsBy(k int, l *leaf, by *sorter) []uint32 {
	if k < g.kept {
		return l.table.column(k)[l.lo:l.hi]
	}
	return g.sortBy(k, l.table.column(0)[l.lo:l.hi], by)
}

// plant returns the root, with its best split.
func (g *grower) plant() *leaf {
	root := g.newLeaf(0)
	root.table, root.hi = g.root, g.size
	g.describe(root, g.root.column(0)[:g.size])
	g.newSearch().run(root)
	return root
}

// next picks the open leaves to split now: the best one under MaxLeafNodes.
// Otherwise any order gives the same splits, so it takes the newest, as many as
// fit in the processor's cache. A small tree thus grows level by level.
func (g *grower) next(open []*leaf) (rest, parents []*leaf) {
	if g.MaxLeafNodes > 0 {
		return open[1:], open[:1]
	}
	const cached = 1 << 20 // entries
	i := len(open) - 1
	for rows := open[i].Samples; i > 0 && (rows+open[i-1].Samples)*g.kept <= cached; i-- {
		rows += open[i-1].Samples
	}
	return open[:i], open[i:]
}

// enqueue adds l to the open leaves if it has a split. Under MaxLeafNodes they
// stay in falling order of decrease, the older first in a tie.
func (g *grower) enqueue(open []*leaf, l *leaf) []*leaf {
	if l.best.cut == 0 {
		g.idle = append(g.idle, l)
		return open
	}
	if g.MaxLeafNodes == 0 {
		return append(open, l)
	}
	clearly := l.decrease() - Tie*l.Weight*l.Impurity
	return slices.Insert(open, sort.Search(len(open), func(i int) bool { return open[i].decrease() < clearly }), l)
}

// splitAll returns two children for each parent, numbered from index on, each
// with its own best split.
func (g *grower) splitAll(parents []*leaf, index int) []*leaf {
	children, rows := make([]*leaf, 2*len(parents)), 0
	for i := range children {
		children[i] = g.newLeaf(index + i)
	}
	for _, l := range parents {
		rows += l.Samples
		if l.Depth+1 != g.MaxDepth {
			g.workspace.table(l.Depth + 1) // allocated before goroutines share it
		}
	}
	const costPerEntry = 8
	parallel.Blocks(len(parents), costPerEntry*g.kept*rows/len(parents), func(lo, hi int) {
		s := g.newSearch()
		for i := lo; i < hi; i++ {
			left, right := children[2*i], children[2*i+1]
			g.split(parents[i], s.rows(parents[i], parents[i].best.feature), left, right)
			s.run(left)
			s.run(right)
		}
	})
	return children
}

// split deals l's rows, which are in the order of its best feature, to its children.
func (g *grower) split(l *leaf, rows []uint32, left, right *leaf) {
	cut := l.best.cut
	left.lo, left.hi, left.Depth = l.lo, l.lo+cut, l.Depth+1
	right.lo, right.hi, right.Depth = l.lo+cut, l.hi, l.Depth+1
	g.describe(left, rows[:cut])
	g.describe(right, rows[cut:])
	if g.stops(left) && g.stops(right) {
		return
	}
	for _, m := range rows[:cut] {
		g.goesRight[m] = 0
	}
	for _, m := range rows[cut:] {
		g.goesRight[m] = 1
	}
	left.table = g.workspace.table(left.Depth)
	right.table = left.table
	g.divide(l.table, left.table, l.lo, right.lo, l.hi)
}

// describe works out what l predicts and how impure it is.
func (g *grower) describe(l *leaf, rows []uint32) {
	l.Samples = len(rows)
	l.Weight, l.wholeWeight = wholeWeights(g.samples, rows, g.weights)
	g.target.describe(l, rows, g.workspace)
}

// stops reports whether l must stay a leaf. A split that gains nothing is no
// reason to: on XOR, only the second split gains anything.
func (g *grower) stops(l *leaf) bool {
	return l.pure || l.Samples/2 < g.MinSamplesLeaf || g.MaxDepth > 0 && l.Depth == g.MaxDepth
}
