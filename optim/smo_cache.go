package optim

import (
	"math"

	"example.com/lectern/internal/parallel"
	"example.com/lectern/mat"
)

// This file supplies parts of K, which is too large to hold: 20 GB for 50,000 samples.

// A kernelCache spends half its memory on K among the working set, and half on
// the whole rows of free samples, which move in every round.
type kernelCache struct {
	Dual
	width   int         // the size of the largest working set
	working []float64   // room for K among it
	rows    [][]float64 // the whole row of each sample; nil where not kept
	spare   [][]float64 // rows given up, to be used again
	room    int         // how many more rows may be allocated
	whole   bool        // rows holds all of K, for good
}

func newKernelCache(p Dual, megabytes float64) *kernelCache {
	half := min(megabytes*(1<<20)/8/2, math.MaxInt32) // in numbers
	M, N := p.X.Dims()
	c := &kernelCache{Dual: p, width: max(8, int(math.Sqrt(half))), rows: make([][]float64, M), room: int(half) / M}
	if M <= min(N, c.width) { // on wide data most samples end as support vectors, so nothing is spared by waiting
		K := mat.New(M, M)
		c.fill(K, mat.Indices(M), p.X)
		for m, row := range K.Rows() {
			c.rows[m] = row
		}
		c.whole = true
	}
	return c
}

// bandRows returns how many rows of X stay in the processor's cache together.
func (c *kernelCache) bandRows() int { return max(8, 1<<15/max(1, c.X.NumCols())) &^ 3 }

// matrix returns K among the listed samples. The next call overwrites it.
func (c *kernelCache) matrix(samples []int) *mat.Dense {
	n := len(samples)
	if n*n > len(c.working) {
		side := min(n+n/2, c.width, len(c.Y))
		c.working = make([]float64, side*side)
	}
	last := 0 // after it, all have their rows kept, and need none of X
	for i, m := range samples {
		if c.rows[m] == nil {
			last = i + 1
		}
	}
	K := mat.FromSlice(n, n, c.working[:n*n])
	c.fill(K, samples, c.X.SelectRows(samples[:last]))
	return K
}

// fill sets K to the kernel among the listed samples. X holds the first of their
// rows, as far as any is not kept. Each row of K is filled up to the diagonal, so
// the kernel is called least if the free samples come last.
func (c *kernelCache) fill(K *mat.Dense, samples []int, X *mat.Dense) {
	n, band := len(samples), c.bandRows()
	parallel.Blocks(n, n+X.NumRows()*X.NumCols(), func(lo, hi int) {
		for first := 0; first < hi; first += band {
			for i := max(lo, first); i < hi; i++ {
				end := min(first+band, i+1)
				row, whole := K.Row(i)[first:end], c.rows[samples[i]]
				if whole == nil {
					c.Kernel(row, X.Row(i), X.Slice(first, end))
					continue
				}
				for k, m := range samples[first:end] {
					row[k] = whole[m]
				}
			}
		}
	})
	mirror(K)
}

// mirror copies the lower triangle of K to the upper.
func mirror(K *mat.Dense) {
	n, entries := K.NumRows(), K.Data()
	parallel.Blocks(n, n, func(lo, hi int) {
		for j := lo + 1; j < n; j++ {
			for k, v := range K.Row(j)[lo:min(hi, j)] {
				entries[(lo+k)*n+j] = v
			}
		}
	})
}

// move sets the multipliers of the listed samples to their new values, and
// takes each change times the sample's row of K from the residuals.
func (c *kernelCache) move(residual, beta []float64, samples []int, newBeta []float64) {
	known, rows := mat.Select(c.rows, samples), make([][]float64, len(samples))
	for k, m := range samples {
		if rows[k] = known[k]; known[k] == nil && newBeta[k] != beta[m] && c.IsFree(m, newBeta[k]) {
			rows[k] = c.newRow()
		}
	}
	// Each goroutine takes a band of columns, narrow enough to stay in the processor's cache.
	M, bands := len(residual), 1
	if !c.whole && (M > 500 || M > c.bandRows()) {
		bands = 2 * (1 + M/(2*min(2048, c.bandRows())))
	}
	parallel.For(bands, func(b int) {
		lo, hi := b*M/bands, (b+1)*M/bands
		Z, scratch := c.X.Slice(lo, hi), make([]float64, hi-lo)
		for k, m := range samples {
			if newBeta[k] == beta[m] {
				continue
			}
			part := scratch
			if rows[k] != nil {
				part = rows[k][lo:hi]
			}
			if known[k] == nil {
				c.Kernel(part, c.X.Row(m), Z)
			}
			mat.AddScaled(residual[lo:hi], beta[m]-newBeta[k], part)
		}
	})
	for k, m := range samples {
		beta[m], c.rows[m] = newBeta[k], rows[k]
		if rows[k] != nil && !c.whole && !c.IsFree(m, beta[m]) {
			c.spare, c.rows[m] = append(c.spare, rows[k]), nil
		}
	}
}

// newRow returns room for a whole row, or nil if the cache is full.
func (c *kernelCache) newRow() (row []float64) {
	if last := len(c.spare) - 1; last >= 0 {
		row, c.spare = c.spare[last], c.spare[:last]
	} else if c.room > 0 {
		row, c.room = make([]float64, len(c.Y)), c.room-1
	}
	return row
}
