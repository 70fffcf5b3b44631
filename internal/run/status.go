package run

import (
	"math"

	"downhill/internal/plane"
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
func classify(s surface.Surface, p, gradient plane.Vec) Status {
	if surface.KinkAt(s, p) {
		return nameOf(surface.Surroundings(s, p, 1e-6*(1+p.Length())))
	}
	hessian := s.Hessian(p)
	newton, ok := hessian.Solve(gradient)
	if !ok || !(newton.Length() < trustedNewtonStep) {
		return Flat
	}
	least, greatest := hessian.Eigenvalues()
	nextLeast, nextGreatest := s.Hessian(p.Sub(newton)).Eigenvalues()
	steady := func(before, after float64) bool { return math.Abs(after-before) < trustedDrift*math.Abs(before) }
	if !steady(least, nextLeast) || !steady(greatest, nextGreatest) {
		return Flat
	}
	return nameOf(least < 0, greatest > 0)
}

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
