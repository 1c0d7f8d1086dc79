package tree

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// An entry is a number to sort by, above the row that it belongs to.
type entry uint64

func newEntry(number, row uint32) entry { return entry(number)<<32 | entry(row) }

func (e entry) row() uint32    { return uint32(e) }
func (e entry) number() uint32 { return uint32(e >> 32) }

// A sorter sorts rows, in memory that it reuses.
type sorter struct {
	keys           []uint64 // by row
	entries, spare []entry
	rows           []uint32
}

// reset returns n entries to fill.
func (s *sorter) reset(n int) []entry {
	s.entries, s.spare = slices.Grow(s.entries[:0], n)[:n], slices.Grow(s.spare[:0], n)[:n]
	return s.entries
}

// sort returns the entries in order of their numbers, which have the given number
// of bits. It is a radix sort, with longer digits for more entries.
func (s *sorter) sort(width int) []entry {
	from, to := s.entries, s.spare
	if len(from) < 48 { // too few to repay the counting
		slices.Sort(from)
		return from
	}
	const longest = 11
	passes := 1 + (width-1)/min(max(8, bits.Len(uint(len(from)))-1), longest)
	digitBits := (width + passes - 1) / passes
	var counts [1 << longest]uint32
	next := counts[:1<<digitBits] // where the next entry with each digit goes
	for pass := range passes {
		shift, mask := uint(32+pass*digitBits)&63, entry(len(next)-1)&(1<<longest-1)
		clear(next)
		for _, e := range from {
			counts[e>>shift&mask]++
		}
		start := uint32(0)
		for digit, count := range next {
			next[digit], start = start, start+count
		}
		for _, e := range from {
			place := &counts[e>>shift&mask]
			to[*place] = e
			*place++
		}
		from, to = to, from
	}
	return from
}

// rankKeys fills rows with the rows in order of their keys, and ranks with each
// row's rank, below levels. A radix sort on the leading 32 bits that vary does nearly
// all the work. Comparisons settle the rows that it leaves tied.
func (s *sorter) rankKeys(rows, ranks []uint32) (levels int) {
	keys, entries := s.keys, s.reset(len(s.keys))
	least := slices.Min(keys)
	shift := max(bits.Len64(slices.Max(keys)-least)-32, 0)
	for m, key := range keys {
		entries[m] = newEntry(uint32((key-least)>>shift), uint32(m))
	}
	entries = s.sort(32)
	for lo, hi := 0, 0; lo < len(entries); lo = hi {
		for hi = lo + 1; hi < len(entries) && entries[hi].number() == entries[lo].number(); {
			hi++
		}
		if hi-lo > 1 {
			slices.SortFunc(entries[lo:hi], func(a, b entry) int { return cmp.Compare(keys[a.row()], keys[b.row()]) })
		}
		for i := lo; i < hi; i++ {
			m := entries[i].row()
			if i == lo || keys[m] != keys[rows[i-1]] {
				levels++
			}
			rows[i], ranks[m] = m, uint32(levels-1)
		}
	}
	return levels
}

// orderedBits returns an integer that compares as x does.
func orderedBits(x float64) uint64 {
	const zero = 1 << 63
	magnitude, sign := math.Float64bits(x)&^zero, uint64(int64(math.Float64bits(x))>>63)
	return zero + (magnitude ^ sign) - sign // sign is 0 or all ones, which negates
}
