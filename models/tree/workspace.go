package tree

import "slices"

// A workspace keeps the rows of every node sorted by every feature while a tree
// grows. A node owns places lo to hi−1 of each column. Its children share those
// places, in the other of two tables, so nodes never disturb each other.
type workspace struct {
	root      table // its first size places hold the rows of positive weight
	size      int
	kept      int // how many columns, from the first, are kept sorted
	tables    [2]table
	goesRight []uint8   // by row: 0 or 1
	samples   []sample  // by row
	y, w      []float64 // by place

	nodes []Node  // room for the growing tree
	idle  []*leaf // no longer in use
}

// borrow returns a workspace for the rows of positive weight, and a tree that
// draws the given number of features at a node. Put it in s.spare when done.
func (s *Sorted) borrow(w []float64, drawn int) *workspace {
	M, N := s.x.Dims()
	if drawn > 0 && drawn < N/10 {
		N = 1 // sorting the few drawn at each node costs less than keeping all in order
	}
	ws, ok := s.spare.Get().(*workspace)
	if !ok || ws.kept != N {
		ws = &workspace{kept: N, goesRight: make([]uint8, M), samples: make([]sample, M), y: make([]float64, M), w: make([]float64, M)}
	}
	ws.root, ws.size = s.columns, M
	if !slices.Contains(w, 0) {
		return ws
	}
	size := 0 // the rows without weight split off to the right, and are never seen again
	for m := range w {
		if ws.goesRight[m] = 1; w[m] > 0 {
			ws.goesRight[m] = 0
			size++
		}
	}
	ws.root, ws.size = ws.table(0), size
	ws.divide(s.columns, ws.root, 0, size, M)
	return ws
}

// newLeaf returns an empty leaf for the node of the given index.
func (ws *workspace) newLeaf(index int) *leaf {
	last := len(ws.idle) - 1
	if last < 0 {
		return &leaf{index: index}
	}
	l := ws.idle[last]
	*l, ws.idle = leaf{index: index, wholeCounts: l.wholeCounts[:0]}, ws.idle[:last]
	return l
}

// table returns one of the two tables, by the parity of depth. A stump needs neither.
func (ws *workspace) table(depth int) table {
	t := &ws.tables[depth%2]
	if t.entries == nil {
		*t = newTable(ws.root.rows, ws.kept)
	}
	return *t
}
