// Package run is the only stepping loop: an optimizer on a loss, with schedule, batches and noise.
// A Loop takes any number of parameters. A Run is one on a surface, with a region, stopping and a named ending.
package run

import (
	"math"

	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/surface"
)

// DivergedBeyond is the size of coordinate at which a run has diverged.
const DivergedBeyond = 1e12

// Point is θ and its loss.
type Point struct {
	plane.Vec
	Loss float64
}

// Run is a run in progress on a surface. It must not be copied.
type Run struct {
	Spec
	Loop
	Point
	Gradient plane.Vec // exact, at θ
	Status   Status    // empty until the run ends
	// EndStep is T, or the step after it if that one failed.
	EndStep int

	objective  onSurface
	ordinary   bool    // it has both coordinates, and no region, search or noise
	lostLoss   float64 // at the point that a failed step led to
	ruleFailed bool    // the rule itself had no value
	stopNote   Note    // why it ended early, where Status does not say
	// allowance limits a search's evaluations, so that no run takes many times the work that Spec.StepCost expects.
	allowance int
}

// Begin returns a run at its start. If the loss has no value there, it has already ended.
func Begin(spec Spec) *Run {
	r := &Run{}
	r.Restart(spec)
	return r
}

// Restart makes r a new run, in the memory of the last.
func (r *Run) Restart(spec Spec) {
	r.Spec, r.Status, r.EndStep, r.lostLoss, r.ruleFailed, r.stopNote = spec, "", 0, 0, false, ""
	r.Vec = spec.Region.Project(spec.Start)
	r.Start, r.Region = r.Vec, spec.Region.Along(r.Vec, spec.Surface.Ignores)
	r.objective = onSurface{Surface: spec.Surface, needsLoss: r.Searches() || spec.Method.ComparesLosses}
	r.allowance = math.MaxInt
	if r.Searches() {
		r.allowance = 8*spec.Steps*(1+r.ExtraEvaluations()) + 2*optim.MaxTrials
	}
	start := r.Pair()
	r.start(&r.Config, &r.objective, r.Region, start[:], spec.Steps, spec.Seed)
	r.ordinary = r.Region == nil && r.Noise == 0 && !r.objective.needsLoss && r.Surface.Ignores == plane.NoAxis
	r.Loss, r.Gradient = spec.Surface.LossGradient(r.Vec)
	r.objective.last, r.objective.lastGradient = r.Point, r.Gradient
	if !plane.Finite(r.Loss) {
		r.fail(0, r.blame(r.Vec))
	}
}

// Step takes the next step and reports whether it gave a new point. It allocates nothing.
func (r *Run) Step() bool {
	if r.Status != "" {
		return false
	}
	o := &r.Optimizer
	if r.Gradient.Finite() {
		o.Know(r.Loss, r.Gradient)
	} else {
		o.Forget()
	}
	o.Update(r.next())
	delta := plane.VecOf(o.Delta)
	next := r.Sub(delta)
	if !r.ordinary || o.NoGradient || !next.Finite() {
		var ok bool
		if next, delta, ok = r.settle(delta); !ok {
			return false
		}
	}
	var loss float64
	var gradient plane.Vec
	if r.ordinary {
		loss, gradient = r.Surface.LossGradient(next)
	} else {
		loss, gradient = r.objective.at(next)
	}
	if !plane.Finite(loss) {
		r.lostLoss = loss
		return r.fail(r.T+1, r.blame(next))
	}
	r.T++
	r.Point, r.Gradient, r.EndStep = Point{next, loss}, gradient, r.T
	next.Put(o.Theta)
	// Squares are quicker to compare, and let through every step that could be the last.
	if !r.ordinary || r.T == r.Steps || next.Dot(next) > DivergedBeyond*DivergedBeyond || delta.X*delta.X <= r.Tolerance*r.Tolerance {
		r.checkEnd(delta)
	}
	return true
}

// settle returns where a step leads and its Δ, after any region and ignored coordinate. It reports false if the run ends instead.
func (r *Run) settle(delta plane.Vec) (next, settled plane.Vec, ok bool) {
	o := &r.Optimizer
	delta = delta.Without(r.Surface.Ignores)
	switch next = r.Sub(delta); {
	case o.NoGradient || !next.Finite():
		return next, delta, r.failToStep(next)
	case o.NoStep && r.giveUp():
		return next, delta, false
	case !r.Region.Contains(next):
		next = r.Region.Project(next)
		delta = r.Sub(next)
		o.Forget()
	}
	return next, delta, true
}

func (r *Run) checkEnd(delta plane.Vec) {
	switch {
	case math.Abs(r.X) > DivergedBeyond || math.Abs(r.Y) > DivergedBeyond:
		r.Status = Diverged
	case shorter(delta, r.Tolerance) && r.stop():
	case r.T == r.Steps:
		r.Status = Unfinished
	case r.Optimizer.Evaluations() > r.allowance:
		r.Status, r.stopNote = Unfinished, Costly
	}
}

// stop ends the run if it is at a stationary point, or held at the region's edge.
func (r *Run) stop() bool {
	if shorter(r.Gradient, r.Tolerance) {
		r.Status = classify(r.Surface, r.Vec, r.Gradient)
	} else if r.Region != nil && shorter(projectedGradient(r.Region, r.Vec, r.Gradient), r.Tolerance) {
		r.Status, r.stopNote = classifyEdge(r.Surface, r.Region, r.Vec), Constrained
	}
	return r.Status != ""
}

// giveUp ends a run whose search found no step, unless it may do better on the next batch or has nowhere left to go.
func (r *Run) giveUp() bool {
	const level = 1e-6 // the gradient at which a run with no tolerance has arrived
	if r.random || shorter(r.Gradient, max(r.Tolerance, level)) && (r.Tolerance == 0 || shorter(r.Gradient, r.Tolerance)) {
		return false
	}
	r.Status, r.stopNote, r.EndStep = Unfinished, NoStep, r.T+1
	return true
}

func (r *Run) failToStep(next plane.Vec) bool {
	switch o := &r.Optimizer; {
	case o.NoGradient:
		return r.fail(r.T+1, r.blame(r.Probe()))
	case math.IsInf(next.X, 0) || math.IsInf(next.Y, 0) || math.IsInf(o.Eta, 0):
		return r.fail(r.T+1, Diverged)
	}
	r.ruleFailed = true
	return r.fail(r.T+1, Undefined)
}

// Probe returns where the last step took its gradient if that was away from its θ, and otherwise θ.
func (r *Run) Probe() plane.Vec {
	if r.Optimizer.Probed {
		return plane.VecOf(r.Optimizer.Probe)
	}
	return r.Vec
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
