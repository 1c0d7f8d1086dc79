package mat

import "example.com/lectern/internal/parallel"

// This file has the passes that read each entry of a matrix once. They take four
// rows at a time, so that no addition waits for the last. The four come from the
// four quarters of the matrix: memory supplies long, steady streams nearly twice
// as fast as it does neighbouring rows.

// sumOverBlocks adds up the vectors that part returns for blocks of rows, in order.
func sumOverBlocks(rows, cost int, part func(lo, hi int) []float64) []float64 {
	parts := parallel.Map(rows, cost, part)
	for _, p := range parts[1:] {
		AddScaled(parts[0], 1, p)
	}
	return parts[0]
}

// dotRows sets y to Ax. If x is short, it takes the first columns of A.
func dotRows(y []float64, A *Dense, x []float64) {
	n, q := A.cols, len(y)/4
	for i := range q {
		y[i], y[q+i], y[2*q+i], y[3*q+i] = fourDots(x, A.data[i*n:], q*n)
	}
	for i := 4 * q; i < len(y); i++ { // summed in the same order, so that equal rows give equal products
		y[i], _, _, _ = fourDots(x, A.data[i*n:], 0)
	}
}

// fourDots returns the dot products of x with four rows that start stride apart.
func fourDots(x, rows []float64, stride int) (s0, s1, s2, s3 float64) {
	a0, a1, a2, a3 := fourRows(rows, len(x), stride)
	for j, v := range x {
		s0, s1, s2, s3 = s0+a0[j]*v, s1+a1[j]*v, s2+a2[j]*v, s3+a3[j]*v
	}
	return s0, s1, s2, s3
}

// fourRows returns the first rows of length n that start stride apart in data.
func fourRows(data []float64, n, stride int) (a, b, c, d []float64) {
	return data[:n], data[stride:][:n], data[2*stride:][:n], data[3*stride:][:n]
}

// addRows adds Aᵀy to sum: four products for each entry written.
func addRows(sum []float64, A *Dense, y []float64) {
	n, q := len(sum), A.rows/4
	for i := range q {
		addFour(sum, A.data[i*n:], q*n, y[i], y[q+i], y[2*q+i], y[3*q+i])
	}
	for i := 4 * q; i < A.rows; i++ {
		AddScaled(sum, y[i], A.Row(i))
	}
}

// addFour adds to sum the given multiples of four rows that start stride apart.
func addFour(sum, rows []float64, stride int, ya, yb, yc, yd float64) {
	a, b, c, d := fourRows(rows, len(sum), stride)
	for j := range sum {
		sum[j] += (ya*a[j] + yb*b[j]) + (yc*c[j] + yd*d[j])
	}
}

// addOffsets adds each row of A, less origin, to sum.
func addOffsets(sum []float64, A *Dense, origin []float64) {
	n, q := len(origin), A.rows/4
	sum = sum[:n]
	for i := range q {
		a, b, c, d := fourRows(A.data[i*n:], n, q*n)
		for j, o := range origin {
			sum[j] += ((a[j] - o) + (b[j] - o)) + ((c[j] - o) + (d[j] - o))
		}
	}
	for i := 4 * q; i < A.rows; i++ {
		AddScaled(sum, 1, Minus(A.Row(i), origin))
	}
}
