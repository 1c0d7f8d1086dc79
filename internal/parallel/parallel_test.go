package parallel

import (
	"runtime"
	"slices"
	"testing"
)

func TestBlocksVisitEachIndexOnce(t *testing.T) {
	for _, n := range []int{0, 1, 7, 1000} {
		for _, cost := range []int{1, 1 << 20} {
			visits := make([]int, n)
			Blocks(n, cost, func(lo, hi int) {
				for i := lo; i < hi; i++ {
					visits[i]++
				}
			})
			if !slices.Equal(visits, slices.Repeat([]int{1}, n)) {
				t.Errorf("n = %d, cost = %d: visits %v", n, cost, visits)
			}
		}
	}
}

func TestBlocksDoNotDependOnCores(t *testing.T) {
	starts := func(cores int) []int {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		return Map(100_000, 10, func(lo, _ int) int { return lo })
	}
	if one, many := starts(1), starts(7); len(one) < 2 || !slices.IsSorted(one) || !slices.Equal(one, many) {
		t.Errorf("blocks start at %v on one core and at %v on seven", one, many)
	}
}

func TestPanicReachesCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "five" {
			t.Errorf("recovered %v, want five", cause)
		}
	}()
	For(10, func(i int) {
		if i == 5 {
			panic("five")
		}
	})
}
