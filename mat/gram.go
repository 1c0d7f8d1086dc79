package mat

// Gram returns AᵀA.
func (A View) Gram() *Dense { return A.growGram(New(0, 0)) }

// Products returns AᵀA and Aᵀy in one pass: both are parts of [A y]ᵀ[A y].
func (A View) Products(y []float64) (AtA *Dense, Aty []float64) { return A.GrowProducts(New(0, 0), y) }

// GrowProducts is [View.Products], given the top left corner of AᵀA, which it
// need not work out again.
func (A View) GrowProducts(corner *Dense, y []float64) (AtA *Dense, Aty []float64) {
	G := A.Beside(y).growGram(corner)
	return G.Slice(0, A.Cols).SelectCols(Indices(A.Cols)), G.Row(A.Cols)[:A.Cols]
}

// growGram returns AᵀA, given its top left corner: the Gram matrix of A's first columns.
func (A View) growGram(corner *Dense) *Dense {
	mustFit(corner.rows == corner.cols && corner.cols <= A.Cols, "Gram matrix", A.shape(), corner.rows, corner.cols)
	parts := overPanels(A, func(G, columns *Dense) { addLowerDots(G, columns, corner.rows) })
	G := parts[0]
	for _, part := range parts[1:] {
		AddScaled(G.data, 1, part.data)
	}
	for i, row := range corner.Rows() {
		copy(G.Row(i), row)
	}
	return mirrorRows(G, corner.rows)
}

// RowGram returns AAᵀ: the dot product of each pair of rows.
func (A View) RowGram() *Dense {
	chunk := max(panelRows, 4*A.Rows) // blocks this wide keep the results smaller than A
	sum := sumOverBlocks((A.Cols+chunk-1)/chunk, chunk*A.Rows*A.Rows/16, func(lo, hi int) []float64 {
		G, buffer := New(A.Rows, A.Rows), make([]float64, A.Rows*min(panelRows, A.Cols))
		for first, end := lo*chunk, min(hi*chunk, A.Cols); first < end; first += panelRows {
			part := A.sliceCols(first, min(first+panelRows, end))
			panel := FromSlice(A.Rows, part.Cols, buffer[:A.Rows*part.Cols])
			for i, row := range panel.Rows() {
				part.fillRow(row, i)
			}
			addLowerDots(G, panel, 0)
		}
		return G.data
	})
	return mirrorRows(FromSlice(A.Rows, A.Rows, sum), 0)
}

// mirrorRows copies the rows of G's lower triangle, from the given one on, to the upper. It returns G.
func mirrorRows(G *Dense, first int) *Dense {
	for i := first; i < G.rows; i++ {
		for j, v := range G.Row(i)[:i] {
			G.Set(j, i, v)
		}
	}
	return G
}
