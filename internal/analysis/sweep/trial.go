package sweep

import (
	"context"
	"sync"

	"downhill/internal/base/pool"
	"downhill/internal/run"
)

// trial is a run to make, and where to put its outcome.
type trial struct {
	spec   run.Spec
	result *outcome
}

// outcome is what a sweep keeps of a run.
type outcome struct {
	done bool
	code byte    // Diverged, Escaped or 0
	loss float64 // at the last step
	last int     // that step
	// Rest is the stationary point that the run reached. Its Kind is empty if there is none.
	run.Rest
}

// converged reports whether the run stayed at a place that it has no known way down from.
func (o *outcome) converged() bool { return o.Kind == run.Minimum || o.Kind == run.Flat }

// locator finds the stationary point that an ended run reached.
type locator func(t *run.Trace) (run.Rest, bool)

// paths recycles the memory for a run's points.
var paths = sync.Pool{New: func() any { return new(run.Trace) }}

// runAll makes the runs one after another. A slice of work can hold many short runs or part of a long one.
func runAll(ctx context.Context, workers *pool.Pool, trials []trial, locate locator) error {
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
					*trials[0].result = judge(trace, locate)
					left -= trace.JudgingCost()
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

func judge(t *run.Trace, locate locator) outcome {
	switch {
	case t.Escaped():
		return outcome{done: true, code: Escaped, loss: t.Loss}
	case t.Status.Failed(),
		t.Loss > t.Points[0].Loss && t.Sub(t.Start).Length() > runawaySpans*t.Surface.Box.Include(t.Start).Span():
		return outcome{done: true, code: Diverged}
	}
	o := outcome{done: true, loss: t.Loss, last: t.T}
	if rest, ok := locate(t); ok {
		o.Rest = rest
	}
	return o
}
