package surface

import (
	"slices"

	"downhill/internal/maths/plane"
)

// opening returns a viewport, and a start from which the way down leads to a minimum in it.
func (l *Surface) opening() (plane.Box, plane.Vec) {
	box := plane.NewBox(-3, 3, -2, 2)
	if len(l.Minima) == 0 {
		return box, l.anyStart(box)
	}
	box = l.frame()
	// From the edge of the viewport inward, since a basin can be much smaller than it.
	for _, share := range []float64{1, 0.75, 0.55, 0.4, 0.25, 0.12, 0.05} {
		for _, edge := range edges(box) {
			start := tidy(l.Minima[0].Add(edge.Sub(l.Minima[0]).Times(share)), box.Span()).Without(l.Ignores)
			if !l.leadsDown(start, box) {
				continue
			}
			if reach := start.Sub(l.Minima[0]).Length(); reach < box.Span()/5 {
				box = tidyBox(plane.Around(l.Minima[0], xy(4.5, 3).Times(reach)))
			}
			return box, start
		}
	}
	return box, l.anyStart(box)
}

// edges returns points near the corners, and then near the sides.
func edges(box plane.Box) []plane.Vec {
	return []plane.Vec{
		box.At(0.15, 0.8), box.At(0.85, 0.8), box.At(0.15, 0.2), box.At(0.85, 0.2),
		box.At(0.12, 0.58), box.At(0.88, 0.42), box.At(0.6, 0.88), box.At(0.4, 0.12),
	}
}

// frame returns a viewport around the best minimum and up to three close neighbours.
func (l *Surface) frame() plane.Box {
	best := l.Minima[0]
	box := plane.Box{Min: best, Max: best}
	_, bestCurvature := l.Hessian(best).Eigenvalues()
	for _, p := range l.Minima[1:min(4, len(l.Minima))] {
		// A dimple in a plain, such as Easom's function has, would not show.
		_, curvature := l.Hessian(p).Eigenvalues()
		if p.Sub(best).Length() < homeRadius && !(curvature > 0 && curvature < 1e-3*bestCurvature) {
			box = box.Include(p)
		}
	}
	if best.Length() < homeRadius && plane.Finite(l.Loss(plane.Vec{})) {
		box = box.Include(plane.Vec{})
	}
	size := box.Size().Times(1.4)
	return tidyBox(plane.Around(box.Centre(), xy(max(size.X, 6), max(size.Y, 4))))
}

// leadsDown reports whether a start has a slope to speak of, and steepest descent from it ends at a minimum in the box.
func (l *Surface) leadsDown(start plane.Vec, box plane.Box) bool {
	const steps = 120
	first, gradient := l.LossGradient(start)
	height, distance := first-l.Loss(l.Minima[0]), start.Sub(l.Minima[0]).Length()
	if !plane.Finite(first) || !gradient.Finite() || !(gradient.Length()*distance > 0.05*height) {
		return false
	}
	p, loss, stride := start, first, box.Span()/60
	for i := 0; i < steps && gradient != (plane.Vec{}); i++ {
		next := p.Sub(gradient.Times(stride / gradient.Length()))
		if nextLoss, nextGradient := l.LossGradient(next); nextLoss < loss && nextGradient.Finite() {
			p, loss, gradient = next, nextLoss, nextGradient
		} else {
			stride /= 2
		}
		if !box.Grow(1.5).Contains(p) {
			return false
		}
	}
	end, ok := MinimumWithin(l.Function, p, box.Span())
	return ok && box.Contains(end) && first-l.Loss(end) > 0.1*height
}

// anyStart returns a point near a corner, or failing that anywhere, that has a slope.
func (l *Surface) anyStart(box plane.Box) plane.Vec {
	candidates := edges(box)[:4]
	for _, probe := range slices.Backward(probes) {
		if p := box.Centre().Add(probe); box.Grow(0.9).Contains(p) {
			candidates = append(candidates, p)
		}
	}
	slopes, steepest := make([]float64, len(candidates)), 0.0
	for i := range candidates {
		candidates[i] = tidy(candidates[i], box.Span()).Without(l.Ignores)
		if loss, gradient := l.LossGradient(candidates[i]); plane.Finite(loss) && gradient.Finite() {
			slopes[i] = gradient.Length()
			steepest = max(steepest, slopes[i])
		}
	}
	return candidates[max(0, slices.IndexFunc(slopes, func(slope float64) bool { return slope > 1e-4*steepest }))]
}
