package linear_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"example.com/lectern/data"
	"example.com/lectern/internal/check"
	"example.com/lectern/mat"
	"example.com/lectern/models"
	"example.com/lectern/models/linear"
	"example.com/lectern/optim"
)

func TestElasticNetCost(t *testing.T) {
	ex := check.Exercise(t, "1.14")
	ex.Part("with no penalty, errors of e cost ½e²", func(c *check.C) {
		for _, m := range []int{1, 3, 10} {
			y, w, e := c.Vector(m), c.Vector(2), c.Uniform(2, 5)
			predicted := mat.MinusScalar(y, e)
			c.Given("y", y, "predicted", predicted, "w", w, "α", 0, "r", 0.5)
			c.Near("cost", linear.ElasticNetCost(y, predicted, w, 0, 0.5), e*e/2, 1e-12)
		}
	})
	ex.Part("w = (3, −4) costs 7α at r = 1, 12.5α at r = 0, and their mix in between", func(c *check.C) {
		for _, r := range []float64{1, 0, c.Uniform(0.1, 0.4)} {
			y, w, alpha := c.Vector(3), []float64{3, -4}, c.Uniform(2, 5)
			c.Given("y", y, "predicted", y, "w", w, "α", alpha, "r", r)
			c.Near("cost", linear.ElasticNetCost(y, y, w, alpha, r), alpha*(12.5-5.5*r), 1e-12)
		}
	})
}

func TestLassoOnOrthonormalColumnsIsSoftThresholding(t *testing.T) {
	c := check.New(t)
	const M, alpha = 60, 0.01
	Q, _, err := mat.QR(c.Matrix(M, 40))
	c.NoError(err)
	y := c.Vector(M)
	want := Q.TMulVec(y)
	for j, z := range want {
		want[j] = optim.SoftThreshold(z, M*alpha)
	}
	c.Near("weights", fit(c, linear.Lasso{Alpha: alpha, NoIntercept: true}, Q, y).Weights, want, 1e-12)
}

func TestLassoMeetsItsKKTConditions(t *testing.T) {
	c := check.New(t)
	tall, y := noisyPlane(c, 80, 12)
	wide, _ := noisyPlane(c, 80, 300)
	powers, err := data.Polynomial{Degree: 4}.Fit(tall.SelectCols([]int{0, 1}))
	c.NoError(err)
	unscaled := data.ApplyAll(powers, tall.SelectCols([]int{0, 1}).MinusRow([]float64{-10, -10}))
	for _, X := range []*mat.Dense{tall, wide, unscaled, tall.SelectCols([]int{0, 1, 1, 2, 0})} {
		for _, alpha := range []float64{1, 0.03, 0.001} {
			c.Given("features", X.NumCols(), "α", alpha)
			h := fit(c, linear.Lasso{Alpha: alpha}, X, y)
			errors := mat.Minus(models.PredictAll(h, X), y)
			c.Near("mean error", mat.Mean(errors), 0, 1e-9)
			for j, column := range X.MinusRow(X.ColMeans()).T().Rows() {
				slope := mat.Dot(column, errors) / 80
				miss := math.Abs(slope) - alpha
				if h.Weights[j] != 0 {
					miss = math.Abs(slope + math.Copysign(alpha, h.Weights[j]))
				}
				c.AtMost("violation", miss, 1e-9*mat.Norm(column))
			}
		}
	}
}

func TestWorkingSetsChangeNoAnswer(t *testing.T) {
	c := check.New(t)
	for _, strong := range []int{3, 40} {
		X, y := noisyPlane(c, 5000, 45)
		w := make([]float64, 45)
		copy(w, c.Vector(strong))
		y = mat.PlusScaled(X.MulVec(w), 0.01, y)
		X = X.MinusRow(mat.Times(1e6, c.Vector(45)))
		net := linear.ElasticNet{Alpha: 0.02, L1Ratio: 0.9}
		whole := net.Quadratic(X, y)
		want, err := optim.CoordinateDescent{}.Minimize(whole, make([]float64, 45))
		c.NoError(err)
		c.Near("weights", fit(c, net, X, y).Weights, want.Theta, 1e-8)
	}
}

func TestAMisleadingSampleChangesNoAnswer(t *testing.T) {
	c := check.New(t)
	X, y := c.Matrix(4800, 40), c.Vector(4800)
	for m, x := range X.Rows() {
		if m%16 == 0 { // the rows that the solver samples lack the features that matter, and follow others
			clear(x[:5])
			y[m] += 3 * x[39]
		}
		y[m] += mat.Sum(x[:5])
	}
	net := linear.ElasticNet{Alpha: 0.03, L1Ratio: 1}
	want, err := optim.CoordinateDescent{}.Minimize(net.Quadratic(X, y), make([]float64, 40))
	c.NoError(err)
	c.Near("weights", fit(c, net, X, y).Weights, want.Theta, 1e-8)
}

func TestPathStartsEmptyAndMatchesSingleFits(t *testing.T) {
	c := check.New(t)
	X, y := noisyPlane(c, 40, 120)
	net := linear.ElasticNet{L1Ratio: 0.7}
	top, err := net.AlphaMax(X, y)
	c.NoError(err)
	alphas := mat.Times(top, []float64{1.000001, 0.999, 0.3, 0.01})
	path, err := net.Path(X, y, alphas)
	c.NoError(err)
	c.Equal("weights above the top", mat.MaxAbs(path[0].Weights), 0.0)
	c.True("a weight enters just below it", mat.MaxAbs(path[1].Weights) > 0, path[1].Weights)
	for k, h := range path {
		net.Alpha = alphas[k]
		c.Near("model", theta(h), theta(fit(c, net, X, y)), 1e-7)
	}
	_, err = linear.ElasticNet{}.AlphaMax(X, y)
	c.ErrorIs(err, models.ErrBadSetting)
}

func TestSweepsAreReportedAndCanBeStopped(t *testing.T) {
	c := check.New(t)
	for _, features := range []int{3, 150} {
		X, y := noisyPlane(c, 50, features)
		var costs []float64
		lasso := linear.Lasso{Alpha: 0.05}
		lasso.OnStep = func(s linear.Step) error {
			c.Equal("iteration", s.Iteration, len(costs))
			c.Near("cost", s.Cost, lasso.Cost(s.Model, X, y), 1e-11)
			costs = append(costs, s.Cost)
			return nil
		}
		h := fit(c, lasso, X, y)
		c.Near("last cost", lasso.Cost(h, X, y), slices.Min(costs), 1e-11)

		enough := errors.New("enough")
		_, err := linear.Lasso{OnStep: func(linear.Step) error { return enough }}.Fit(X, y)
		c.ErrorIs(err, enough)
		h, err = linear.Lasso{Alpha: 0.05, MaxIter: 1}.Fit(X, y)
		c.ErrorIs(err, models.ErrNotConverged)
		c.Near("cost of the last model", lasso.Cost(h, X, y), costs[1], 1e-11)
	}
}
