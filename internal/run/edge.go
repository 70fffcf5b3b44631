package run

import (
	"downhill/internal/maths/plane"
	"downhill/internal/maths/region"
	"downhill/internal/surface"
)

// projectedGradient returns the part of the gradient that the region lets a short step follow.
func projectedGradient(within *region.Region, p, gradient plane.Vec) plane.Vec {
	rate := 1e-5 * (1 + p.Length()) / gradient.Length()
	return p.Sub(within.Project(p.Sub(gradient.Times(rate)))).Times(1 / rate)
}

// classifyEdge names a place where the region holds a run. It is a saddle if the loss falls along the edge.
func classifyEdge(l *surface.Surface, within *region.Region, p plane.Vec) Status {
	loss, g := l.LossGradient(p)
	reach := trustedNewtonStep * (1 + p.Length())
	along := plane.Vec{X: -g.Y, Y: g.X}.Times(reach / g.Length())
	falls := func(side float64) bool {
		return l.Loss(within.Project(p.Add(along.Times(side)))) < loss-1e-9*reach*g.Length()
	}
	return nameOf(falls(1) && falls(-1), true)
}

// heldNear returns a place on the region's edge, within radius of p, where projected descent comes to rest.
// Its kind is empty if there is none.
func heldNear(l *surface.Surface, within *region.Region, p plane.Vec, radius float64) (plane.Vec, Status) {
	const descentSteps = 60
	q := p
	loss, gradient := l.LossGradient(q)
	rate := radius / gradient.Length()
	for range descentSteps {
		next := within.Project(q.Sub(gradient.Times(rate)))
		if nextLoss, nextGradient := l.LossGradient(next); nextLoss < loss {
			q, loss, gradient, rate = next, nextLoss, nextGradient, 2*rate
		} else {
			rate /= 4
		}
		if !(q.Sub(p).Length() <= radius) {
			break
		}
		if projectedGradient(within, q, gradient).Length() < 1e-5*gradient.Length() {
			return q, classifyEdge(l, within, q)
		}
	}
	return p, ""
}
