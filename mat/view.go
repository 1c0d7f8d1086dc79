package mat

import (
	"slices"

	"example.com/lectern/internal/parallel"
)

// A View is a matrix that is never stored: its entries are made from another's
// when they are needed. It spares a large data set the copy that centring it would take.
type View struct {
	Rows, Cols int

	source  *Dense
	columns []viewColumn
	scales  []float64   // a factor for each row; nil for 1
	beside  [][]float64 // more columns, as they are
}

// A viewColumn is a column of the source, less a constant.
type viewColumn struct {
	index  int
	center float64
}

// View returns A as a view.
func (A *Dense) View() View { return A.Centered(make([]float64, A.cols)) }

// Centered returns the view of A with center subtracted from every row.
func (A *Dense) Centered(center []float64) View {
	mustFit(A.cols == len(center), "difference", A, 1, len(center))
	return A.CenteredCols(Indices(A.cols), center)
}

// CenteredCols returns the listed columns of A.Centered(center), in the order given.
func (A *Dense) CenteredCols(cols []int, center []float64) View {
	columns := make([]viewColumn, len(cols))
	for k, j := range cols {
		columns[k] = viewColumn{j, center[j]}
	}
	return View{Rows: A.rows, Cols: len(cols), source: A, columns: columns}
}

// Beside returns [A y]: the view with y as one more column.
func (A View) Beside(y []float64) View {
	mustFit(A.Rows == len(y), "joining", A.shape(), len(y), 1)
	A.Cols, A.beside = A.Cols+1, append(slices.Clip(A.beside), y)
	return A
}

// Dense returns the matrix, stored.
func (A View) Dense() *Dense {
	B := New(A.Rows, A.Cols)
	parallel.Blocks(A.Rows, A.Cols, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			A.fillRow(B.Row(i), i)
		}
	})
	return B
}

// TMulVec returns Aᵀy.
func (A View) TMulVec(y []float64) []float64 {
	mustFit(A.Rows == len(y), "transposed product", A.shape(), len(y), 1)
	return sumOverBlocks(A.Rows, A.Cols, func(lo, hi int) []float64 {
		sum, row := make([]float64, A.Cols), make([]float64, A.Cols)
		for i := lo; i < hi; i++ {
			A.fillRow(row, i)
			AddScaled(sum, y[i], row)
		}
		return sum
	})
}

// Gram returns AᵀA.
func (A View) Gram() *Dense { return A.growGram(New(0, 0)) }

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

// sliceCols returns columns lo to hi−1.
func (A View) sliceCols(lo, hi int) View {
	n := len(A.columns)
	A.Cols, A.columns, A.beside = hi-lo, A.columns[min(lo, n):min(hi, n)], A.beside[max(lo, n)-n:max(hi, n)-n]
	return A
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

// Products returns AᵀA and Aᵀy in one pass: both are parts of [A y]ᵀ[A y].
func (A View) Products(y []float64) (AtA *Dense, Aty []float64) { return A.GrowProducts(New(0, 0), y) }

// GrowProducts is [View.Products], given the top left corner of AᵀA, which it
// need not work out again.
func (A View) GrowProducts(corner *Dense, y []float64) (AtA *Dense, Aty []float64) {
	G := A.Beside(y).growGram(corner)
	return G.Slice(0, A.Cols).SelectCols(Indices(A.Cols)), G.Row(A.Cols)[:A.Cols]
}

// fillRow writes row i.
func (A *View) fillRow(row []float64, i int) {
	x, scale := A.source.Row(i), A.scale(i)
	for k, c := range A.columns {
		row[k] = scale * (x[c.index] - c.center)
	}
	for k, y := range A.beside {
		row[len(A.columns)+k] = scale * y[i]
	}
}

func (A *View) scale(i int) float64 {
	if A.scales == nil {
		return 1
	}
	return A.scales[i]
}

func (A View) shape() *Dense { return &Dense{rows: A.Rows, cols: A.Cols} }
