package surface

import "math"

// The data surfaces need an S-shaped function for each row at each step, and that is nearly all their
// cost. So they look it up at the nearest knot and cross the rest of the way with an addition formula.
// That is as exact as package math to within a few units in the last place. It makes a race nearly three
// times quicker, without which six runs would not fit in a frame of a drag.
const (
	knotsPerUnit = 64
	knots        = 4096
	// tabulatedBelow is the size of argument from which there is no knot.
	tabulatedBelow = knots/2/knotsPerUnit - 1
)

// tabulate returns f at each knot.
func tabulate[T any](f func(float64) T) (table [knots]T) {
	for k := -knots / 2; k < knots/2; k++ {
		table[k&(knots-1)] = f(float64(k) / knotsPerUnit)
	}
	return table
}

// nearestKnot returns the index of a knot, and z less that knot, which is exact and at most 1/128.
func nearestKnot(z float64) (index uint64, rest float64) {
	// A sum this large has no bits for finer than a knot, and its last bits count the knots.
	const shift = 3 << 51 / knotsPerUnit
	rounded := z + shift
	return math.Float64bits(rounded) % knots, z - (rounded - shift)
}

// smallTanh is tanh r for the rest that a knot leaves, by its Taylor series.
func smallTanh(r float64) float64 {
	r2 := r * r
	return r + r*r2*(-1.0/3+r2*(2.0/15+r2*(-17.0/315)))
}

// smallExpm1 is eʳ − 1 for the rest that a knot leaves, by its Taylor series.
func smallExpm1(r float64) float64 {
	r2 := r * r
	return r + r2*(1.0/2+r*(1.0/6)+r2*(1.0/24+r*(1.0/120)+r2*(1.0/720)))
}

// smallLog1p is ln(1 + u) for |u| up to 1/250, by its Taylor series.
func smallLog1p(u float64) float64 {
	u2 := u * u
	return u + u2*(-1.0/2+u*(1.0/3)+u2*(-1.0/4+u*(1.0/5)+u2*(-1.0/6)))
}
