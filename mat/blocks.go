package mat

// This file arranges the products of matrices for the processor, in tiles that
// stay in its registers.

// transposeInto writes Aᵀ into the columns of B from the given one on.
func transposeInto(B *Dense, col int, A *Dense) {
	i := 0
	for ; i+4 <= A.rows; i += 4 { // four rows at once, so that writes share a cache line
		a0 := A.Row(i)
		a1, a2, a3 := A.Row(i + 1)[:len(a0)], A.Row(i + 2)[:len(a0)], A.Row(i + 3)[:len(a0)]
		for j := range a0 {
			b := (*[4]float64)(B.data[j*B.cols+col+i:])
			b[0], b[1], b[2], b[3] = a0[j], a1[j], a2[j], a3[j]
		}
	}
	for ; i < A.rows; i++ {
		for j, v := range A.Row(i) {
			B.Set(j, col+i, v)
		}
	}
}

// addDots adds ABᵀ to C, but may skip the columns of row i beyond i + reach.
func addDots(C, A, B *Dense, reach int) {
	for i := 0; i < A.rows; i += 2 {
		end := min(i+2+reach, B.rows)
		if i+1 < A.rows {
			addDotsOfTwo(C.Row(i)[:end], C.Row(i + 1)[:end], A.Row(i), A.Row(i+1), B.data)
			continue
		}
		for j := range end {
			C.Row(i)[j] += Dot(A.Row(i), B.Row(j))
		}
	}
}

// addDotsOfTwo adds to c0 and c1 the dot products of a0 and a1 with the rows that
// lie end to end in b. A tile of six products takes the reading of five vectors.
func addDotsOfTwo(c0, c1, a0, a1, b []float64) {
	n, j := len(a0), 0
	for ; j+3 <= len(c0); j += 3 {
		s00, s01, s02, s10, s11, s12 := twoByThree(a0, a1, b[j*n:])
		c0[j], c0[j+1], c0[j+2] = c0[j]+s00, c0[j+1]+s01, c0[j+2]+s02
		c1[j], c1[j+1], c1[j+2] = c1[j]+s10, c1[j+1]+s11, c1[j+2]+s12
	}
	if j < len(c0) { // one or two rows are left; if one, both columns of the tile write the same sum
		last := len(c0) - 1
		s00, s01, s10, s11 := twoByTwo(a0, a1, b[j*n:], b[last*n:])
		c0[j], c0[last] = c0[j]+s00, c0[last]+s01
		c1[j], c1[last] = c1[j]+s10, c1[last]+s11
	}
}

func twoByThree(a0, a1, b []float64) (s00, s01, s02, s10, s11, s12 float64) {
	n := len(a0)
	a1, b0, b1, b2 := a1[:n], b[:n], b[n:][:n], b[2*n:][:n]
	for k := 0; k < n-1; k += 2 { // two terms a turn is a tenth faster than one
		s00, s10 = s00+a0[k]*b0[k], s10+a1[k]*b0[k]
		s01, s11 = s01+a0[k]*b1[k], s11+a1[k]*b1[k]
		s02, s12 = s02+a0[k]*b2[k], s12+a1[k]*b2[k]
		s00, s10 = s00+a0[k+1]*b0[k+1], s10+a1[k+1]*b0[k+1]
		s01, s11 = s01+a0[k+1]*b1[k+1], s11+a1[k+1]*b1[k+1]
		s02, s12 = s02+a0[k+1]*b2[k+1], s12+a1[k+1]*b2[k+1]
	}
	if k := n - 1; n%2 == 1 {
		s00, s10 = s00+a0[k]*b0[k], s10+a1[k]*b0[k]
		s01, s11 = s01+a0[k]*b1[k], s11+a1[k]*b1[k]
		s02, s12 = s02+a0[k]*b2[k], s12+a1[k]*b2[k]
	}
	return s00, s01, s02, s10, s11, s12
}

func twoByTwo(a0, a1, b0, b1 []float64) (s00, s01, s10, s11 float64) {
	a1, b0, b1 = a1[:len(a0)], b0[:len(a0)], b1[:len(a0)]
	for k, x0 := range a0 {
		s00, s10 = s00+x0*b0[k], s10+a1[k]*b0[k]
		s01, s11 = s01+x0*b1[k], s11+a1[k]*b1[k]
	}
	return s00, s01, s10, s11
}

// addOuterProducts adds AᵀB to C: four products for each entry written.
func addOuterProducts(C, A, B *Dense) {
	i := 0
	for ; i+4 <= A.rows; i += 4 {
		a0, a1, a2, a3 := fourRows(A.data[i*A.cols:], A.cols, A.cols)
		for k := range a0 {
			addFour(C.Row(k), B.data[i*B.cols:], B.cols, a0[k], a1[k], a2[k], a3[k])
		}
	}
	for ; i < A.rows; i++ {
		for k, a := range A.Row(i) {
			AddScaled(C.Row(k), a, B.Row(i))
		}
	}
}
