package mat

import (
	"sync"

	"example.com/lectern/internal/parallel"
)

// This file works through a tall matrix in panels that stay in the processor's cache.

// panelRows is how many rows are worked on at a time. It is no power of two,
// which would make the columns of a panel compete for one place in the cache.
const panelRows = 264

// overPanels cuts the rows of A into blocks, and reduces each to one matrix,
// concurrently. fold takes that matrix, at first n×n zeros, and the columns of
// the block's next panel, as rows. Neither the order of A's rows nor added rows
// of zeros may matter to it.
func overPanels(A View, fold func(result, columns *Dense)) []*Dense {
	n := A.Cols
	chunk := max(panelRows, 4*n) // blocks this tall keep the results smaller than A
	buffers := sync.Pool{New: func() any { return New(n, min(panelRows, A.Rows+3)) }}
	// The cost is understated, because each block has to repay its own result.
	return parallel.Map((A.Rows+chunk-1)/chunk, chunk*(A.source.cols+n*n/16), func(lo, hi int) *Dense {
		result, buffer := New(n, n), buffers.Get().(*Dense)
		defer buffers.Put(buffer)
		lo, hi = lo*chunk, min(hi*chunk, A.Rows)
		quarter := (hi - lo + 3) / 4 // a panel has rows from each: see streams.go
		for i := 0; i < quarter; i += panelRows / 4 {
			rows := 4 * min(panelRows/4, quarter-i)
			columns := FromSlice(n, rows, buffer.data[:n*rows])
			for k := 0; k < rows; k += 4 {
				A.fillFour(columns, k, lo+i+k/4, quarter, hi)
			}
			fold(result, columns)
		}
		return result
	})
}

// fillFour is [View.fillRow] for four rows, which start at first and lie gap
// apart. They go to the columns of B from col on. A row from end on is all zeros.
func (A *View) fillFour(B *Dense, col, first, gap, end int) {
	var rows [4]int
	var scales [4]float64
	for q := range rows {
		if i := first + q*gap; i < end {
			rows[q], scales[q] = i, A.scale(i)
		}
		for k, y := range A.beside {
			B.Set(len(A.columns)+k, col+q, scales[q]*y[rows[q]])
		}
	}
	x0 := A.source.Row(rows[0])
	x1, x2, x3 := A.source.Row(rows[1])[:len(x0)], A.source.Row(rows[2])[:len(x0)], A.source.Row(rows[3])[:len(x0)]
	s0, s1, s2, s3 := scales[0], scales[1], scales[2], scales[3]
	to, stride := B.data, B.cols
	for _, c := range A.columns {
		b, j := to[col:col+4:col+4], c.index
		b[0], b[1], b[2], b[3] = s0*(x0[j]-c.center), s1*(x1[j]-c.center), s2*(x2[j]-c.center), s3*(x3[j]-c.center)
		col += stride
	}
}

// addLowerDots adds the lower triangle of AAᵀ to C, from the given row on.
func addLowerDots(C, A *Dense, first int) {
	cost := A.rows * A.cols / 32 // understated: the panels of a narrow matrix already run in parallel
	parallel.Blocks(A.rows-first, cost, func(lo, hi int) {
		lo, hi = first+lo, first+hi
		addDots(C.Slice(lo, hi), A.Slice(lo, hi), A, lo)
	})
}
