package mat

import (
	"fmt"
	"iter"
	"slices"
)

// Dense is a matrix stored row by row.
type Dense struct {
	rows, cols int
	data       []float64
}

// New returns a matrix of zeros.
func New(rows, cols int) *Dense {
	return FromSlice(rows, cols, make([]float64, rows*cols))
}

// FromSlice returns the matrix whose rows lie end to end in data, without a copy.
func FromSlice(rows, cols int, data []float64) *Dense {
	if rows < 0 || cols < 0 || len(data) != rows*cols {
		panic(fmt.Sprintf("mat: %d numbers do not make a %d×%d matrix", len(data), rows, cols))
	}
	return &Dense{rows, cols, data}
}

// FromRows returns a matrix that holds a copy of the rows.
func FromRows(rows [][]float64) *Dense {
	if len(rows) == 0 {
		return New(0, 0)
	}
	for _, row := range rows {
		sameLength(rows[0], row)
	}
	return FromSlice(len(rows), len(rows[0]), slices.Concat(rows...))
}

// Column returns a matrix whose one column is a copy of x.
func Column(x ...float64) *Dense { return FromSlice(len(x), 1, slices.Clone(x)) }

// Identity returns the n×n matrix I.
func Identity(n int) *Dense { return New(n, n).PlusDiag(1) }

// Diag returns the square matrix with d on its diagonal.
func Diag(d []float64) *Dense {
	D := New(len(d), len(d))
	for i, v := range d {
		D.Set(i, i, v)
	}
	return D
}

// Dims returns the numbers of rows and of columns.
func (A *Dense) Dims() (rows, cols int) { return A.rows, A.cols }

// NumRows returns the number of rows.
func (A *Dense) NumRows() int { return A.rows }

// NumCols returns the number of columns.
func (A *Dense) NumCols() int { return A.cols }

// At returns the entry in row i and column j.
func (A *Dense) At(i, j int) float64 { return A.Row(i)[j] }

// Set changes the entry in row i and column j.
func (A *Dense) Set(i, j int, v float64) { A.Row(i)[j] = v }

// Row returns row i. It shares memory with A.
func (A *Dense) Row(i int) []float64 {
	end := (i + 1) * A.cols
	return A.data[i*A.cols : end : end]
}

// Rows yields each row with its index. The rows share memory with A.
func (A *Dense) Rows() iter.Seq2[int, []float64] {
	return func(yield func(int, []float64) bool) {
		for i := range A.rows {
			if !yield(i, A.Row(i)) {
				return
			}
		}
	}
}

// Slice returns rows lo to hi−1. It shares memory with A.
func (A *Dense) Slice(lo, hi int) *Dense {
	return &Dense{hi - lo, A.cols, A.data[lo*A.cols : hi*A.cols : hi*A.cols]}
}

// Data returns the rows end to end. It shares memory with A.
func (A *Dense) Data() []float64 { return A.data }

// Col returns a copy of column j.
func (A *Dense) Col(j int) []float64 {
	col := make([]float64, A.rows)
	for i, row := range A.Rows() {
		col[i] = row[j]
	}
	return col
}

// Clone returns a copy of A.
func (A *Dense) Clone() *Dense { return &Dense{A.rows, A.cols, slices.Clone(A.data)} }

// SelectRows returns a copy of the listed rows, in the order given.
func (A *Dense) SelectRows(rows []int) *Dense {
	B := New(len(rows), A.cols)
	for k, i := range rows {
		copy(B.Row(k), A.Row(i))
	}
	return B
}

// SelectCols returns a copy of the listed columns, in the order given.
func (A *Dense) SelectCols(cols []int) *Dense { return A.Submatrix(Indices(A.rows), cols) }

// Submatrix returns a copy of the entries in the listed rows and columns, in the order given.
func (A *Dense) Submatrix(rows, cols []int) *Dense {
	B := New(len(rows), len(cols))
	for k, i := range rows {
		from, to := A.Row(i), B.Row(k)[:len(cols)]
		for l, j := range cols {
			to[l] = from[j]
		}
	}
	return B
}

// WithOnes returns [1 A]: a column of ones, which carries an intercept, then A.
func (A *Dense) WithOnes() *Dense {
	B := New(A.rows, A.cols+1)
	for i, row := range B.Rows() {
		row[0] = 1
		copy(row[1:], A.Row(i))
	}
	return B
}

// String writes A as a list of rows: [[1 2] [3 4]].
func (A *Dense) String() string {
	rows := make([][]float64, A.rows)
	for i, row := range A.Rows() {
		rows[i] = row
	}
	return fmt.Sprint(rows)
}

// mustFit panics, with both shapes, unless they fit the operation.
func mustFit(fits bool, operation string, A *Dense, rows, cols int) {
	if !fits {
		panic(fmt.Sprintf("mat: %s of shapes %d×%d and %d×%d", operation, A.rows, A.cols, rows, cols))
	}
}
