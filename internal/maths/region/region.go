// Package region holds the convex sets that a run can be kept within.
package region

import (
	"math"

	"downhill/internal/maths/plane"
)

// Shape names a kind of region.
type Shape string

// The shapes.
const (
	Disc    Shape = "disc"    // centre x, y and radius
	Diamond Shape = "diamond" // the same, in the 1-norm
	Box     Shape = "box"     // left, right, bottom, top
	Half    Shape = "half"    // a, b and c of ax + by ≤ c
)

// Shapes lists them.
var Shapes = []Shape{Disc, Diamond, Box, Half}

// Region is a shape with its numbers, in the order that a link gives them.
type Region struct {
	Shape   Shape
	Numbers []float64
}

// Empty reports whether the numbers describe no region.
func (r *Region) Empty() bool {
	switch n := r.Numbers; r.Shape {
	case Box:
		return n[0] > n[1] || n[2] > n[3]
	case Half:
		return !(n[0]*n[0]+n[1]*n[1] > 0)
	default:
		return n[2] <= 0
	}
}

// Bounded reports whether the region is finite.
func (r *Region) Bounded() bool { return r.Shape != Half }

// first is the centre, or the outward normal of a half-plane.
func (r *Region) first() plane.Vec { return plane.Vec{X: r.Numbers[0], Y: r.Numbers[1]} }

// Project returns the nearest point of the region. With no region, that is p.
func (r *Region) Project(p plane.Vec) plane.Vec {
	if r == nil {
		return p
	}
	n, d := r.Numbers, p.Sub(r.first())
	switch r.Shape {
	case Box:
		return plane.Vec{X: min(max(p.X, n[0]), n[1]), Y: min(max(p.Y, n[2]), n[3])}
	case Half:
		normal := r.first()
		return p.Sub(normal.Times(max(0, normal.Dot(p)-n[2]) / normal.Dot(normal)))
	case Disc:
		if length := d.Length(); length > n[2] {
			return r.first().Add(d.Times(n[2] / length))
		}
	case Diamond:
		// Both coordinates shrink by the same amount, until one of them reaches 0.
		if x, y := math.Abs(d.X), math.Abs(d.Y); x+y > n[2] {
			x = min(max((n[2]+(x-y))/2, 0), n[2])
			return r.first().Add(plane.Vec{X: math.Copysign(x, d.X), Y: math.Copysign(n[2]-x, d.Y)})
		}
	}
	return p
}

// Contains reports whether p is in the region or on its edge.
func (r *Region) Contains(p plane.Vec) bool { return r.Project(p) == p }

// Corner returns a point c of a bounded region at which gᵀc is least. Where g has no say, it stays as near to from as it can.
func (r *Region) Corner(g, from plane.Vec) plane.Vec {
	switch n := r.Numbers; {
	case g == plane.Vec{}:
		return from
	case r.Shape == Box:
		return plane.Vec{X: downhillEnd(g.X, n[0], n[1], from.X), Y: downhillEnd(g.Y, n[2], n[3], from.Y)}
	case r.Shape == Disc:
		return r.first().Sub(plane.Vec{X: g.X / g.Length(), Y: g.Y / g.Length()}.Times(n[2]))
	case math.Abs(g.X) >= math.Abs(g.Y):
		return r.first().Sub(plane.Vec{X: math.Copysign(n[2], g.X)})
	default:
		return r.first().Sub(plane.Vec{Y: math.Copysign(n[2], g.Y)})
	}
}

func downhillEnd(slope, low, high, level float64) float64 {
	switch {
	case slope > 0:
		return low
	case slope < 0:
		return high
	}
	return level
}

// Along returns the interval of the region on the line through p along which a loss in one variable moves, as a box.
// The line must meet the region.
func (r *Region) Along(p plane.Vec, ignored plane.Axis) *Region {
	if r == nil || ignored == plane.NoAxis {
		return r
	}
	moving := 0
	if ignored == plane.AxisX {
		moving = 1
	}
	n, fixed := r.Numbers, p.Pair()[1-moving]
	low, high := math.Inf(-1), math.Inf(1)
	switch r.Shape {
	case Box:
		low, high = n[2*moving], n[2*moving+1]
	case Half:
		if edge := (n[2] - n[1-moving]*fixed) / n[moving]; n[moving] > 0 {
			high = edge
		} else if n[moving] < 0 {
			low = edge
		}
	default:
		off := min(math.Abs(fixed-n[1-moving]), n[2])
		reach := n[2] - off
		if r.Shape == Disc {
			reach = math.Sqrt(n[2]*n[2] - off*off)
		}
		low, high = n[moving]-reach, n[moving]+reach
	}
	if moving == 1 {
		return &Region{Box, []float64{fixed, fixed, low, high}}
	}
	return &Region{Box, []float64{low, high, fixed, fixed}}
}
