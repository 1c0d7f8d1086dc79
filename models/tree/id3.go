package tree

import (
	"cmp"
	"maps"
	"slices"
	"sort"

	"example.com/lectern/internal/valid"
	"example.com/lectern/mat"
	"example.com/lectern/models"
)

// ID3 grows a tree on categories: each distinct number in a column is one, and
// their order means nothing. A node has a branch for each value of the attribute
// with the greatest [InformationGain].
type ID3 struct {
	MaxDepth int // the most splits from the root to a leaf; 0 is no limit
}

// Fit grows a tree.
func (c ID3) Fit(X *mat.Dense, y []int) (*ClassModel, error) { return c.FitWeighted(X, y, nil) }

// FitWeighted grows a tree in which row m counts as w[m] rows. Nil weights are all 1.
//
// A branch ends in one of three ways: its rows are of one class, no attribute is
// left that tells them apart, or it has no rows. All the values that a node lacks
// share one last branch of that third kind, which predicts as the node does.
func (c ID3) FitWeighted(X *mat.Dense, y []int, w []float64) (*ClassModel, error) {
	d, all, err := newCategories(X, y, w)
	if err = cmp.Or(err, valid.AtLeast("MaxDepth", c.MaxDepth, 0)); err != nil {
		return nil, err
	}
	nodes, rows := []Node{d.describe(all)}, [][]int{all}
	for i := 0; i < len(nodes); i++ {
		parent := nodes[i]
		if parent.Impurity == 0 || c.MaxDepth > 0 && parent.Depth == c.MaxDepth {
			continue // one class, or no rows
		}
		k, found := d.bestAttribute(rows[i])
		if !found {
			continue
		}
		children, groups := d.branch(rows[i], k)
		if len(children) < d.levels[k] {
			children = append(children, Node{Class: parent.Class, Counts: make([]float64, d.classes)})
			groups = append(groups, nil)
		}
		for j := range children {
			children[j].Depth = parent.Depth + 1
		}
		nodes[i].Feature, nodes[i].Left, nodes[i].Right = k, len(nodes), len(nodes)+len(children)-1
		rows[i] = nil
		nodes, rows = append(nodes, children...), append(rows, groups...)
	}
	return &ClassModel{Tree{Nodes: nodes, NumFeatures: X.NumCols(), Categorical: true}}, nil
}

// descendCategories follows x to a leaf, or to a node with no rows of x's value.
func descendCategories(nodes []Node, x []float64) int {
	i := 0
	for !nodes[i].IsLeaf() {
		value, children := x[nodes[i].Feature], nodes[nodes[i].Left:nodes[i].Right+1]
		j := sort.Search(len(children), func(j int) bool { return children[j].Samples == 0 || children[j].Category >= value })
		if j == len(children) || children[j].Samples == 0 || children[j].Category != value {
			break
		}
		i = nodes[i].Left + j
	}
	return i
}

// categories is a training set whose values are numbered in rising order.
type categories struct {
	x       *mat.Dense
	y       []int
	w       []float64
	classes int
	codes   [][]uint32 // codes[k][m] is the number of row m's value of attribute k
	levels  []int      // how many values each attribute has in rows of positive weight
	counts  []float64  // zeros between uses: a count for each value and class
	seen    []bool     // false between uses: a mark for each value
}

// newCategories checks a training set, and lists its rows of positive weight.
func newCategories(X *mat.Dense, y []int, w []float64) (d *categories, rows []int, err error) {
	sorted, err := Sort(X)
	if err != nil {
		return nil, nil, err
	}
	w, err = completeWeights(X, w)
	if err = cmp.Or(valid.Classes(X, y), err); err != nil {
		return nil, nil, err
	}
	d = &categories{x: X, y: y, w: w, classes: models.NumClasses(y)}
	for k := range X.NumCols() {
		codes, levels, previous := make([]uint32, len(y)), 0, uint32(0)
		ranks := sorted.ranks.column(k)
		for _, m := range sorted.columns.column(k) {
			if w[m] > 0 {
				if levels == 0 || ranks[m] != previous {
					levels++
				}
				codes[m], previous = uint32(levels-1), ranks[m]
			}
		}
		d.codes, d.levels = append(d.codes, codes), append(d.levels, levels)
	}
	d.seen = make([]bool, slices.Max(d.levels))
	d.counts = make([]float64, len(d.seen)*d.classes)
	return d, mat.Nonzero(w), nil
}

// bestAttribute returns the attribute of greatest gain among those that vary in rows.
func (d *categories) bestAttribute(rows []int) (best int, found bool) {
	bestGain := 0.0
	for k := range d.codes {
		if gain, varies := d.gain(rows, k); varies && (!found || gain > bestGain+Tie) {
			best, bestGain, found = k, gain, true
		}
	}
	return best, found
}

// gain counts the classes under each value of attribute k, and returns (7.11).
func (d *categories) gain(rows []int, k int) (gain float64, varies bool) {
	var codes []int
	for _, m := range rows {
		code := int(d.codes[k][m])
		if !d.seen[code] {
			d.seen[code], codes = true, append(codes, code)
		}
		d.counts[code*d.classes+d.y[m]] += d.w[m]
	}
	branches := make([][]float64, len(codes))
	for v, code := range codes {
		branches[v] = d.counts[code*d.classes:][:d.classes]
	}
	gain = InformationGain(branches)
	for v, code := range codes {
		d.seen[code] = false
		clear(branches[v])
	}
	return gain, len(codes) > 1
}

// branch returns a node and its rows for each value of attribute k, in rising order.
func (d *categories) branch(rows []int, k int) (children []Node, groups [][]int) {
	byCode := map[uint32][]int{}
	for _, m := range rows {
		byCode[d.codes[k][m]] = append(byCode[d.codes[k][m]], m)
	}
	for _, code := range slices.Sorted(maps.Keys(byCode)) {
		child := d.describe(byCode[code])
		child.Category = d.x.At(byCode[code][0], k)
		children, groups = append(children, child), append(groups, byCode[code])
	}
	return children, groups
}

func (d *categories) describe(rows []int) Node {
	counts := make([]float64, d.classes)
	for _, m := range rows {
		counts[d.y[m]] += d.w[m]
	}
	return Node{Class: majority(counts), Counts: counts, Weight: mat.Sum(counts), Samples: len(rows), Impurity: Entropy(counts)}
}
