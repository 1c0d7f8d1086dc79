package kmeans

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/lectern/internal/parallel"
	"example.com/lectern/mat"
)

// A rehearsal runs on one row in every 4 to 16, and needs enough for each cluster.
const (
	minStride, maxStride = 4, 16
	enoughPerCluster     = 100
)

// starts returns each set of centres from which Lloyd's algorithm should run on X.
func (c KMeans) starts(X *mat.Dense) []*mat.Dense {
	if c.Init != nil {
		return []*mat.Dense{c.Init.Clone()}
	}
	stride := min(X.NumRows()/(enoughPerCluster*c.NumClusters), maxStride)
	large := stride >= minStride
	starts, merits := make([]*mat.Dense, c.NumInit), make([]float64, c.NumInit)
	parallel.For(c.NumInit, func(start int) {
		rng := rand.New(rand.NewPCG(c.Seed, uint64(start)))
		rows := plusPlus(X, c.NumClusters, rng)
		if starts[start] = X.SelectRows(rows); large {
			starts[start] = c.rehearse(X, rows, stride, rng)
			merits[start] = -leastInertia(X, starts[start])
		}
	})
	if large {
		return []*mat.Dense{starts[mat.ArgMax(merits)]}
	}
	return starts
}

// rehearse runs Lloyd's algorithm from the given rows on one row of X in every
// stride, which is enough to tell where the centres are heading. The given rows
// join that sample, so that a rare cluster found by k-means++ is not lost.
func (c KMeans) rehearse(X *mat.Dense, rows []int, stride int, rng *rand.Rand) *mat.Dense {
	centers := X.SelectRows(rows)
	for m := 0; m+stride <= X.NumRows(); m += stride {
		rows = append(rows, m+rng.IntN(stride))
	}
	c.OnStep = nil
	h, _ := c.lloyd(X.SelectRows(rows), centers, 0) // it need not converge
	return h.Centers
}

// leastInertia returns the [Inertia] with each row at its nearest centre.
func leastInertia(X, centers *mat.Dense) float64 {
	squared := slices.Repeat([]float64{math.Inf(1)}, X.NumRows())
	addCenters(squared, X, centers)
	return mat.Sum(squared)
}
