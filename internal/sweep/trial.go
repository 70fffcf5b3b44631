package sweep

import (
	"context"
	"sync"

	"downhill/internal/plane"
	"downhill/internal/pool"
	"downhill/internal/run"
	"downhill/internal/surface"
)

// trial is a run to make, and where to put its outcome.
type trial struct {
	spec   run.Spec
	result *outcome
}

// outcome is what a sweep keeps of a run.
type outcome struct {
	done     bool
	diverged bool
	loss     float64 // at the last step
	last     int     // that step
	// place is the stationary point that the run reached, and kind names it. kind is empty if there is none.
	place plane.Vec
	kind  run.Status
	steps int // from which the run stayed near place
	// stayed tells a run that came to rest, or spent its last tenth there, from one that was swinging past.
	stayed bool
}

// converged reports whether the run stayed at a place that it has no known way down from.
func (o *outcome) converged() bool { return o.stayed && (o.kind == run.Minimum || o.kind == run.Flat) }

// nearness returns how close to its destination a run must be to have reached it.
type nearness func(t *run.Trace) float64

// paths recycles the memory for a run's points.
var paths = sync.Pool{New: func() any { return new(run.Trace) }}

// runAll makes the runs one after another. A slice of work can hold many short runs or part of a long one.
func runAll(ctx context.Context, workers *pool.Pool, trials []trial, near nearness) error {
	trace := paths.Get().(*run.Trace)
	defer paths.Put(trace)
	begun := false
	for len(trials) > 0 {
		err := workers.Do(ctx, func() {
			for left := pool.SliceCost; left > 0 && len(trials) > 0; {
				if !begun {
					trace.Restart(trials[0].spec)
				}
				before, cost := trace.T, trace.StepCost()
				begun = !trace.Advance(max(1, left/cost))
				left -= (trace.T - before) * cost
				if !begun {
					*trials[0].result = judge(trace, near(trace))
					left -= judgingCost(&trace.Spec)
					trials = trials[1:]
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// runawaySpans is how many viewports away a run that has climbed above its start counts as diverged.
// Just past the stability limit, a run grows too slowly to reach run.DivergedBeyond in time.
const runawaySpans = 10

func judge(t *run.Trace, radius float64) outcome {
	if t.Status.Failed() ||
		t.Loss > t.Points[0].Loss && t.Sub(t.Start).Length() > runawaySpans*t.Landscape.Box.Include(t.Start).Span() {
		return outcome{done: true, diverged: true}
	}
	o := outcome{done: true, loss: t.Loss, last: t.T}
	if t.Status.Stopped() {
		o.place, o.kind = t.Vec, t.Status
	} else if minimum, ok := minimumNear(t.Landscape, t.Vec, radius); ok {
		o.place, o.kind = minimum, run.Minimum
	} else {
		return o
	}
	o.steps = t.StaysFrom(o.place, radius)
	o.stayed = t.Status.Stopped() || o.steps <= t.T*9/10
	return o
}

const newtonSteps = 6

func judgingCost(spec *run.Spec) int { return 3 * newtonSteps * max(1, spec.Landscape.Cost) }

// minimumNear returns a minimum within radius of p: a known one, or one that Newton's method finds.
func minimumNear(landscape *surface.Landscape, p plane.Vec, radius float64) (plane.Vec, bool) {
	for _, minimum := range landscape.Minima {
		if minimum.Sub(p).Length() <= radius {
			return minimum, true
		}
	}
	q := p
	for range newtonSteps {
		_, gradient := landscape.LossGradient(q)
		hessian := landscape.Hessian(q)
		step, ok := hessian.Solve(gradient)
		if !ok {
			// Along the floor of a level valley there is no curvature, and nowhere to go.
			return q, gradient == plane.Vec{} && hessian.XX+hessian.YY > 0
		}
		q = q.Sub(step)
		if least, _ := hessian.Eigenvalues(); !(least > 0 && q.Sub(p).Length() <= radius) {
			break
		}
		if step.Length() <= radius/1000 {
			return q, true
		}
	}
	return p, false
}
