package region

import (
	"math"

	"downhill/internal/maths/plane"
)

// arcPieces is the number of straight pieces in the part of a disc's edge that may be in view.
const arcPieces = 128

// Outline returns the part of the region that is in view, as a convex polygon that runs anticlockwise.
func (r *Region) Outline(view plane.Box) []plane.Vec {
	n, centre := r.Numbers, r.first()
	switch r.Shape {
	case Half:
		return cut(corners(view), r.first(), n[2])
	case Box:
		return Clip(corners(plane.NewBox(n[0], n[1], n[2], n[3])), corners(view))
	case Diamond:
		across, up := plane.Vec{X: n[2]}, plane.Vec{Y: n[2]}
		return Clip([]plane.Vec{centre.Add(across), centre.Add(up), centre.Sub(across), centre.Sub(up)}, corners(view))
	}
	// Only the sector that faces a distant view is traced, so that the edge stays round at any zoom.
	var polygon []plane.Vec
	toView, halfAngle := view.Centre().Sub(centre), math.Pi
	if reach := view.Size().Length(); toView.Length() > reach {
		polygon, halfAngle = append(polygon, centre), math.Asin(reach/toView.Length())
	}
	for i := range arcPieces + 1 {
		angle := math.Atan2(toView.Y, toView.X) + halfAngle*(2*float64(i)/arcPieces-1)
		polygon = append(polygon, centre.Add(plane.Polar(n[2], angle)))
	}
	if halfAngle == math.Pi {
		polygon = polygon[1:] // The last point is the first again.
	}
	return Clip(polygon, corners(view))
}

func corners(b plane.Box) []plane.Vec {
	return []plane.Vec{b.Min, {X: b.Max.X, Y: b.Min.Y}, b.Max, {X: b.Min.X, Y: b.Max.Y}}
}

// Clip returns the part of a polygon inside a convex one that runs anticlockwise, by Sutherland and Hodgman's method.
func Clip(polygon, convex []plane.Vec) []plane.Vec {
	if len(convex) < 3 {
		return nil
	}
	for i, from := range convex {
		along := convex[(i+1)%len(convex)].Sub(from)
		outward := plane.Vec{X: along.Y, Y: -along.X}
		polygon = cut(polygon, outward, outward.Dot(from))
	}
	return polygon
}

// cut returns the part of a polygon where normal·p ≤ offset.
func cut(polygon []plane.Vec, normal plane.Vec, offset float64) []plane.Vec {
	kept := make([]plane.Vec, 0, len(polygon)+2)
	for i, p := range polygon {
		q := polygon[(i+1)%len(polygon)]
		pastP, pastQ := normal.Dot(p)-offset, normal.Dot(q)-offset
		if pastP <= 0 {
			kept = append(kept, p)
		}
		if pastP < 0 && pastQ > 0 || pastP > 0 && pastQ < 0 {
			kept = append(kept, p.Add(q.Sub(p).Times(pastP/(pastP-pastQ))))
		}
	}
	return kept
}

// Between returns a region of a shape that holds one point and leaves out another, in round numbers.
func Between(shape Shape, inside, outside plane.Vec) *Region {
	const size = 0.44 // of the distance between the points, in the shape's own norm
	d := outside.Sub(inside)
	centre, x, y := inside.Add(d.Times(0.38)), math.Abs(d.X), math.Abs(d.Y)
	var numbers []float64
	switch shape {
	case Disc:
		numbers = []float64{centre.X, centre.Y, size * d.Length()}
	case Diamond:
		numbers = []float64{centre.X, centre.Y, size * (x + y)}
	case Box:
		reach := size * max(x, y)
		numbers = []float64{centre.X - reach, centre.X + reach, centre.Y - reach, centre.Y + reach}
	case Half:
		normal := plane.Vec{X: roundTo(d.X/d.Length(), 0.1), Y: roundTo(d.Y/d.Length(), 0.1)}
		return &Region{Half, []float64{normal.X, normal.Y, roundTo(normal.Dot(inside.Add(d.Times(0.7))), d.Length()/40)}}
	}
	for i := range numbers {
		numbers[i] = roundTo(numbers[i], d.Length()/40)
	}
	return &Region{shape, numbers}
}

// roundTo rounds to the power of ten at or below unit.
func roundTo(value, unit float64) float64 {
	power := int(math.Floor(math.Log10(unit) + 1e-9))
	if power >= 0 {
		return math.Round(value/math.Pow10(power)) * math.Pow10(power)
	}
	return math.Round(value*math.Pow10(-power)) / math.Pow10(-power)
}
