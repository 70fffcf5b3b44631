package training

import (
	"context"
	"slices"

	"downhill/internal/analysis/inspect"
	"downhill/internal/base/pool"
)

// Step explains what the step that leaves point t does to one weight, by its index in θ. Past the run's end
// it explains the last step. The weight is the x of the report's pairs.
func Step(ctx context.Context, workers *pool.Pool, spec Spec, t, weight int) (report inspect.Report, err error) {
	t = min(t, spec.Steps-1)
	r := Begin(spec)
	r.Optimizer.Explain()
	if err := r.Walk(ctx, workers, t, nil); err != nil {
		return report, err
	}
	if r.Status != "" { // It ended early, which no run does before its first step.
		return Step(ctx, workers, spec, max(0, r.T-1), weight)
	}
	err = workers.Do(ctx, func() {
		from := slices.Clone(r.Theta())
		report = inspect.Report{Step: t + 1, From: inspect.Pair{from[weight]}, Loss: finite(r.Loss())}
		if r.Step() {
			report.Next, report.NextLoss = &inspect.Pair{r.Theta()[weight]}, finite(r.Loss())
		}
		report.Status = r.Status
		report.Lines = inspect.Worked(&r.Config, r.Batched(), &r.Optimizer, from, inspect.Coordinate{Index: weight, Name: "w"})
	})
	return report, err
}

// finite returns nil in place of a number that JSON cannot carry.
func finite(x float64) *float64 {
	if !allFinite(x) {
		return nil
	}
	return &x
}
