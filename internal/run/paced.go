package run

import (
	"context"

	"downhill/internal/base/pool"
)

// StepsPerSlice returns how many steps make one turn's work in a pool.
func (s *Spec) StepsPerSlice() int { return max(1, pool.SliceCost/s.StepCost()) }

// Walk steps on until the run ends or has taken until steps, sharing the processor with other work.
// If visit is not nil it sees the run after each new point.
func (r *Run) Walk(ctx context.Context, workers *pool.Pool, until int, visit func(*Run)) error {
	for r.Status == "" && r.T < until {
		err := workers.Do(ctx, func() {
			for n := min(r.StepsPerSlice(), until-r.T); n > 0 && r.Step(); n-- {
				if visit != nil {
					visit(r)
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// AdvanceIn is Advance, sharing the processor with other work.
func (t *Trace) AdvanceIn(ctx context.Context, workers *pool.Pool, n int) error {
	return t.Walk(ctx, workers, t.T+n, func(r *Run) { t.Points = append(t.Points, r.Point) })
}

// CompleteIn is Complete, sharing the processor with other work.
func CompleteIn(ctx context.Context, workers *pool.Pool, spec Spec) (*Trace, error) {
	t := NewTrace(spec, make([]Point, 0, spec.Steps+1))
	return t, t.AdvanceIn(ctx, workers, spec.Steps)
}
