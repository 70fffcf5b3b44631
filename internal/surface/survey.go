package surface

import (
	"cmp"
	"math"
	"slices"

	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
)

// Survey finds minima, a viewport and a start for a surface of which nothing is known.
func Survey(s Function, formula string, cost int, ignores plane.Axis) Surface {
	l := Surface{Function: s, Formula: formula, Cost: cost, Ignores: ignores, Minima: findMinima(s, ignores)}
	l.Box, l.Start = l.opening()
	h := s.Hessian(l.Start)
	l.Quadratic = h != plane.Hessian{} && !slices.ContainsFunc(probes, func(p plane.Vec) bool { return !agreesWithModel(s, l.Start, h, p) })
	return l
}

// homeRadius is how far from the origin a formula is presumed to be about.
const homeRadius = 10

// probes are where the search starts: nearest the origin first, and on no line of symmetry.
var probes = func() []plane.Vec {
	const goldenAngle = 2.399963229728653
	points := make([]plane.Vec, 28)
	for i := range points {
		points[i] = plane.Polar(0.15*math.Pow(1.17, float64(i)), 0.6+goldenAngle*float64(i))
	}
	return points
}()

func agreesWithModel(s Function, from plane.Vec, h plane.Hessian, p plane.Vec) bool {
	loss, gradient := s.LossGradient(from)
	d := p.Sub(from)
	model := loss + gradient.Dot(d) + d.Dot(h.Apply(d))/2
	return s.Hessian(p) == h && math.Abs(s.Loss(p)-model) <= 1e-9*(math.Abs(loss)+math.Abs(model))
}

// findMinima returns distinct local minima, the deepest first and, among equals, the nearest to the origin.
func findMinima(s Function, ignores plane.Axis) []plane.Vec {
	var minima []plane.Vec
	for _, probe := range probes {
		p, ok := descend(s, probe.Without(ignores))
		// A second point on the floor of one valley is no second minimum.
		known := func(q plane.Vec) bool {
			loss := s.Loss(q)
			return level(s.Loss(p), loss) && level(s.Loss(p.Add(q.Sub(p).Times(0.382))), loss)
		}
		if ok && !slices.ContainsFunc(minima, known) {
			minima = append(minima, p)
		}
	}
	slices.SortStableFunc(minima, func(p, q plane.Vec) int {
		if a, b := s.Loss(p), s.Loss(q); !level(a, b) {
			return cmp.Compare(a, b)
		}
		return cmp.Compare(p.Length(), q.Length())
	})
	// Where minima deepen without end, as McCormick's do, the deepest is only the farthest that was found.
	if len(minima) > 2 && minima[0].Length() > homeRadius {
		nearest := slices.MinFunc(minima, func(p, q plane.Vec) int { return cmp.Compare(p.Length(), q.Length()) })
		if nearest.Length() < homeRadius && deepensBeyond(s, minima[0], nearest) {
			return []plane.Vec{nearest}
		}
	}
	return minima
}

// deepensBeyond reports whether there is lower ground as far past the deepest minimum as that is from the nearest.
func deepensBeyond(s Function, deepest, nearest plane.Vec) bool {
	beyond, _ := descend(s, deepest.Add(deepest.Sub(nearest)))
	return s.Loss(beyond) < s.Loss(deepest) && !level(s.Loss(beyond), s.Loss(deepest))
}

func level(a, b float64) bool { return math.Abs(a-b) <= 1e-9+1e-13*math.Abs(a) }

// tidy rounds a point to about a hundredth of a viewport's span, so that links stay short.
func tidy(p plane.Vec, span float64) plane.Vec {
	unit := math.Pow(10, math.Floor(math.Log10(span))-2)
	return xy(param.Round(math.Round(p.X/unit)*unit, 14), param.Round(math.Round(p.Y/unit)*unit, 14))
}

func tidyBox(b plane.Box) plane.Box {
	return plane.Box{Min: tidy(b.Min, b.Span()), Max: tidy(b.Max, b.Span())}
}
