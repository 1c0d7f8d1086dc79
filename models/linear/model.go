package linear

import (
	"example.com/lectern/internal/valid"
	"example.com/lectern/mat"
)

// A Model is a fitted line, plane or hyperplane.
type Model struct {
	Intercept float64   // b
	Weights   []float64 // w
}

// Predict returns the weighted sum of the features, plus the intercept.
//
//	ŷ = b + wᵀx    (1.1)
func (h *Model) Predict(x []float64) float64 { return h.Intercept + mat.Dot(h.Weights, x) }

// predictAll returns ŷ = b + Xw.
func (h *Model) predictAll(X *mat.Dense) []float64 {
	return mat.MinusScalar(X.MulVec(h.Weights), -h.Intercept)
}

// A Step is the state of an iterative fit. Iteration 0 is the start.
type Step struct {
	Iteration int
	Model     *Model
	Cost      float64 // as the configuration's Cost method gives it
}

// centered is a training set with its means taken out. That removes the
// intercept from the problem: whatever w is, the best b follows from it.
type centered struct {
	X     mat.View
	y     []float64
	xMean []float64
	yMean float64
}

// center takes out the means, or zeros if there is to be no intercept.
func center(X *mat.Dense, y []float64, intercept bool) centered {
	xMean, yMean := make([]float64, X.NumCols()), 0.0
	if intercept {
		xMean, yMean = X.ColMeans(), mat.Mean(y)
	}
	return centered{X.Centered(xMean), mat.MinusScalar(y, yMean), xMean, yMean}
}

// checkFinite is [valid.Matrix] for the X that was centred. A NaN or an infinity
// spreads to its column's mean, so finite means save a pass over the rows.
func (c centered) checkFinite(X *mat.Dense) error {
	if size := mat.MaxAbs(c.xMean); size > 0 && mat.IsFinite(size) {
		return nil
	}
	return valid.Matrix(X)
}

// model returns the plane with weights w through the mean of the data.
//
//	b = ȳ − wᵀx̄    (1.9)
func (c centered) model(w []float64) *Model {
	return &Model{c.yMean - mat.Dot(w, c.xMean), w}
}

// inRange passes h on, unless the data's magnitudes made it overflow.
func inRange(h *Model) (*Model, error) {
	if !mat.IsFinite(h.Intercept) || !mat.IsFinite(mat.MaxAbs(h.Weights)) {
		return nil, valid.DataError("the coefficients overflow; rescale the features or the target")
	}
	return h, nil
}
