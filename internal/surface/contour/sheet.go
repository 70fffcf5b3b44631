package contour

import (
	"downhill/internal/maths/plane"
	"downhill/internal/surface"
)

// sheetSpan is the length of a sheet's longer side.
const sheetSpan = 2000

// sheet shows a box in pixels from its lower left corner, so that tolerances mean the same at any zoom.
type sheet struct {
	field
	box   plane.Box
	size  plane.Vec
	pixel float64 // the side of a pixel in the plane
}

func newSheet(l *surface.Surface, box plane.Box) *sheet {
	span := box.Span()
	size := plane.Vec{X: box.Size().X / span, Y: box.Size().Y / span}.Times(sheetSpan)
	return &sheet{affordable(l, box, directCost), box, size, span / sheetSpan}
}

func (s *sheet) world(p plane.Vec) plane.Vec { return s.box.Min.Add(p.Times(s.pixel)) }

func (s *sheet) loss(p plane.Vec) float64 { return s.Loss(s.world(p)) }

func (s *sheet) lossGradient(p plane.Vec) (float64, plane.Vec) { return s.LossGradient(s.world(p)) }

// locate returns the pixel positions of those points that are inside the box.
func (s *sheet) locate(points []plane.Vec) []plane.Vec {
	var inside []plane.Vec
	for _, p := range points {
		if s.box.Contains(p) {
			offset := p.Sub(s.box.Min)
			inside = append(inside, plane.Vec{X: offset.X / s.pixel, Y: offset.Y / s.pixel})
		}
	}
	return inside
}

// place moves rings from pixels into the plane. Points on the sheet's edge land exactly on the box's.
func (s *sheet) place(rings []Ring) []Ring {
	for _, ring := range rings {
		for i, p := range ring {
			ring[i] = plane.Vec{
				X: within(s.box.Min.X, s.box.Max.X, p.X/s.size.X),
				Y: within(s.box.Min.Y, s.box.Max.Y, p.Y/s.size.Y),
			}
		}
	}
	return rings
}

func within(low, high, share float64) float64 {
	if share >= 1 {
		return high
	}
	return max(low, min(low+share*(high-low), high))
}

func between(a, b plane.Vec, t float64) plane.Vec { return a.Add(b.Sub(a).Times(t)) }
