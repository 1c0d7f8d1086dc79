package mat

import (
	"math"

	"example.com/lectern/internal/parallel"
)

// QR factors an m×n matrix as A = QR by Householder reflections. With
// k = min(m, n), Q is m×k with orthonormal columns and R is k×n, upper triangular.
func QR(A *Dense) (Q, R *Dense, err error) {
	if err := A.CheckFinite(); err != nil {
		return nil, nil, err
	}
	k := min(A.rows, A.cols)
	columns, mirrors := A.T(), make([]reflection, k)
	for j := range mirrors { // Hⱼ clears column j below the diagonal
		column := columns.Row(j)
		mirrors[j], column[j] = reflectOntoAxis(column[j], column[j+1:])
		mirrors[j].applyToRows(columns.Slice(j+1, A.cols), j)
	}
	R = New(k, A.cols)
	basis := New(k, A.rows)
	for j := k - 1; j >= 0; j-- { // Q = H₀H₁⋯I, from the right
		copy(R.Row(j)[j:], columns.Col(j)[j:])
		basis.Set(j, j, 1)
		mirrors[j].applyToRows(basis.Slice(j, k), j)
	}
	return basis.T(), R, nil
}

// R returns the n×n triangle of A = QR without forming Q, which is all that
// least squares needs of a tall matrix. The triangle of two stacked blocks is
// that of their stacked triangles, so it works through the rows a panel at a time.
func (A View) R() *Dense {
	parts := overPanels(A, absorb)
	for _, part := range parts[1:] {
		absorb(parts[0], part.T())
	}
	return parts[0]
}

// absorb replaces R by the triangle of R stacked on a panel. It overwrites the
// panel, whose columns it is given as rows.
func absorb(R, columns *Dense) {
	for j, heads := range R.Rows() {
		var mirror reflection
		mirror, heads[j] = reflectOntoAxis(heads[j], columns.Row(j))
		mirror.applyToAll(heads[j+1:], columns.Slice(j+1, columns.rows), 0)
	}
}

// A reflection is H = I − τuuᵀ, with u = (1, v).
type reflection struct {
	tau float64
	v   []float64
}

// reflectOntoAxis returns the reflection that takes x = (head, tail) to (β, 0),
// and β = ±‖x‖. The mirror is at right angles to x − (β, 0), and the sign of β
// is the one that keeps that difference from cancelling. tail becomes v.
func reflectOntoAxis(head float64, tail []float64) (h reflection, beta float64) {
	rest := Norm(tail)
	if rest < 0x1p-1000 { // nothing to clear, and 1/rest would overflow
		return reflection{0, tail}, head
	}
	beta = -math.Copysign(math.Hypot(head, rest), head)
	Scale(tail, 1/(head-beta))
	return reflection{(beta - head) / beta, tail}, beta
}

// applyToRows reflects the part of each row of A from entry j on.
func (h reflection) applyToRows(A *Dense, j int) {
	heads := A.Col(j)
	parallel.Blocks((A.rows+3)/4, 4*len(h.v), func(lo, hi int) {
		lo, hi = 4*lo, min(4*hi, A.rows)
		h.applyToAll(heads[lo:hi], A.Slice(lo, hi), j+1)
	})
	for i, head := range heads {
		A.Set(i, j, head)
	}
}

// applyToAll replaces each x = (heads[i], tails.Row(i)[from:]) by Hx = x − τ(uᵀx)u,
// four at a time so that they share the reading of v.
func (h reflection) applyToAll(heads []float64, tails *Dense, from int) {
	i := 0
	for ; i+4 <= len(heads); i += 4 {
		h.applyToFour((*[4]float64)(heads[i:]), tails.data[i*tails.cols+from:], tails.cols)
	}
	for ; i < len(heads); i++ {
		along := h.tau * (heads[i] + Dot(h.v, tails.Row(i)[from:]))
		heads[i] -= along
		AddScaled(tails.Row(i)[from:], -along, h.v)
	}
}

// applyToFour reflects four vectors whose tails lie stride apart.
func (h reflection) applyToFour(heads *[4]float64, tails []float64, stride int) {
	v := h.v
	a, b, c, d := fourRows(tails, len(v), stride)
	ua, ub, uc, ud := fourDots(v, tails, stride)
	ua, ub, uc, ud = h.tau*(heads[0]+ua), h.tau*(heads[1]+ub), h.tau*(heads[2]+uc), h.tau*(heads[3]+ud)
	heads[0], heads[1], heads[2], heads[3] = heads[0]-ua, heads[1]-ub, heads[2]-uc, heads[3]-ud
	for k, x := range v {
		a[k] -= ua * x
		b[k] -= ub * x
		c[k] -= uc * x
		d[k] -= ud * x
	}
}
