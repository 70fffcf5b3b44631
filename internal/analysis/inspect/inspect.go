// Package inspect explains runs: one step in full, a quantity over all steps, and the fit to the data.
//
// It has no update rule of its own. It replays the run and reads the engine's state, and its
// answers are ready for JSON: what is not finite is left out.
package inspect

import (
	"context"

	"downhill/internal/base/pool"
	"downhill/internal/maths/plane"
	"downhill/internal/run"
)

// Pair is x and y.
type Pair = [2]float64

// Polyline is points to be joined in order.
type Polyline []Pair

// replay returns the run after t steps, or at its end if that comes first.
func replay(ctx context.Context, workers *pool.Pool, spec run.Spec, t int) (*run.Run, error) {
	r := run.Begin(spec)
	err := r.Walk(ctx, workers, t, nil)
	return r, err
}

// finite returns nil in place of a number that JSON cannot carry.
func finite(x float64) *float64 {
	if !plane.Finite(x) {
		return nil
	}
	return &x
}

func finitePair(v plane.Vec) *Pair {
	if !v.Finite() {
		return nil
	}
	return new(v.Pair())
}
