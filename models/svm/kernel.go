package svm

import (
	"cmp"
	"math"
	"slices"

	"example.com/lectern/internal/valid"
	"example.com/lectern/mat"
)

// A Kernel is an inner product of mapped samples, K(x, z) = φ(x)ᵀφ(z).
// [KernelFunc] makes one of any such function.
type Kernel interface {
	// Fill sets row[m] to K(x, zₘ) for each row zₘ of Z. It is called concurrently.
	Fill(row, x []float64, Z *mat.Dense)
}

// KernelFunc is a kernel of one's own. It must be symmetric. Unless it is also
// positive semi-definite, the dual is not concave, and Fit finds a local optimum.
type KernelFunc func(x, z []float64) float64

// Fill calls the function for each row of Z.
func (k KernelFunc) Fill(row, x []float64, Z *mat.Dense) {
	for m, z := range Z.Rows() {
		row[m] = k(x, z)
	}
}

// Linear is the kernel of the map that changes nothing.
type Linear struct{}

// Fill sets row[m] to xᵀzₘ.
func (Linear) Fill(row, x []float64, Z *mat.Dense) {
	for m, z := range Z.Rows() {
		row[m] = mat.Dot(x, z)
	}
}

// Polynomial is the kernel of all products of up to Degree features.
type Polynomial struct {
	Degree int     // 0 means 3
	Gamma  float64 // 0 means [DefaultGamma]
	Coef0  float64 // the weight of the lower degrees; with 0 there are none
}

// Fill sets row[m] to the kernel of x and row m of Z, with γ = Gamma, c = Coef0
// and d = Degree ≥ 1 as they stand: Fit has settled the defaults.
//
//	K(x, z) = (γ xᵀz + c)ᵈ    (6.14)
//
//lectern:exercise polynomial-kernel eq=6.14 points=1
func (k Polynomial) Fill(row, x []float64, Z *mat.Dense) {
	for m, z := range Z.Rows() {
		row[m] = power(k.Gamma*mat.Dot(x, z)+k.Coef0, k.Degree)
	}
}

// power returns baseⁿ by repeated squaring, several times sooner than math.Pow.
func power(base float64, n int) float64 {
	result := 1.0
	for ; n > 0; n, base = n/2, base*base {
		if n%2 == 1 {
			result *= base
		}
	}
	return result
}

// RBF is the Gaussian kernel. Its similarity falls from 1 to 1/e at distance 1/√Gamma.
type RBF struct {
	Gamma float64 // 0 means [DefaultGamma]
}

// Fill sets row[m] to the similarity of x to the landmark in row m of Z, with
// γ = Gamma as it stands. An offset common to x and Z costs it no accuracy.
//
//	K(x, z) = exp(−γ‖x − z‖²)    (6.15)
//
//lectern:exercise rbf-kernel eq=6.15 points=1 core
func (k RBF) Fill(row, x []float64, Z *mat.Dense) {
	Z.FillSquaredDistances(row, x)
	for m, squared := range row {
		row[m] = math.Exp(-k.Gamma * squared)
	}
}

// QuadraticMap returns the φ of a sample with two features for which φ(x)ᵀφ(z) = (xᵀz)².
//
//	φ(x) = (x₁², √2 x₁x₂, x₂²)    (6.12)
func QuadraticMap(x []float64) []float64 {
	return []float64{x[0] * x[0], math.Sqrt2 * x[0] * x[1], x[1] * x[1]}
}

// DefaultGamma returns the γ that keeps a kernel the same when all of X changes
// its unit, or 1 if X is constant. The variance is of all entries together, as
// in scikit-learn. Rows count by their weights, which may be nil.
//
//	γ = 1 / (N · Var X)    (6.16)
func DefaultGamma(X *mat.Dense, weights []float64) float64 {
	N, origin := float64(X.NumCols()), X.At(0, 0)
	average := func(f func(x []float64) float64) float64 {
		sum, total := 0.0, 0.0
		for m, x := range X.Rows() {
			sum += weightOf(weights, m) * f(x)
			total += weightOf(weights, m)
		}
		return sum / total
	}
	mean := origin + average(func(x []float64) float64 { return mat.Mean(x) - origin })
	means := slices.Repeat([]float64{mean}, X.NumCols())
	variance := average(func(x []float64) float64 { return mat.SquaredDistance(x, means) / N })
	if variance == 0 {
		return 1
	}
	return 1 / (N * variance)
}

// settle checks a kernel's settings, and fills in its defaults from the training rows.
func settle(kernel Kernel, X *mat.Dense, weights []float64) (Kernel, error) {
	var err error
	switch k := kernel.(type) {
	case nil:
		return settle(RBF{}, X, weights)
	case *RBF:
		return settle(*cmp.Or(k, new(RBF)), X, weights)
	case *Polynomial:
		return settle(*cmp.Or(k, new(Polynomial)), X, weights)
	case *Linear:
		return Linear{}, nil
	case RBF:
		k.Gamma, err = settleGamma(k.Gamma, X, weights)
		return k, err
	case Polynomial:
		if !mat.IsFinite(k.Coef0) {
			return nil, valid.SettingError("Coef0", k.Coef0, "a finite number")
		}
		k.Degree = cmp.Or(k.Degree, 3)
		k.Gamma, err = settleGamma(k.Gamma, X, weights)
		return k, cmp.Or(err, valid.AtLeast("Degree", k.Degree, 1))
	case KernelFunc:
		if k == nil {
			return nil, valid.SettingError("Kernel", "a nil KernelFunc", "a function")
		}
	}
	return kernel, nil
}

func settleGamma(gamma float64, X *mat.Dense, weights []float64) (float64, error) {
	if gamma != 0 {
		return gamma, valid.Positive("Gamma", gamma)
	}
	if gamma = DefaultGamma(X, weights); gamma == 0 || !mat.IsFinite(gamma) {
		return 0, valid.DataError("the variance of X is out of range, so Gamma has no default; rescale the data")
	}
	return gamma, nil
}
