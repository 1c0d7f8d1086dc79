package mat

// FillSquaredDistances sets squares[i] to ‖aᵢ − x‖² for each row aᵢ of A.
func (A *Dense) FillSquaredDistances(squares, x []float64) {
	mustFit(A.cols == len(x), "difference", A, 1, len(x))
	squares = squares[:A.rows]
	i, n := 0, len(x)
	for ; i+4 <= len(squares); i += 4 { // four rows at once, so that no addition waits for the last
		squares[i], squares[i+1], squares[i+2], squares[i+3] = fourDistances(x, A.data[i*n:], n)
	}
	for ; i < len(squares); i++ { // summed in the same order, so that equal rows give equal squares
		squares[i], _, _, _ = fourDistances(x, A.data[i*n:], 0)
	}
}

// fourDistances measures from x to four rows that start stride apart.
func fourDistances(x, rows []float64, stride int) (s0, s1, s2, s3 float64) {
	a0, a1, a2, a3 := fourRows(rows, len(x), stride)
	for j, v := range x {
		d0, d1, d2, d3 := a0[j]-v, a1[j]-v, a2[j]-v, a3[j]-v
		s0 += d0 * d0
		s1 += d1 * d1
		s2 += d2 * d2
		s3 += d3 * d3
	}
	return s0, s1, s2, s3
}
