package tree_test

import (
	"cmp"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/lectern/data"
	"example.com/lectern/internal/check"
	"example.com/lectern/mat"
	"example.com/lectern/metrics"
	"example.com/lectern/models"
	"example.com/lectern/models/tree"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// shape lists each node's feature, first child and number of rows.
func shape(t tree.Tree) (all [][3]int) {
	for _, n := range t.Nodes {
		all = append(all, [3]int{n.Feature, n.Left, n.Samples})
	}
	return all
}

func TestPetals(t *testing.T) {
	c, s := check.New(t), data.Petals()
	h := must(tree.Classifier{}.Fit(s.X, s.Y))
	c.Near("thresholds", []float64{h.Nodes[0].Threshold, h.Nodes[2].Threshold}, []float64{2.45, 1.75}, 1e-12)
	c.Equal("depth and leaves", []int{h.Depth(), h.NumLeaves()}, []int{5, 8})
	c.Near("accuracy", metrics.Accuracy(s.Y, models.PredictAll(h, s.X)), 149.0/150, 1e-15)
	c.Near("the tied split", must(tree.Classifier{}.Fit(s.Columns(1).X, s.Y)).Nodes[0].Threshold, 0.8, 1e-12)
	for count, limits := range []tree.Classifier{{MaxLeafNodes: 1}, {MaxLeafNodes: 2}, {MaxDepth: 2}} {
		c.Equal("the tree so far", shape(h.After(count)), shape(must(limits.Fit(s.X, s.Y)).Tree))
	}
	c.Equal("the whole tree", h.After(99), h.Tree)
}

func TestEverySplitIsTheBestCandidate(t *testing.T) {
	c := check.New(t)
	for trial := range 12 {
		X, w := mat.FromSlice(30, 3, wholes(c, 90, -3, 3+trial*trial)), wholes(c, 30, 0, 3)
		labels, values := c.Labels(30, 3), wholes(c, 30, 0, 4)
		compare := func(h tree.Tree, candidates func(rows []int) ([]tree.Candidate, error)) {
			for _, i := range h.Splits() {
				all := must(candidates(h.Rows(X, i)))
				best := all[0]
				for _, other := range all {
					if other.Gain > best.Gain+1e-10 {
						best = other
					}
				}
				n := h.Nodes[i]
				c.Equal("split", []any{n.Feature, n.Threshold}, []any{best.Feature, best.Threshold})
				c.Near("cost + gain", best.Cost+best.Gain, n.Impurity, 1e-12)
			}
		}
		classifier := tree.Classifier{Criterion: []tree.Impurity{tree.Gini, tree.Entropy}[trial%2], MinSamplesLeaf: trial % 3}
		regressor := tree.Regressor{MinSamplesLeaf: trial % 3}
		compare(must(classifier.FitWeighted(X, labels, w)).Tree, func(rows []int) ([]tree.Candidate, error) {
			return classifier.Candidates(X.SelectRows(rows), mat.Select(labels, rows), mat.Select(w, rows))
		})
		compare(must(regressor.FitWeighted(X, values, w)).Tree, func(rows []int) ([]tree.Candidate, error) {
			return regressor.Candidates(X.SelectRows(rows), mat.Select(values, rows), mat.Select(w, rows))
		})
		compare(must(tree.ID3{}.FitWeighted(X, labels, w)).Tree, func(rows []int) ([]tree.Candidate, error) {
			return tree.ID3{}.Candidates(X.SelectRows(rows), mat.Select(labels, rows), mat.Select(w, rows))
		})
	}
}

func TestMSEIsAMean(t *testing.T) {
	c, X, y := check.New(t), mat.Column(1, 2, 3, 4, 5), []float64{0, 0, 1, 3, 0}
	c.Equal("threshold", must(tree.Regressor{MaxDepth: 1}.Fit(X, y)).Nodes[0].Threshold, 2.5)
	printed := func(s tree.Candidate) float64 { // with sums in place of means
		l, r := s.Children[0], s.Children[1]
		return tree.SplitCost(l.Weight, l.Weight*l.Impurity, r.Weight, r.Weight*r.Impurity)
	}
	bySum := slices.MinFunc(must(tree.Regressor{}.Candidates(X, y, nil)), func(a, b tree.Candidate) int { return cmp.Compare(printed(a), printed(b)) })
	c.Equal("threshold as printed", bySum.Threshold, 3.5)
}

func TestWeightsAreRepeatedRows(t *testing.T) {
	c := check.New(t)
	X, labels, values, w, queries := c.Matrix(60, 3), c.Labels(60, 3), c.Vector(60), wholes(c, 60, 0, 3), c.Matrix(200, 3)
	rows := models.Resample(w, 0)
	classifier, regressor := tree.Classifier{MaxLeafNodes: 9}, tree.Regressor{MaxDepth: 4}
	for _, unit := range []float64{1, 0.1, 1e-200, 1e200} {
		c.Near("probabilities", models.EachRow(must(classifier.FitWeighted(X, labels, mat.Times(unit, w))).Probabilities, queries),
			models.EachRow(must(classifier.Fit(X.SelectRows(rows), mat.Select(labels, rows))).Probabilities, queries), 1e-12)
		c.Near("values", models.PredictAll(must(regressor.FitWeighted(X, values, mat.Times(unit, w))), queries),
			models.PredictAll(must(regressor.Fit(X.SelectRows(rows), mat.Select(values, rows))), queries), 1e-12)
	}
	for m := range w {
		w[m] = math.Pow(10, c.Uniform(-200, 0))
	}
	c.Equal("classes under extreme weights", models.PredictAll(must(tree.Classifier{}.FitWeighted(X, labels, w)), X), labels)
	c.Near("values under extreme weights", models.PredictAll(must(tree.Regressor{}.FitWeighted(X, values, w)), X), values, 0)
}

func TestUnitsOffsetsAndOrder(t *testing.T) {
	c := check.New(t)
	X, y := mat.FromSlice(200, 3, wholes(c, 600, -9, 9)), wholes(c, 200, 0, 5) // full of ties
	affine := func(x []float64, unit, offset float64) []float64 {
		return mat.PlusScaled(slices.Repeat([]float64{offset}, len(x)), unit, x)
	}
	for _, r := range []tree.Regressor{{}, {MaxLeafNodes: 60}, {MaxFeatures: 2, Seed: 1}} {
		want := shape(must(r.Fit(X, y)).Tree)
		for _, change := range [][2]float64{{0.1, 0}, {1e-200, 0}, {1e200, 0}, {1, 1e12}, {3, -7}} {
			order := c.Perm(200)
			moved := mat.FromSlice(200, 3, affine(X.Data(), change[0], change[1])).SelectRows(order)
			c.Equal("tree", shape(must(r.Fit(moved, mat.Select(affine(y, change[0], change[1]), order))).Tree), want)
		}
	}
}

func TestAnyNumberOfCores(t *testing.T) {
	X, _, labels := noisy(6000, 24)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var trees []*tree.ClassModel
	for _, cores := range []int{1, 4} {
		runtime.GOMAXPROCS(cores)
		trees = append(trees, must(tree.Classifier{MaxFeatures: 12, RandomSplits: true}.Fit(X, labels)))
	}
	c := check.New(t)
	c.True("the trees are the same", reflect.DeepEqual(trees[0], trees[1]), trees[1].NumLeaves())
	c.Equal("predictions", models.PredictAll(trees[0], X), labels)
}

// With one feature among many constant ones, every node must find it, and sorts it afresh.
func TestFewOfManyFeatures(t *testing.T) {
	c := check.New(t)
	x, y, w, X := wholes(c, 300, 0, 150), c.Labels(300, 3), wholes(c, 300, 0, 2), mat.New(300, 40)
	for m := range x {
		X.Set(m, 17, x[m])
	}
	c.Equal("tree", must(tree.Classifier{MaxFeatures: 2}.FitWeighted(X, y, w)), must(tree.Classifier{}.FitWeighted(X, y, w)))
}

func TestLeavesAgreeWithApply(t *testing.T) {
	c, s := check.New(t), data.Petals()
	trees := []*tree.Tree{&must(tree.Classifier{}.Fit(s.X, s.Y)).Tree, &must(tree.ID3{}.Fit(s.X, s.Y)).Tree, &must(tree.Regressor{}.Fit(s.X, s.X.Col(0))).Tree}
	for _, x := range s.X.Rows() {
		for b, leaf := range tree.Leaves(trees, x) {
			c.Equal("leaf", *leaf, trees[b].Nodes[trees[b].Apply(x)])
		}
	}
}

func TestHardCases(t *testing.T) {
	c := check.New(t)
	for _, X := range []*mat.Dense{
		mat.Column(0.3, 0.30000000000000004), mat.Column(1e308, 1.7e308), mat.Column(-1.7e308, 1.7e308), mat.Column(0, 5e-324),
		mat.FromRows([][]float64{{0, 0}, {0, 1}, {1, 0}, {1, 1}}),             // XOR
		mat.FromRows([][]float64{{7, 7, 1}, {7, 7, 2}, {7, 7, 3}, {7, 7, 4}}), // most draws cannot split
		mat.Column(-1e300, 1, math.Nextafter(1, 2), math.Nextafter(1, 0)),     // tied in the radix sort
	} {
		y := []int{0, 1, 1, 0}[:X.NumRows()]
		for _, config := range []tree.Classifier{{}, {MaxFeatures: 1, Seed: c.Uint64()}, {RandomSplits: true, Seed: c.Uint64()}} {
			c.Equal("predictions", models.PredictAll(must(config.Fit(X, y)), X), y)
		}
	}
	zeros := must(tree.Classifier{}.Fit(mat.Column(0, math.Copysign(0, -1)), []int{1, 0}))
	c.Equal("−0 is 0", zeros.Rules(tree.Names{}), "always: 0 (1 of 2)\n")
	c.Equal("importances without a split", zeros.Importances(), []float64{0})
	c.Equal("a constant target", must(tree.Regressor{}.Fit(mat.Column(1, 2, 3), []float64{0.1, 0.1, 0.1})).Rules(tree.Names{}), "always: 0.1 (3 rows)\n")

	alternating := make([]int, 2000)
	for m := range alternating {
		alternating[m] = m % 2
	}
	c.Equal("depth", must(tree.Classifier{}.Fit(mat.Column(mat.Linspace(0, 1, 2000)...), alternating)).Depth(), 1999)
}

func TestID3StoppingRules(t *testing.T) {
	c, s := check.New(t), data.Attributes()
	h := must(tree.ID3{}.Fit(s.X, s.Y))
	rules := h.Rules(tree.Names{Features: s.Features, Classes: s.Classes, Categories: [][]string{{"g", "h", "m"}, {"b", "q", "s"}}})
	for _, rule := range []string{"B = s: t (1 of 1)", "B = q: t (2 of 3)", "B = any other: t (0 rows)"} {
		c.True("there is a rule "+rule, strings.Contains(rules, rule), rules)
	}
	c.Near("no rows: those of A = m", h.Probabilities([]float64{2, 1}), []float64{1.0 / 3, 2.0 / 3}, 1e-15)
	c.Near("an unseen value: the root's", h.Probabilities([]float64{9, 1}), []float64{0.5, 0.5}, 1e-15)
}

func TestRecorded(t *testing.T) {
	c := check.New(t)
	var want struct {
		X       [][]float64
		Labels  []int
		Values  []float64
		Weights []float64
		Trees   map[string]struct{ Outputs, Importances []float64 }
	}
	c.Recorded(&want)
	X := mat.FromRows(want.X)
	compare := func(name string, h tree.Tree, output func([]float64) float64) {
		c.Near(name, models.EachRow(output, X), want.Trees[name].Outputs, 1e-9)
		c.Near(name+": importances", h.Importances(), want.Trees[name].Importances, 1e-9)
	}
	for name, config := range map[string]tree.Classifier{
		"gini": {MaxDepth: 3, MinSamplesLeaf: 6}, "entropy": {Criterion: tree.Entropy, MaxLeafNodes: 6},
	} {
		h := must(config.FitWeighted(X, want.Labels, want.Weights))
		compare(name, h.Tree, func(x []float64) float64 { return h.Probabilities(x)[1] })
	}
	h := must(tree.Regressor{MaxLeafNodes: 12, MinSamplesLeaf: 4}.FitWeighted(X, want.Values, want.Weights))
	compare("values", h.Tree, h.Predict)
}

func TestDOTKeepsNamesAsText(t *testing.T) {
	c := check.New(t)
	names := tree.Names{Features: []string{"a\"]; \\N\n&lt;\x1b"}, Classes: []string{strings.Repeat("é", 9000), `b\`}, Impurity: "gini"}
	dot := must(tree.Classifier{}.Fit(mat.Column(1, 2), []int{0, 1})).DOT(names)
	for _, part := range []string{`"a\"]; \\N &amp;lt;  ≤ 1.5\ngini = 0.5\nsamples = 2\nvalue = [1 1]`, `class = b\\"`, `0 -> 2 [label="no"]`, "é…é"} {
		c.True("the DOT has "+part, strings.Contains(dot, part), dot)
	}
	dot = must(tree.Regressor{}.Fit(mat.Column(1, 2), []float64{1e9 + 1, 1e9 + 2.5})).DOT(tree.Names{})
	c.True("an offset does not hide a leaf's value", strings.Contains(dot, "value = 1000000002.5"), dot)
}

func TestBadInput(t *testing.T) {
	c, X, y := check.New(t), mat.Column(1, 2), []int{0, 1}
	second := func(_ any, err error) error { return err }
	for _, err := range []error{
		second(tree.Classifier{}.Fit(mat.Column(1, math.NaN()), y)), second(tree.Classifier{}.Fit(X, y[:1])),
		second(tree.Classifier{}.FitWeighted(X, y, []float64{1, -1})), second(tree.ID3{}.FitWeighted(X, y, []float64{1e308, 1e308})),
		second(tree.Regressor{}.Fit(X, []float64{1, math.NaN()})), second(tree.Regressor{}.Fit(X, nil)), second(tree.Regressor{}.Fit(nil, nil)),
		second(tree.ID3{}.Candidates(nil, nil, nil)), second(tree.Classifier{}.Candidates(X, nil, nil)), second(tree.Regressor{}.Prepare(nil, nil)),
	} {
		c.ErrorIs(err, models.ErrBadData)
	}
	for _, config := range []tree.Classifier{{MaxDepth: -1}, {MaxLeafNodes: -1}, {MinSamplesLeaf: -1}, {MaxFeatures: -1}} {
		c.ErrorIs(second(must(config.Prepare(X, y))(nil, 0)), models.ErrBadSetting)
	}
}

// Only the default criterion narrows its sweeps, so naming Gini gives the tree to compare with.
func TestNarrowingChangesNoTree(t *testing.T) {
	c := check.New(t)
	for _, shape := range [][3]int{{30, 2, 2}, {400, 5, 4}, {3000, 8, 3}} {
		X, y, w := c.Matrix(shape[0], shape[1]), c.Labels(shape[0], shape[2]), make([]float64, shape[0])
		for m, x := range X.Rows() {
			if w[m] = math.Exp(3 * c.NormFloat64()); x[0]*x[1] > 0.3 {
				y[m] = 0
			}
			x[1] = math.Round(4 * x[1])
		}
		for _, w := range [][]float64{nil, w} {
			skipping, err := tree.Classifier{}.FitWeighted(X, y, w)
			c.NoError(err)
			full, err := tree.Classifier{Criterion: tree.Gini}.FitWeighted(X, y, w)
			c.NoError(err)
			c.Equal("nodes", skipping.Nodes, full.Nodes)
		}
	}
}

// Boosting can leave one side of a cut with almost no weight, where rounding is at its worst.
func TestNarrowingKeepsTheBestCutUnderExtremeWeights(t *testing.T) {
	c := check.New(t)
	for trial := range 40 {
		X, y, w := c.Matrix(60, 3), c.Labels(60, 3), make([]float64, 60)
		for m, x := range X.Rows() {
			w[m] = math.Exp(-float64(trial) * x[trial%3] * x[trial%3])
		}
		h, err := tree.Classifier{MaxDepth: 1}.FitWeighted(X, y, w)
		c.NoError(err)
		all, err := tree.Classifier{}.Candidates(X, y, w)
		c.NoError(err)
		left, right := h.Nodes[1], h.Nodes[2]
		best := slices.MinFunc(all, func(a, b tree.Candidate) int { return cmp.Compare(a.Cost, b.Cost) })
		c.Near("cost", tree.SplitCost(left.Weight, left.Impurity, right.Weight, right.Impurity), best.Cost, 5*tree.Tie)
	}
}
