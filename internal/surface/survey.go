package surface

import (
	"cmp"
	"math"
	"slices"

	"downhill/internal/dial"
	"downhill/internal/plane"
)

// Survey finds minima, a viewport and a start for a surface of which nothing is known.
func Survey(s Surface, formula string, cost int) Landscape {
	minima := findMinima(s)
	box := plane.NewBox(-3, 3, -2, 2)
	if len(minima) > 0 {
		box = frame(s, minima)
	}
	start := findStart(s, box)
	h := s.Hessian(start)
	return Landscape{
		Surface: s, Formula: formula, Cost: cost, Minima: minima, Box: box, Start: start,
		Quadratic: h != plane.Hessian{} && !slices.ContainsFunc(probes, func(p plane.Vec) bool { return !agreesWithModel(s, start, h, p) }),
	}
}

// probes are where the search starts: nearest the origin first, and on no line of symmetry.
var probes = func() []plane.Vec {
	const goldenAngle = 2.399963229728653
	points := make([]plane.Vec, 28)
	for i := range points {
		points[i] = plane.Polar(0.15*math.Pow(1.17, float64(i)), 0.6+goldenAngle*float64(i))
	}
	return points
}()

func agreesWithModel(s Surface, from plane.Vec, h plane.Hessian, p plane.Vec) bool {
	loss, gradient := s.LossGradient(from)
	d := p.Sub(from)
	model := loss + gradient.Dot(d) + d.Dot(h.Apply(d))/2
	return s.Hessian(p) == h && math.Abs(s.Loss(p)-model) <= 1e-9*(math.Abs(loss)+math.Abs(model))
}

// findMinima returns distinct local minima, the deepest first and, among equals, the nearest to the origin.
func findMinima(s Surface) []plane.Vec {
	var minima []plane.Vec
	for _, probe := range probes {
		p, ok := descend(s, probe)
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
	return minima
}

func level(a, b float64) bool { return math.Abs(a-b) <= 1e-9*(1+math.Abs(a)) }

// frame returns a viewport around the best minimum and up to three close neighbours.
func frame(s Surface, minima []plane.Vec) plane.Box {
	best := minima[0]
	box := plane.Box{Min: best, Max: best}
	for _, p := range minima[1:min(4, len(minima))] {
		if p.Sub(best).Length() < 10 {
			box = box.Include(p)
		}
	}
	if best.Length() < 10 && plane.Finite(s.Loss(plane.Vec{})) {
		box = box.Include(plane.Vec{})
	}
	size := box.Size().Times(1.4)
	return tidyBox(plane.Around(box.Centre(), xy(max(size.X, 6), max(size.Y, 4))))
}

// findStart returns a point near a corner, or failing that anywhere, that has somewhere to go.
func findStart(s Surface, box plane.Box) plane.Vec {
	candidates := []plane.Vec{box.At(0.15, 0.8), box.At(0.85, 0.8), box.At(0.15, 0.2), box.At(0.85, 0.2)}
	for _, probe := range slices.Backward(probes) {
		if p := box.Centre().Add(probe); box.Grow(0.9).Contains(p) {
			candidates = append(candidates, p)
		}
	}
	for _, p := range candidates {
		p = tidy(p, box.Span())
		if loss, gradient := s.LossGradient(p); plane.Finite(loss) && gradient.Finite() && gradient.Length() > 1e-4*math.Abs(loss)/(1+p.Length()) {
			return p
		}
	}
	return tidy(candidates[0], box.Span())
}

// tidy rounds a point to about a hundredth of a viewport's span, so that links stay short.
func tidy(p plane.Vec, span float64) plane.Vec {
	unit := math.Pow(10, math.Floor(math.Log10(span))-2)
	return xy(dial.Round(math.Round(p.X/unit)*unit, 14), dial.Round(math.Round(p.Y/unit)*unit, 14))
}

func tidyBox(b plane.Box) plane.Box {
	return plane.Box{Min: tidy(b.Min, b.Span()), Max: tidy(b.Max, b.Span())}
}
