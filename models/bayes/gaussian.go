package bayes

import (
	"cmp"
	"math"
	"slices"

	"example.com/lectern/internal/valid"
	"example.com/lectern/mat"
)

// Gaussian is naive Bayes for measurements: within a class, each attribute is
// normal. Its answers do not depend on the units or the offset of a column.
type Gaussian struct {
	// VarSmoothing is the share of a column's overall variance that is added to its
	// variance in each class, so that none is 0. The default is 1e-9.
	VarSmoothing float64
	// SharedVariance gives all classes the same variances, their average weighted
	// by the priors. The boundaries are then straight, as in logistic regression.
	SharedVariance bool
}

// GaussianModel is a fitted [Gaussian]. A column that was constant in training
// has variance 0, and is left out of the product.
type GaussianModel struct {
	Priors    []float64  // P(k)
	Means     *mat.Dense // a row for each class, a column for each attribute
	Variances *mat.Dense // laid out as Means, smoothing included
	classifier
}

// Fit measures each attribute's mean and variance in each class.
func (g Gaussian) Fit(X *mat.Dense, y []int) (*GaussianModel, error) {
	return g.FitWeighted(X, y, nil)
}

// FitWeighted is Fit with row m counted w[m] times.
func (g Gaussian) FitWeighted(X *mat.Dense, y []int, w []float64) (*GaussianModel, error) {
	w, priors, err := prepare(X, y, w)
	if err := cmp.Or(err, valid.AtLeast("VarSmoothing", g.VarSmoothing, 0)); err != nil {
		return nil, err
	}
	means, variances := classMoments(X, y, w, len(priors))
	within, between := splitVariance(means, variances, priors)
	floor := mat.Times(cmp.Or(g.VarSmoothing, 1e-9), mat.Plus(within, between))
	if i := slices.IndexFunc(floor, func(v float64) bool { return !mat.IsFinite(v) }); i >= 0 {
		return nil, valid.DataError("X: the variance of column %d overflows", i)
	}
	for _, variance := range variances.Rows() {
		if g.SharedVariance {
			copy(variance, within)
		}
		mat.AddScaled(variance, 1, floor)
	}
	h := &GaussianModel{Priors: priors, Means: means, Variances: variances}
	onlyPriors := func([]float64) []float64 { return logs(priors) } // for an x whose square overflows
	h.classifier = classifier{X.NumCols(), h.normalJoint(), onlyPriors}
	return h, nil
}

// LogDensity returns the function that gives the log density at x of independent
// normal attributes with means μᵢ and variances σᵢ². Attributes of variance 0 are
// left out of the sum.
//
//	ln p(x) = −½ Σᵢ [ ln(2πσᵢ²) + (xᵢ − μᵢ)²/σᵢ² ]    (5.11)
//
//lectern:exercise gaussian-log-density eq=5.11 points=2
func LogDensity(mean, variance []float64) func(x []float64) float64 {
	// What does not depend on x is computed once.
	constant, perSigma := 0.0, make([]float64, len(variance))
	for i, v := range variance {
		if v > 0 {
			constant += math.Log(2 * math.Pi * v)
			perSigma[i] = 1 / math.Sqrt(v)
		}
	}
	return func(x []float64) float64 {
		squares := 0.0
		for i, mu := range mean {
			z := (x[i] - mu) * perSigma[i]
			squares += z * z
		}
		return -(constant + squares) / 2
	}
}

func (h *GaussianModel) normalJoint() jointFunc {
	logPriors, densities := logs(h.Priors), make([]func([]float64) float64, len(h.Priors))
	for k := range densities {
		densities[k] = LogDensity(h.Means.Row(k), h.Variances.Row(k))
	}
	return func(x []float64) []float64 {
		joint := make([]float64, len(densities))
		for k, logDensity := range densities {
			joint[k] = logPriors[k] + logDensity(x)
		}
		return joint
	}
}
