package contour

import (
	"math"

	"downhill/internal/maths/plane"
)

// Lengths are in pixels of the sheet.
const (
	precision = 0.02 // of a point on a border
	tolerance = 0.2  // how far a side may stray from the border, in smoothing and again in simplifying
	shortSide = 2    // a side that is not worth splitting
	maxSplits = 4    // how many times over a side may be halved
)

// region is where a function is at or above a level. NaN is outside.
type region struct {
	value func(p plane.Vec) float64
	level float64
}

func (r region) holds(value float64) bool { return value >= r.level }

// border returns the point where the region ends, between two points on either side with the given values.
// It uses false position, and bisects when that gains too little or the values are not finite.
func (r region) border(a, b plane.Vec, valueA, valueB float64) plane.Vec {
	offset := b.Sub(a)
	gap := precision / math.Sqrt(offset.Dot(offset))
	low, high := 0.0, 1.0
	estimate := func() float64 {
		if rise := valueB - valueA; plane.Finite(rise) {
			return low + (r.level-valueA)/rise*(high-low)
		}
		return (low + high) / 2
	}
	for round := 0; high-low > 2*gap; round++ {
		t := (low + high) / 2
		if round < 4 || round%2 == 1 {
			// Keeping clear of the ends lets a good estimate step across the border and close the bracket.
			t = max(low+gap, min(estimate(), high-gap))
		}
		if value := r.value(a.Add(offset.Times(t))); r.holds(value) == r.holds(valueA) {
			low, valueA = t, value
		} else {
			high, valueB = t, value
		}
	}
	return a.Add(offset.Times(estimate()))
}

// follow appends the points that the border needs strictly between a and b, which have the region on their left.
func (r region) follow(points Ring, a, b plane.Vec, bounds plane.Box, splits int) Ring {
	side := b.Sub(a)
	length := math.Sqrt(side.Dot(side))
	if length < shortSide || splits == 0 {
		return points
	}
	near := between(a, b, 0.5)
	nearValue := r.value(near)
	toward := plane.Vec{X: -side.Y, Y: side.X}.Times(1 / length)
	if r.holds(nearValue) {
		toward = toward.Times(-1)
	}
	for reach := tolerance; reach < length; reach *= 2 {
		far := near.Add(toward.Times(reach))
		if !bounds.Contains(far) {
			break
		}
		farValue := r.value(far)
		if r.holds(farValue) == r.holds(nearValue) {
			near, nearValue = far, farValue
			continue
		}
		if reach == tolerance {
			break
		}
		middle := r.border(near, far, nearValue, farValue)
		points = append(r.follow(points, a, middle, bounds, splits-1), middle)
		return r.follow(points, middle, b, bounds, splits-1)
	}
	return points
}
