package logistic

import (
	"math"
	"slices"

	"example.com/lectern/internal/parallel"
	"example.com/lectern/mat"
	"example.com/lectern/optim"
)

// A problem is a penalised cost to minimise. Its θ is one (b, w) for each output, end to end.
type problem struct {
	X           *mat.Dense
	y           []int
	c           []float64 // the rows' weights, all above 0
	outputs     int       // 1 for logistic regression, K for softmax
	C           float64
	noIntercept bool
}

// size returns the length of θ.
func (p problem) size() int { return p.outputs * (p.X.NumCols() + 1) }

// matrix returns θ with a row for each output. The two share memory.
func (p problem) matrix(theta []float64) *mat.Dense {
	return mat.FromSlice(p.outputs, len(theta)/p.outputs, theta)
}

func (p problem) penalized() bool { return !math.IsInf(p.C, 1) }

// objective returns J = E + penalty and its gradient. Without an intercept, the
// gradient by b is set to 0, so that no solver moves it.
func (p problem) objective(theta []float64) (J float64, gradient []float64) {
	gradient = make([]float64, len(theta))
	// E is a sum over rows, so blocks of rows are taken concurrently, each while it is in the cache.
	costPerRow := min(max(p.size()/4, 32), 1024) // a block has a gradient of its own, so it needs many rows
	for _, block := range parallel.Map(len(p.y), costPerRow, func(lo, hi int) optim.Step { return p.cost(theta, lo, hi) }) {
		J += block.Value
		mat.AddScaled(gradient, 1, block.Gradient)
	}
	for k, g := range p.matrix(gradient).Rows() {
		value, slope := Penalty(p.matrix(theta).Row(k), p.C)
		J += value
		mat.AddScaled(g, 1, slope)
		if p.noIntercept {
			g[0] = 0
		}
	}
	return J, gradient
}

// cost returns E and its gradient on the rows lo to hi−1.
func (p problem) cost(theta []float64, lo, hi int) optim.Step {
	X, y, c := p.X.Slice(lo, hi), p.y[lo:hi], p.c[lo:hi]
	if p.outputs == 1 {
		E, gradient := Cost(theta, X, y, c)
		return optim.Step{Value: E, Gradient: gradient}
	}
	E, gradient := SoftmaxCost(p.matrix(theta), X, y, c)
	return optim.Step{Value: E, Gradient: gradient.Data()}
}

// scores returns each row's score for each output.
func (p problem) scores(theta []float64) *mat.Dense {
	b, W := splitIntercepts(p.matrix(theta))
	return p.X.MulT(W).MinusRow(mat.Times(-1, b))
}

// balanced returns θ less its mean over the classes of a softmax. That changes no
// probability and can only lower the penalty, so the optimum is such a point.
func (p problem) balanced(theta []float64) []float64 {
	if p.outputs == 1 {
		return theta
	}
	return p.matrix(theta).MinusRow(p.matrix(theta).ColMeans()).Data()
}

// baseline returns the best θ that has no weights: the intercepts are the
// log-odds of the classes' shares (3.17).
func (p problem) baseline() []float64 {
	theta, totals := make([]float64, p.size()), p.classTotals()
	if p.noIntercept {
		return theta
	}
	for k, row := range p.matrix(theta).Rows() {
		if p.outputs == 1 {
			k = 1
		}
		row[0] = math.Log(totals[k]) - math.Log(totals[0])
	}
	return p.balanced(theta)
}

func (p problem) classTotals() []float64 {
	totals := make([]float64, max(p.outputs, 2))
	for m, k := range p.y {
		totals[k] += p.c[m]
	}
	return totals
}

// reweighted returns the problem with the weights c, and without the rows of weight 0.
func (p problem) reweighted(c []float64) problem {
	rows := mat.Nonzero(c)
	p.X, p.y, p.c = p.X.SelectRows(rows), mat.Select(p.y, rows), mat.Select(c, rows)
	return p
}

// whollySeparatedAt reports whether the value J proves that there is no optimum.
// A row on the wrong side costs at least ln 2, so below that all are right, and
// any multiple of θ above 1 does better still.
func (p problem) whollySeparatedAt(J float64) bool {
	const bound = 0.99 * math.Ln2
	return !p.penalized() && J < bound*p.c[0] && J < bound*slices.Min(p.c)
}

// model returns the classifier with the parameters θ.
func (p problem) model(theta []float64) Classifier {
	if p.outputs == 1 {
		return newModel(theta)
	}
	return newSoftmaxModel(p.matrix(theta))
}
