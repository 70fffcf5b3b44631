package contour

import (
	"math"
	"strings"

	"downhill/internal/maths/plane"
	"downhill/internal/surface"
)

// function is a loss with a numerical gradient.
type function func(x, y float64) float64

func (f function) Loss(p plane.Vec) float64 { return f(p.X, p.Y) }

func (f function) LossGradient(p plane.Vec) (float64, plane.Vec) {
	const h = 1e-6
	return f(p.X, p.Y), plane.Vec{X: f(p.X+h, p.Y) - f(p.X-h, p.Y), Y: f(p.X, p.Y+h) - f(p.X, p.Y-h)}.Times(0.5 / h)
}

func (function) Hessian(plane.Vec) plane.Hessian { return plane.Hessian{} }

func surf(f function) *surface.Surface { return &surface.Surface{Function: f} }

func builtIn(d *surface.Description, dials ...float64) *surface.Surface {
	if d.Model != nil {
		return new(d.Model.BuiltIn(1))
	}
	for _, dial := range d.Params[len(dials):] {
		dials = append(dials, dial.Default)
	}
	return new(d.Build(dials))
}

var square = plane.NewBox(-2, 2, -2, 2)

// inside applies the even-odd rule.
func inside(rings []Ring, p plane.Vec) bool {
	odd := false
	for _, ring := range rings {
		for i, a := range ring {
			b := ring[(i+1)%len(ring)]
			if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(b.X-a.X)*((p.Y-a.Y)/(b.Y-a.Y)) {
				odd = !odd
			}
		}
	}
	return odd
}

// drawing shows a map as text: ? is undefined, # is in every band, . in none, and + in some.
func drawing(m Map, columns, rows int) string {
	var text strings.Builder
	for row := range rows {
		for column := range columns {
			p := m.Box.At((float64(column)+0.5)/float64(columns), 1-(float64(row)+0.5)/float64(rows))
			switch n := bandsAt(m, p); {
			case inside(m.Undefined, p):
				text.WriteByte('?')
			case n == 0:
				text.WriteByte('.')
			case n == len(m.Bands):
				text.WriteByte('#')
			default:
				text.WriteByte('+')
			}
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func bandsAt(m Map, p plane.Vec) int {
	n := 0
	for _, band := range m.Bands {
		if inside(band.Rings, p) {
			n++
		}
	}
	return n
}

func countPoints(m Map) int {
	n := 0
	for _, band := range m.Bands {
		for _, ring := range band.Rings {
			n += len(ring)
		}
	}
	return n
}

// pixelsOff estimates how far p is from a level's contour, on a box 2,000 pixels long.
func pixelsOff(l *surface.Surface, box plane.Box, p plane.Vec, level float64) float64 {
	loss, gradient := l.LossGradient(p)
	return math.Abs(loss-level) / gradient.Length() / box.Span() * 2000
}
