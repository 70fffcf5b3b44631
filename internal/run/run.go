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

	objective onSurface
	// gradients hands Gradient to the optimizer. They take turns, so that the last step's can still be read.
	gradients  [2][2]float64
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
	r.Loss, r.Gradient = spec.Surface.LossGradient(r.Vec)
	r.gradients[0] = r.Gradient.Pair()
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
		o.Know(r.Loss, r.gradients[r.T&1][:])
	} else {
		o.Forget()
	}
	o.Update(r.next())
	delta := plane.VecOf(o.Delta).Without(r.Surface.Ignores)
	next := r.Sub(delta)
	if o.NoGradient || !next.Finite() {
		return r.failToStep(next)
	}
	if o.NoStep && r.giveUp() {
		return false
	}
	if r.Region != nil && !r.Region.Contains(next) {
		next = r.Region.Project(next)
		delta = r.Sub(next)
		o.Forget()
	}
	loss, gradient := r.objective.last.Loss, r.objective.lastGradient
	if next != r.objective.last.Vec {
		loss, gradient = r.Surface.LossGradient(next)
	}
	if !plane.Finite(loss) {
		r.lostLoss = loss
		return r.fail(r.T+1, r.blame(next))
	}
	r.T++
	r.Point, r.Gradient, r.EndStep = Point{next, loss}, gradient, r.T
	gradient.Put(r.gradients[r.T&1][:])
	next.Put(o.Theta)
	switch {
	case beyond(next.X, DivergedBeyond) || beyond(next.Y, DivergedBeyond):
		r.Status = Diverged
	case !beyond(delta.X, r.Tolerance) && shorter(delta, r.Tolerance) && r.stop():
	case r.T == r.Steps:
		r.Status = Unfinished
	case o.Evaluations() > r.allowance:
		r.Status, r.stopNote = Unfinished, Costly
	}
	return true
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
	return !beyond(v.X, limit) && !beyond(v.Y, limit) && v.Length() < limit
}

func beyond(x, limit float64) bool { return x > limit || x < -limit }
