package svm

import (
	"math"

	"example.com/lectern/mat"
	"example.com/lectern/models/multiclass"
)

// A Machine is a fitted decision function f, with the samples that it rests on.
type Machine struct {
	Kernel  Kernel     // with its defaults filled in
	Support []int      // the training rows whose multipliers are not 0, in order
	Vectors *mat.Dense // those rows: the support vectors
	// Multipliers holds β for each support vector. In a classifier β = tα: its
	// sign is the vector's class, and its size the Lagrange multiplier α.
	Multipliers []float64
	Weights     []float64 // w, if the kernel is linear; else nil
	Intercept   float64   // b
	Iterations  int       // the solver's steps
}

// Decision returns f(x), which for a linear kernel is wᵀx + b.
//
//	f(x) = Σₘ βₘ K(xₘ, x) + b    (6.13)
func (h *Machine) Decision(x []float64) float64 {
	switch {
	case h.Weights != nil:
		return mat.Dot(h.Weights, x) + h.Intercept
	case h.Kernel == nil: // the empty machine of a vote
		return math.NaN()
	}
	row := make([]float64, len(h.Multipliers))
	h.Kernel.Fill(row, x, h.Vectors)
	return mat.Dot(h.Multipliers, row) + h.Intercept
}

// Margin returns 1/‖w‖ (6.3): the distance from the boundary to either edge of
// the street. With a kernel it is measured among the mapped samples, where ‖w‖² = βᵀKβ.
func (h *Machine) Margin() float64 {
	switch {
	case h.Weights != nil:
		return 1 / mat.Norm(h.Weights)
	case h.Kernel == nil:
		return math.NaN()
	}
	squared := 0.0
	for m, beta := range h.Multipliers {
		squared += beta * (h.Decision(h.Vectors.Row(m)) - h.Intercept)
	}
	return 1 / math.Sqrt(max(squared, 0))
}

// A Model is a fitted classifier. With the classes 0 and 1 it is one [Machine].
// With more it is a vote between machines, and its own Machine is empty, with
// NaN for a decision value and a margin.
type Model struct {
	Machine
	// OneVsOne is nil for two classes. Each of its members is a two-class *Model,
	// whose Support counts the rows of the whole training set.
	OneVsOne *multiclass.PairModel
	pool     *pool // of the members' support vectors; nil for two classes, or a linear kernel
}

// Predict returns the class of x: 1 where f(x) ≥ 0, else 0 (6.1); or the winner of the vote.
func (h *Model) Predict(x []float64) int {
	switch {
	case h.pool != nil:
		classes := h.OneVsOne.Classes
		return classes[mat.ArgMax(multiclass.Votes(len(classes), h.pool.decisions(x)))]
	case h.OneVsOne != nil:
		return h.OneVsOne.Predict(x)
	case h.Decision(x) >= 0:
		return 1
	}
	return 0
}

// Score returns the decision value f(x). More than two classes have no single
// one, and give NaN: see OneVsOne.Scores.
func (h *Model) Score(x []float64) float64 { return h.Decision(x) }

// A RegressionModel is a fitted regressor.
type RegressionModel struct{ Machine }

// Predict returns f(x).
func (h *RegressionModel) Predict(x []float64) float64 { return h.Decision(x) }
