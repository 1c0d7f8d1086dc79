package tree

import "example.com/lectern/internal/parallel"

// divide copies places lo to hi−1 of the kept columns from one table to another,
// those that go left before mid and the others from mid on.
func (ws *workspace) divide(from, to table, lo, mid, hi int) {
	parallel.Blocks(ws.kept, hi-lo, func(first, end int) {
		for k := first; k < end; k++ {
			partition(from.column(k)[lo:hi], to.column(k)[lo:hi], mid-lo, ws.goesRight)
		}
	})
}

// partition keeps the order within each side, so both stay sorted. Its choice
// compiles to no branch, which a processor could not predict. Inlined, its loop
// would run out of registers.
//
//go:noinline
func partition(from, to []uint32, sizeLeft int, goesRight []uint8) {
	right := 0 // how many have gone right
	for i, m := range from {
		side, place := int(goesRight[m]), i-right
		if side != 0 {
			place = sizeLeft + right
		}
		to[place], right = m, right+side
	}
}
