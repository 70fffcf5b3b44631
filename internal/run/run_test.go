package run_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"downhill/internal/base/pool"
	"downhill/internal/maths/region"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/surface"
)

// On the slope J = x, each step is as long as its η.
func TestScheduleSetsEachStepsRate(t *testing.T) {
	spec := specOn(typedIn(t, "x"), optim.Descent, 8, 0, 0)
	spec.Steps, spec.Schedule = 5, optim.Schedule{Shape: optim.Stairs, Every: 2, Factor: 0.25, Warmup: 2}
	points := run.Complete(spec).Points
	for step, want := range []float64{0, -4, -12, -14, -16, -16.5} {
		if points[step].X != want {
			t.Errorf("step %d: at %v, want %v", step, points[step].X, want)
		}
	}
}

func TestRandomRunsDependOnTheSeedAlone(t *testing.T) {
	batched := specOn(surface.Line.Model.BuiltIn(1), optim.Adam, 0.03, -1, -1)
	noisy := batched
	batched.Batch, noisy.Noise = 10, 0.5
	for _, spec := range []run.Spec{batched, noisy} {
		alone := run.Complete(spec).Points
		beside, other := run.NewTrace(spec, nil), run.NewTrace(batched, nil)
		for !beside.Advance(7) {
			other.Advance(3)
		}
		paced, err := run.CompleteIn(t.Context(), pool.New(), spec)
		if err != nil || !slices.Equal(alone, beside.Points) || !slices.Equal(alone, paced.Points) {
			t.Errorf("batch %d, noise %v: the path changed, %v", spec.Batch, spec.Noise, err)
		}
		if spec.Seed++; run.Complete(spec).Points[9] == alone[9] {
			t.Errorf("batch %d, noise %v: a new seed changed nothing", spec.Batch, spec.Noise)
		}
	}
}

func TestBatchOfAllRowsIsTheFullBatch(t *testing.T) {
	spec := specOn(surface.Line.Model.BuiltIn(1), optim.Descent, 0.03, -1, -1)
	full := run.Complete(spec).Points
	for batch, same := range map[int]bool{999: false, 1000: true, 5000: true} {
		if spec.Batch = batch; slices.Equal(run.Complete(spec).Points, full) != same {
			t.Errorf("batch %d: sameness should be %v", batch, same)
		}
	}
}

// On level ground the gradient that a rule sees is the noise itself.
func TestEveryRunDrawsTheSameNoise(t *testing.T) {
	const steps = 4000
	a, b := specOn(typedIn(t, "0x"), optim.Descent, 1, 0, 0), specOn(typedIn(t, "0x"), optim.Nesterov, 0.1, 3, 3)
	a.Noise, b.Noise, a.Steps, b.Steps = 2, 4, steps, steps
	first, second, variance := run.Begin(a), run.Begin(b), 0.0
	for first.Step() && second.Step() {
		g := first.Optimizer.Grad[0]
		if variance += g * g / steps; second.Optimizer.Grad[0] != 2*g {
			t.Fatalf("step %d: %v and %v", first.T, g, second.Optimizer.Grad[0])
		}
	}
	if math.Abs(variance-4) > 0.3 {
		t.Errorf("variance %v, want 4", variance)
	}
}

func TestWalkStopsWithItsContext(t *testing.T) {
	spec := specOn(surface.Logistic.Model.BuiltIn(1), optim.Descent, 1e-3, -1, -1)
	spec.Steps = 100_000
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r := run.Begin(spec)
	err := r.Walk(ctx, pool.New(), spec.Steps, func(*run.Run) { cancel() })
	if !errors.Is(err, context.Canceled) || r.T > spec.StepsPerSlice() {
		t.Errorf("%v after %d steps", err, r.T)
	}
}

func TestStepsDoNotAllocate(t *testing.T) {
	for name, surf := range map[string]surface.Surface{
		"beale": surface.Beale.Build(nil), "logistic": surface.Logistic.Model.BuiltIn(1).Scaled(2), "typed": typedIn(t, "x^2 + exp(y)"),
	} {
		for _, method := range optim.Methods {
			plain := specOn(surf, method, 1e-3, 2, 0.3)
			if plain.Tolerance = 0; method.NeedsRegion {
				plain.Region = &region.Region{Shape: region.Disc, Numbers: []float64{2, 0, 1}}
			}
			laden := plain
			laden.Batch, laden.Noise, laden.Schedule.Shape, laden.Sampling = 5, 0.1, optim.Cosine, run.Shuffle
			for _, spec := range []run.Spec{plain, laden} {
				run.Complete(spec) // A data surface works out some sums when they are first needed.
				r := run.Begin(spec)
				if allocations := testing.AllocsPerRun(10, func() { r.Step() }); allocations > 0 || r.T < 11 {
					t.Errorf("%s on %s: %v allocations a step, over %d steps", method.ID, name, allocations, r.T)
				}
			}
		}
	}
}
