// Package run is the only stepping loop: an optimizer on a surface, with schedule, batches, noise and stopping.
package run

import (
	"math"

	"downhill/internal/maths/plane"
	"downhill/internal/maths/random"
	"downhill/internal/optim"
	"downhill/internal/surface"
)

// DivergedBeyond is the size of coordinate at which a run has diverged.
const DivergedBeyond = 1e12

// Config is the choices that one run makes for itself.
type Config struct {
	optim.Settings
	Schedule optim.Schedule
	Batch    int     // rows per gradient; 0 is all of them
	Noise    float64 // deviation of the Gaussian noise added to each gradient
}

// Spec is everything that decides a run's numbers.
type Spec struct {
	Config
	Surface   *surface.Surface
	Start     plane.Vec
	Steps     int
	Tolerance float64 // 0 never stops early
	Seed      uint32
}

// Batched reports whether gradients come from a sample of the rows.
func (s *Spec) Batched() bool {
	return s.Batch > 0 && s.Surface.Fit != nil && s.Batch < len(s.Surface.Fit.Rows)
}

// Random reports whether the path depends on the seed's draws.
func (s *Spec) Random() bool { return s.Batched() || s.Noise > 0 }

// GradientsPerStep returns how many rows' gradients a step needs: 1 on a surface with no data.
func (s *Spec) GradientsPerStep() int {
	switch {
	case s.Batched():
		return s.Batch
	case s.Surface.Fit != nil:
		return len(s.Surface.Fit.Rows)
	}
	return 1
}

// StepCost estimates the work of one step, in the units of surface.Surface.Cost.
func (s *Spec) StepCost() int {
	cost := s.BaseCost() + s.Method.ExtraCost + s.Schedule.Cost()
	if s.Noise > 0 {
		cost += noiseCost
	}
	return cost
}

const noiseCost = 6

// BaseCost is StepCost for an ordinary rule with no noise or schedule. Which links open, and which
// rates they are given, depend on it, so it must not change.
func (s *Spec) BaseCost() int {
	const rule = 3
	evaluation := max(1, s.Surface.Cost)
	cost := rule + evaluation
	if s.Batched() {
		cost += s.Batch
	} else if s.LookAhead() != nil {
		cost += evaluation
	}
	if s.Method.UsesHessian {
		cost += 2 * evaluation
	}
	return cost
}

// BatchRows returns the rows that step t draws.
func (s *Spec) BatchRows(t int) []int {
	source := random.New(s.Seed, random.Batch, t)
	rows := make([]int, s.Batch)
	for i := range rows {
		rows[i] = source.Below(len(s.Surface.Fit.Rows))
	}
	return rows
}

// Point is θ and its loss.
type Point struct {
	plane.Vec
	Loss float64
}

// Run is a run in progress. Copying it copies its whole state.
type Run struct {
	Spec
	Optimizer optim.Optimizer
	T         int // steps taken
	Point
	Gradient plane.Vec // exact, at θ
	Status   Status    // empty until the run ends
	// EndStep is T, or the step after it if that one failed.
	EndStep int

	lostLoss   float64 // at the point that a failed step led to
	ruleFailed bool    // the rule itself had no value
	lookAhead  float64
	plain      bool // η is constant and the rule sees just the exact gradient at θ
}

// Begin returns a run at its start. If the loss has no value there, it has already ended.
func Begin(spec Spec) (r Run) {
	r.Spec, r.Optimizer = spec, optim.New(spec.Settings)
	if param := spec.LookAhead(); param != nil {
		r.lookAhead = param.Get(new(spec.Settings)) // A copy, or the whole run would move to the heap.
	}
	r.plain = r.lookAhead == 0 && !spec.Random() && !spec.Schedule.Varies() && !spec.Method.UsesHessian
	r.Vec = spec.Start
	r.Loss, r.Gradient = spec.Surface.LossGradient(spec.Start)
	if !plane.Finite(r.Loss) {
		r.fail(0, r.blame(r.Vec))
	}
	return r
}

// Step takes the next step and reports whether it gave a new point. It allocates nothing.
func (r *Run) Step() bool {
	if r.Status != "" {
		return false
	}
	gradient, eta := r.Gradient, r.Rate
	if !r.plain {
		gradient, eta = r.sample(), r.Rate*r.Schedule.Multiplier(r.T+1, r.Steps)
	}
	if !gradient.Finite() {
		return r.fail(r.T+1, r.blame(r.Probe()))
	}
	delta := r.Optimizer.Update(r.Vec, gradient, eta).Without(r.Surface.Ignores)
	next := r.Sub(delta)
	if r.Optimizer.Overflowed() || math.IsInf(next.X, 0) || math.IsInf(next.Y, 0) || !plane.Finite(eta) {
		return r.fail(r.T+1, Diverged)
	}
	if !next.Finite() {
		r.ruleFailed = true
		return r.fail(r.T+1, Undefined)
	}
	loss, nextGradient := r.Surface.LossGradient(next)
	if !plane.Finite(loss) {
		r.lostLoss = loss
		return r.fail(r.T+1, r.blame(next))
	}
	r.T++
	r.Point, r.Gradient, r.EndStep = Point{next, loss}, nextGradient, r.T
	switch {
	case math.Abs(next.X) > DivergedBeyond || math.Abs(next.Y) > DivergedBeyond:
		r.Status = Diverged
	case shorter(nextGradient, r.Tolerance) && shorter(delta, r.Tolerance):
		r.Status = classify(r.Surface, next, nextGradient)
	case r.T == r.Steps:
		r.Status = Unfinished
	}
	return true
}

// Probe returns where the next step takes its gradient: θ, or the look-ahead point.
func (r *Run) Probe() plane.Vec { return r.Sub(r.Optimizer.Velocity().Times(r.lookAhead)) }

// sample returns the gradient that the next step sees.
func (r *Run) sample() plane.Vec {
	gradient := r.Gradient
	if r.Batched() {
		gradient = r.Surface.Fit.BatchGradient(r.Probe(), r.Batch, random.New(r.Seed, random.Batch, r.T+1))
	} else if r.lookAhead != 0 {
		var loss float64
		if loss, gradient = r.Surface.LossGradient(r.Probe()); !plane.Finite(loss) {
			return plane.Vec{X: loss} // ln x has a slope of 1/x at x < 0 only on paper.
		}
	}
	if r.Noise > 0 {
		source := random.New(r.Seed, random.Noise, r.T+1)
		gradient = gradient.Add(source.Gaussian().Times(r.Noise).Without(r.Surface.Ignores))
	}
	if r.Method.UsesHessian {
		r.Optimizer.Observe(r.Surface.Curvature(r.Vec), gradient)
	}
	return gradient
}

// blame says why the surface gave no finite number at p.
func (r *Run) blame(p plane.Vec) Status {
	if surface.UndefinedAt(r.Surface.Function, p) {
		return Undefined
	}
	return Diverged
}

func (r *Run) fail(step int, status Status) bool {
	r.Status, r.EndStep = status, step
	return false
}

func shorter(v plane.Vec, limit float64) bool {
	return math.Abs(v.X) < limit && math.Abs(v.Y) < limit && v.Length() < limit
}
