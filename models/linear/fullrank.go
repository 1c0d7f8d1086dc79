package linear

import "example.com/lectern/mat"

// farFromSingular returns X⁺y for a large X whose columns, or rows, are clearly
// independent. X⁺ is then (XᵀX)⁻¹Xᵀ, or Xᵀ(XXᵀ)⁻¹, which takes far less work than
// the SVD and loses few digits.
func (c centered) farFromSingular(intercept bool) (w []float64, ok bool) {
	const large = 1 << 20
	M, N := float64(c.X.Rows), float64(c.X.Cols)
	if M*N*min(M, N) < large {
		return nil, false
	}
	if M > N {
		XtX, Xty := c.X.Products(c.y)
		return solveMild(XtX, Xty, func(j int) float64 { return M * c.xMean[j] * c.xMean[j] })
	}
	XXt, offset := c.X.RowGram(), mat.Dot(c.xMean, c.xMean)
	if intercept { // centered rows add up to 0; a constant in every entry mends that, and changes no w
		XXt = mat.FromSlice(c.X.Rows, c.X.Rows, mat.MinusScalar(XXt.Data(), -mat.MaxAbs(XXt.Data())/M))
	}
	a, ok := solveMild(XXt, c.y, func(int) float64 { return offset })
	if !ok {
		return nil, false
	}
	return c.X.TMulVec(a), true
}

// solveMild is [mat.Solve] with a stricter limit on the inflation. removed(j) is
// what centering took from Aⱼⱼ: an entry far below that may be rounding error.
func solveMild(A *mat.Dense, b []float64, removed func(j int) float64) (x []float64, ok bool) {
	const mildInflation, nearUnderflow = 1e3, 0x1p-900
	factor, err := mat.Cholesky(A)
	if err != nil {
		return nil, false
	}
	for j, inverse := range factor.InverseDiagonal() {
		if !(inverse*max(A.At(j, j), mat.Epsilon*removed(j), nearUnderflow) <= mildInflation) {
			return nil, false
		}
	}
	return factor.Solve(b), true
}
