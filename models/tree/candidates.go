package tree

import (
	"cmp"

	"example.com/lectern/internal/valid"
	"example.com/lectern/mat"
)

// A Candidate is one way to split a node, with the numbers that a calculation by
// hand would show.
type Candidate struct {
	Feature   int
	Threshold float64 // CART only
	Children  []Node  // left and right, or one for each value of the attribute
	Cost      float64 // the children's impurity, weighted by size: J(k, t) in CART
	Gain      float64 // the node's impurity less Cost
}

// Candidates lists every split of the node that holds the rows of X, by feature
// and then threshold. [Tree.Rows] finds a node's rows, and nil weights are all 1.
// It counts both sides afresh for each split, so it suits small tables.
func (c Classifier) Candidates(X *mat.Dense, y []int, w []float64) ([]Candidate, error) {
	if err := valid.Labels(X, y); err != nil {
		return nil, err
	}
	return c.settings().candidates(X, w, func(w []float64) target { return c.target(y, w) })
}

// Candidates is [Classifier.Candidates] for values.
func (r Regressor) Candidates(X *mat.Dense, y, w []float64) ([]Candidate, error) {
	if err := valid.Targets(X, y); err != nil {
		return nil, err
	}
	return r.candidates(X, w, func([]float64) target { return values(y) })
}

func (r Regressor) candidates(X *mat.Dense, w []float64, newTarget func(w []float64) target) (all []Candidate, err error) {
	sorted, sortErr := Sort(X)
	r, w, err = r.complete(X, w)
	if err = cmp.Or(sortErr, err); err != nil {
		return nil, err
	}
	g := &grower{r, sorted, sorted.borrow(w, 0), newTarget(w), w}
	node := func(rows []uint32) Node {
		l := leaf{hi: len(rows)}
		g.describe(&l, rows)
		return l.Node
	}
	for k := range X.NumCols() {
		rows := g.root.column(k)[:g.size]
		c, parent := Column{rows: rows, ranks: sorted.ranks.column(k), first: r.MinSamplesLeaf, last: len(rows) - r.MinSamplesLeaf}, node(rows)
		for i := 1; i < len(rows); i++ {
			if c.allows(i) {
				left, right := node(rows[:i]), node(rows[i:])
				J := SplitCost(left.Weight, left.Impurity, right.Weight, right.Impurity)
				t := midpoint(g.value(rows[i-1], k), g.value(rows[i], k))
				all = append(all, Candidate{k, t, []Node{left, right}, J, parent.Impurity - J})
			}
		}
	}
	return all, nil
}

// Candidates lists the split on each attribute that varies in the node that
// holds the rows of X. Impurities are entropies, in bits.
func (ID3) Candidates(X *mat.Dense, y []int, w []float64) (all []Candidate, err error) {
	d, rows, err := newCategories(X, y, w)
	if err != nil {
		return nil, err
	}
	entropy := d.describe(rows).Impurity
	for k := range X.NumCols() {
		if gain, varies := d.gain(rows, k); varies {
			children, _ := d.branch(rows, k)
			all = append(all, Candidate{Feature: k, Children: children, Cost: max(entropy-gain, 0), Gain: gain})
		}
	}
	return all, nil
}
