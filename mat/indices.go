package mat

import "slices"

// Indices returns 0, 1, …, n−1.
func Indices(n int) []int {
	indices := make([]int, n)
	for i := range indices {
		indices[i] = i
	}
	return indices
}

// Nonzero returns the indices of the entries of x that are not 0, in order.
func Nonzero(x []float64) []int {
	count := 0
	for _, v := range x {
		if v != 0 {
			count++
		}
	}
	indices := slices.Grow([]int(nil), count)
	for i, v := range x {
		if v != 0 {
			indices = append(indices, i)
		}
	}
	return indices
}

// Select returns the listed entries of x, in the order given.
func Select[T any](x []T, indices []int) []T {
	picked := make([]T, len(indices))
	for k, i := range indices {
		picked[k] = x[i]
	}
	return picked
}
