package svm

import (
	"cmp"
	"math"
	"slices"

	"example.com/lectern/internal/valid"
	"example.com/lectern/mat"
	"example.com/lectern/optim"
)

// ErrInseparable reports that a hard margin, C = ∞, has no solution. It is a
// kind of [models.ErrBadData].
var ErrInseparable = valid.DataError("no hard margin fits these rows, or none wider than rounding error; give C a finite value")

// A problem is the dual (6.19) of one machine, over the rows of positive weight.
type problem struct {
	optim.Dual
	kernel  Kernel
	rows    []int      // the training row of each sample
	all     *mat.Dense // every training row
	center  []float64  // taken from each sample if the kernel is linear; else nil
	yCenter float64    // taken from each target
}

// classification returns the dual (6.10), in which tα = β runs from 0 to tC.
// y holds 0s and 1s for the listed rows of X.
func classification(kernel Kernel, X *mat.Dense, rows, y []int, weights []float64, C float64) *problem {
	p := newProblem(kernel, X, rows)
	p.Y = Signs(y)
	for k, t := range p.Y {
		bound := t * C * weightOf(weights, rows[k])
		p.Lower[k], p.Upper[k] = min(0, bound), max(0, bound)
	}
	return p
}

// regression returns the dual (6.18), in which β runs from −C to C.
func regression(kernel Kernel, X *mat.Dense, y, weights []float64, C, epsilon float64) *problem {
	p := newProblem(kernel, X, weightedRows(len(y), weights))
	p.Y, p.Epsilon = mat.Select(y, p.rows), epsilon
	p.yCenter = mat.Median(p.Y)
	for k, m := range p.rows {
		p.Y[k] -= p.yCenter
		p.Upper[k] = C * weightOf(weights, m)
		p.Lower[k] = -p.Upper[k]
	}
	return p
}

// newProblem centres the samples of a linear kernel. Since Σβ = 0 that changes
// only b, and it keeps a large offset from swamping the products xᵀz.
func newProblem(kernel Kernel, X *mat.Dense, rows []int) *problem {
	p := &problem{kernel: kernel, rows: rows, all: X}
	p.X, p.Kernel = X, kernel.Fill
	p.Lower, p.Upper = make([]float64, len(rows)), make([]float64, len(rows))
	if len(rows) < X.NumRows() {
		p.X = X.SelectRows(rows)
	}
	if _, linear := kernel.(Linear); linear {
		if p.center = p.X.ColMeans(); nearOrigin(p.X, p.center) {
			clear(p.center) // which saves a copy of standardised rows
		} else {
			p.X = p.X.MinusRow(p.center)
		}
	}
	return p
}

// nearOrigin reports whether each column's mean is small beside the range of its first rows.
func nearOrigin(X *mat.Dense, means []float64) bool {
	for j, column := range X.Slice(0, min(16, X.NumRows())).T().Rows() {
		if math.Abs(means[j]) > (slices.Max(column)-slices.Min(column))/32 {
			return false
		}
	}
	return true
}

// machine returns the decision function at a point of the dual. If the kernel
// is linear and w is nil, w = Σ βₘxₘ (6.9).
func (p *problem) machine(at optim.DualPoint, w []float64) Machine {
	h := Machine{Kernel: p.kernel, Intercept: at.Bias + p.yCenter, Iterations: at.Iteration}
	support := mat.Nonzero(at.Beta)
	h.Support, h.Multipliers = mat.Select(p.rows, support), mat.Select(at.Beta, support)
	h.Vectors = p.all.SelectRows(h.Support)
	if p.center != nil {
		if h.Weights = w; w == nil {
			h.Weights = p.X.TMulVec(at.Beta)
		}
		h.Intercept -= mat.Dot(h.Weights, p.center)
	}
	return h
}

// settleC checks the setting C, and fills in its default of 1.
func settleC(C float64) (float64, error) {
	if C < 0 || math.IsNaN(C) {
		return 0, valid.SettingError("C", C, "above 0, or infinite for a hard margin")
	}
	return cmp.Or(C, 1), nil
}

func weightOf(weights []float64, m int) float64 {
	if weights == nil {
		return 1
	}
	return weights[m]
}

// weightedRows lists those of M rows that have a positive weight.
func weightedRows(M int, weights []float64) []int {
	if weights == nil {
		return mat.Indices(M)
	}
	return mat.Nonzero(weights)
}
