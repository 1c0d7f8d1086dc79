package kmeans

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"example.com/lectern/internal/parallel"
	"example.com/lectern/mat"
)

// DrawFar draws count rows independently, with replacement, from rng. squared[m]
// is Dₘ², the squared distance from row m to the nearest centre so far, and not
// all are 0. A row at distance 0 is never drawn.
//
//	P(m) = Dₘ² / Σᵢ Dᵢ²    (9.5)
//
//lectern:exercise kmeans-plus-plus-draw eq=9.5 points=2
func DrawFar(squared []float64, count int, rng *rand.Rand) []int {
	// Lay the Dₘ² end to end, and see in which one a uniform point falls.
	ends, total := make([]float64, len(squared)), 0.0
	for m, d := range squared {
		total += d
		ends[m] = total
	}
	rows := make([]int, count)
	for i := range rows {
		rows[i] = sort.SearchFloat64s(ends, total*(1-rng.Float64())) // the point is in (0, total]
	}
	return rows
}

// plusPlus chooses K rows as starting centres, by greedy k-means++: a random row,
// and then, each time, the best of a few rows from [DrawFar].
func plusPlus(X *mat.Dense, K int, rng *rand.Rand) []int {
	squared := slices.Repeat([]float64{math.Inf(1)}, X.NumRows())
	chosen := []int{rng.IntN(X.NumRows())}
	for len(chosen) < K {
		addCenters(squared, X, X.SelectRows(chosen[len(chosen)-1:]))
		chosen = append(chosen, bestCandidate(X, squared, K, rng))
	}
	return chosen
}

// addCenters lowers each row's Dₘ² to its squared distance from the nearest of
// the given centres, if that is less.
func addCenters(squared []float64, X, centers *mat.Dense) {
	parallel.Blocks(len(squared), len(centers.Data()), func(lo, hi int) {
		var toCenter [256]float64 // for a strip of rows, which stays in the cache
		for ; lo < hi; lo += len(toCenter) {
			least := squared[lo:min(lo+len(toCenter), hi)]
			for _, center := range centers.Rows() {
				X.Slice(lo, lo+len(least)).FillSquaredDistances(toCenter[:], center)
				for m, d := range toCenter[:len(least)] {
					least[m] = min(least[m], d)
				}
			}
		}
	})
}

// bestCandidate draws a few rows, and returns the one that would lower the
// inertia most as a centre. If X is long, a poll of rows drawn in proportion to
// Dₘ² stands in for the sum: it estimates the gain up to a constant factor.
//
//	gain(μ) = Σₘ Dₘ² · max(0, 1 − ‖xₘ − μ‖²/Dₘ²)    (9.6)
func bestCandidate(X *mat.Dense, squared []float64, K int, rng *rand.Rand) int {
	trials := 4 * (1 + int(math.Log(float64(K)))/2) // about 2 ln K, in fours for the distance loop
	polled := 200 + 10*K
	if len(squared) <= polled {
		polled = 0
	}
	drawn := DrawFar(squared, trials+polled, rng)
	candidates, poll := drawn[:trials], drawn[trials:]
	points, toPoints, gains := X.SelectRows(candidates), make([]float64, trials), make([]float64, trials)
	vote := func(m int, weight float64) {
		points.FillSquaredDistances(toPoints, X.Row(m))
		for i, d := range toPoints {
			if d < squared[m] {
				gains[i] += weight * (1 - d/squared[m])
			}
		}
	}
	for _, m := range poll {
		vote(m, 1)
	}
	if polled == 0 {
		for m, weight := range squared {
			vote(m, weight)
		}
	}
	return candidates[mat.ArgMax(gains)]
}
