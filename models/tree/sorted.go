package tree

import (
	"math/bits"
	"slices"
	"sync"

	"example.com/lectern/internal/parallel"
	"example.com/lectern/internal/valid"
	"example.com/lectern/mat"
)

// Sorted is a matrix with each column's order worked out. Any number of trees
// can grow from it, also at the same time, and none sorts again.
type Sorted struct {
	x       *mat.Dense
	columns table     // the rows, in order of each feature
	ranks   table     // by row: numbers that compare as the feature's values do
	levels  []int     // how many different values each feature has
	spare   sync.Pool // of *workspace, left by finished trees
}

// A table has a list for each feature, end to end.
type table struct {
	entries []uint32
	rows    int
}

func newTable(rows, features int) table { return table{make([]uint32, rows*features), rows} }

func (t table) column(k int) []uint32 { return t.entries[k*t.rows : (k+1)*t.rows] }

// Sort sorts the columns of X, which must not change while the result is in use.
func Sort(X *mat.Dense) (*Sorted, error) {
	if err := valid.Matrix(X); err != nil {
		return nil, err
	}
	M, N := X.Dims()
	s := &Sorted{x: X, columns: newTable(M, N), ranks: newTable(M, N), levels: make([]int, N)}
	buffers := sync.Pool{New: func() any { return &sorter{keys: make([]uint64, M)} }}
	parallel.Blocks(N, 16*M, func(lo, hi int) {
		by := buffers.Get().(*sorter)
		defer buffers.Put(by)
		for k := lo; k < hi; k++ {
			for m := range by.keys {
				by.keys[m] = orderedBits(X.At(m, k))
			}
			s.levels[k] = by.rankKeys(s.columns.column(k), s.ranks.column(k))
		}
	})
	return s, nil
}

// sortBy returns the rows in order of feature k, in the memory of by.
func (s *Sorted) sortBy(k int, rows []uint32, by *sorter) []uint32 {
	ranks, entries := s.ranks.column(k), by.reset(len(rows))
	for i, m := range rows {
		entries[i] = newEntry(ranks[m], m)
	}
	by.rows = slices.Grow(by.rows[:0], len(rows))[:len(rows)]
	for i, e := range by.sort(bits.Len(uint(len(ranks)))) {
		by.rows[i] = e.row()
	}
	return by.rows
}

// tiedRanks returns the ranks of feature k, or nil if no two are equal.
func (s *Sorted) tiedRanks(k int) []uint32 {
	if s.levels[k] == s.ranks.rows {
		return nil
	}
	return s.ranks.column(k)
}

// value returns the value of feature k in row m.
func (s *Sorted) value(m uint32, k int) float64 { return s.x.At(int(m), k) }
