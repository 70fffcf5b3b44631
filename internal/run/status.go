package run

import (
	"math"

	"downhill/internal/maths/plane"
	"downhill/internal/surface"
)

// Status says how a run ended.
type Status string

// The ways to end.
const (
	Minimum    Status = "minimum"
	Saddle     Status = "saddle"
	Maximum    Status = "maximum"
	Flat       Status = "flat" // stopped where the Hessian cannot tell what kind of place it is
	Diverged   Status = "diverged"
	Undefined  Status = "undefined"
	Unfinished Status = "unfinished"
)

// Stopped reports whether the run came to rest.
func (s Status) Stopped() bool { return s == Minimum || s == Saddle || s == Maximum || s == Flat }

// Failed reports whether the run blew up or left the loss's domain.
func (s Status) Failed() bool { return s == Diverged || s == Undefined }

// The Hessian is trusted only if its own model's stationary point is this near, and it is much the
// same there. Otherwise x³ + y² would have a minimum and a plateau would be a saddle.
const (
	trustedNewtonStep = 1e-3
	trustedDrift      = 0.1
)

// classify names the place where a run came to rest.
func classify(l *surface.Surface, p, gradient plane.Vec) Status {
	if surface.KinkAt(l.Function, p) {
		return nameOf(surface.Surroundings(l.Function, p, 1e-6*(1+p.Length())))
	}
	hessian := l.Curvature(p)
	least, greatest := hessian.Eigenvalues()
	// On the floor of a level valley the smaller curvature is rounding error, of either sign.
	if min(math.Abs(least), math.Abs(greatest)) > 1e-9*max(-least, greatest) {
		if newton, ok := hessian.Solve(gradient); ok && newton.Length() < trustedNewtonStep {
			nextLeast, nextGreatest := l.Curvature(p.Sub(newton)).Eigenvalues()
			if steady(least, nextLeast) && steady(greatest, nextGreatest) {
				return nameOf(least < 0, greatest > 0)
			}
		}
	}
	if -least > greatest {
		return classifyValley(l, p, hessian.Times(-1).StiffAxis(), least)
	}
	return classifyValley(l, p, hessian.StiffAxis(), greatest)
}

func steady(before, after float64) bool {
	return math.Abs(after-before) < trustedDrift*math.Abs(before)
}

// classifyValley names a place whose curvature can be trusted in one direction at most, by the slope
// of the valley's floor, or the ridge's crest, a little way to each side.
func classifyValley(l *surface.Surface, p, across plane.Vec, curvature float64) Status {
	var falling, rising int
	for _, side := range []float64{-1, 1} {
		outward := plane.Vec{X: -across.Y, Y: across.X}.Times(side)
		q := p.Add(outward.Times(trustedNewtonStep * (1 + p.Length())))
		var gradient plane.Vec
		var h plane.Hessian
		for i := range newtonSteps {
			_, gradient = l.LossGradient(q)
			h = l.Curvature(q)
			bend, slope := across.Dot(h.Apply(across)), gradient.Dot(across)
			if !steady(curvature, bend) || i == newtonSteps-1 && !(math.Abs(slope/bend) < 1e-9*(1+q.Length())) {
				return Flat
			}
			q = q.Sub(across.Times(slope / bend))
		}
		// What rounding q does to each coordinate of the gradient.
		errorX, errorY := math.Abs(h.XX*q.X)+math.Abs(h.XY*q.Y), math.Abs(h.XY*q.X)+math.Abs(h.YY*q.Y)
		rounding := 1e-13 * (errorX*math.Abs(outward.X) + errorY*math.Abs(outward.Y))
		if slope := gradient.Dot(outward); slope > rounding {
			rising++
		} else if !(slope >= -rounding) {
			falling++
		}
	}
	if falling == 1 || rising == 1 {
		return Flat // The floor slopes, however gently.
	}
	return nameOf(curvature < 0 || falling > 0, curvature > 0 || rising > 0)
}

// newtonSteps is enough for Newton's method from nearby.
const newtonSteps = 6

// stationaryNear returns a stationary point within radius of p, and its kind; that is empty if it finds none.
func stationaryNear(l *surface.Surface, p plane.Vec, radius float64) (plane.Vec, Status) {
	for _, minimum := range l.Minima {
		if offset := minimum.Sub(p).Without(l.Ignores); offset.Length() <= radius {
			return p.Add(offset), Minimum
		}
	}
	q := p
	for range newtonSteps {
		_, gradient := l.LossGradient(q)
		if gradient == (plane.Vec{}) {
			return q, classify(l, q, gradient)
		}
		hessian := l.Curvature(q)
		step, ok := hessian.Solve(gradient)
		least, greatest := hessian.Eigenvalues()
		if q = q.Sub(step); !ok || !(q.Sub(p).Length() <= radius) {
			if ok && least > 1e-6*greatest {
				return p, ""
			}
			break
		}
		if step.Length() <= radius/1000 && math.Abs(least) > 1e-3*greatest {
			return q, nameOf(least < 0, greatest > 0)
		}
	}
	// At a kink, or in a level valley, Newton's method is no guide.
	if minimum, ok := surface.MinimumWithin(l.Function, p, radius); ok {
		return minimum, Minimum
	}
	return p, ""
}

// JudgingCost estimates the work of finding an ended run's destination.
func (s *Spec) JudgingCost() int { return 3 * newtonSteps * max(1, s.Surface.Cost) }

// nameOf names a stationary point by whether the loss falls, and whether it rises, in some direction.
func nameOf(falls, rises bool) Status {
	switch {
	case falls && rises:
		return Saddle
	case falls:
		return Maximum
	case rises:
		return Minimum
	}
	return Flat
}
