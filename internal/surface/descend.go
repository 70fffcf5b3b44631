package surface

import (
	"math"

	"downhill/internal/maths/plane"
)

// polish turns minima known to a few digits into ones good to the last.
func polish(s Function, rough ...plane.Vec) []plane.Vec {
	for i, p := range rough {
		for range 8 {
			_, gradient := s.LossGradient(p)
			step, _ := s.Hessian(p).Solve(gradient)
			p = p.Sub(step)
		}
		rough[i] = p
	}
	return rough
}

// descend seeks a local minimum by damped Newton steps (Levenberg–Marquardt). It reports false
// where the loss keeps falling, flattens out for ever or leaves its domain.
func descend(s Function, p plane.Vec) (plane.Vec, bool) { return MinimumWithin(s, p, 1e9) }

// MinimumWithin is a descent that gives up once it is farther than radius from where it began.
func MinimumWithin(s Function, from plane.Vec, radius float64) (plane.Vec, bool) {
	p := from
	loss, gradient := s.LossGradient(p)
	damping := gradient.Length()
	for range 150 {
		if !plane.Finite(loss) || !gradient.Finite() || p.Sub(from).Length() > radius {
			break
		}
		h := s.Hessian(p)
		least, _ := h.Eigenvalues()
		h.XX += damping + max(0, -least)
		h.YY += damping + max(0, -least)
		step, _ := h.Solve(gradient)
		if step.Length() <= 1e-13*(1+p.Length()) {
			return p, isLowPoint(s, p)
		}
		if nextLoss, nextGradient := s.LossGradient(p.Sub(step)); nextLoss < loss {
			p, loss, gradient, damping = p.Sub(step), nextLoss, nextGradient, damping/5
		} else {
			damping = max(damping*8, gradient.Length()/(1+p.Length()))
		}
	}
	return p, false
}

// isLowPoint reports whether the loss nearby is nowhere lower than at p and somewhere higher.
func isLowPoint(s Function, p plane.Vec) bool {
	lower, higher := Surroundings(s, p, 1e-3*(1+p.Length()))
	return higher && !lower
}

// Surroundings reports whether the loss is lower, and whether it is higher, anywhere on a circle
// about p. A loss that has no value counts as lower, since a path can fall off there.
func Surroundings(s Function, p plane.Vec, radius float64) (lower, higher bool) {
	const directions, apart = 32, tau / 32
	centre := s.Loss(p)
	rounding := 1e-14 * math.Abs(centre)
	riseAt := func(angle float64) float64 { return s.Loss(p.Add(plane.Polar(radius, angle))) - centre }
	least, lowest := math.Inf(1), 0.0
	for i := range directions {
		rise := riseAt(apart * float64(i))
		lower, higher = lower || !(rise >= -rounding), higher || rise > rounding
		if rise < least {
			least, lowest = rise, apart*float64(i)
		}
	}
	// A narrow valley can pass between two directions, on either side.
	// The floor of a level one can seem to dip by a hair, since p is only nearly on it.
	dip := rounding + 1e-6*math.Abs(riseAt(lowest+tau/4))
	for _, angle := range []float64{lowest, lowest + tau/2} {
		for width := apart / 2; width > 1e-6 && !lower; width /= 2 {
			left, here, right := riseAt(angle-width), riseAt(angle), riseAt(angle+width)
			if left < min(here, right) {
				angle -= width
			} else if right < here {
				angle += width
			}
			lower = min(left, right) < -dip
		}
	}
	return lower, higher
}
