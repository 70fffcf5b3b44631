package sweep

import (
	"reflect"
	"sync/atomic"
	"testing"

	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/surface"
)

func fair(t *testing.T, specs ...run.Spec) Result {
	t.Helper()
	result, err := Fair(t.Context(), workers, specs)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestFairFindsTheKnownBestRates(t *testing.T) {
	// Descent on the ravine is fastest at 2/(λmin + λmax) in the long run, and a little above over a finite one.
	result := fair(t, specOf(surface.Bowl, optim.Descent, 7, 500), specOf(surface.Ravine, optim.Descent, 0, 500),
		specOf(surface.Booth, optim.Newton, 0.1, 500))
	for i, want := range []float64{0.5, 2 / 4.2, 1} {
		if got := result.Runs[i].Values["lr"]; !within(got, want, 0.03) {
			t.Errorf("run %d: η %g, want %g", i, got, want)
		}
	}
}

func TestFairValuesGiveTheReportedRuns(t *testing.T) {
	var specs []run.Spec
	for _, method := range optim.Classics {
		specs = append(specs, specOf(surface.Beale, method, 1, 500))
	}
	for i, tuned := range fair(t, specs...).Runs {
		spec := specs[i]
		if trace := run.Complete(applied(spec, tuned)); trace.Loss != *tuned.Loss || trace.Loss > 0.05 ||
			!reflect.DeepEqual(tuned.Steps, trace.Outcome().Arrived) {
			t.Errorf("%s with %v ends at a loss of %g, reported as %g", spec.Method.ID, tuned.Values, trace.Loss, *tuned.Loss)
		}
	}
}

func TestFairBudgetsAreEqualAndAsStated(t *testing.T) {
	for cost, want := range map[int]int{1: 96, 2_000_000: 12} {
		var calls [2]atomic.Int64
		var specs []run.Spec
		for i, method := range []*optim.Method{optim.Adam, optim.Adadelta} {
			spec := specOf(surface.Saddle, method, 1, 3)
			spec.Surface.Function, spec.Surface.Cost = counted{spec.Surface.Function, &calls[i]}, cost
			specs = append(specs, spec)
		}
		// A trial, like the run itself, evaluates its start and three steps.
		if result := fair(t, specs...); result.Trials != want || int(calls[0].Load()) != 4*(want+1) || int(calls[1].Load()) != 4*(want+1) {
			t.Errorf("cost %d: %d trials, with %d and %d evaluations", cost, result.Trials, calls[0].Load(), calls[1].Load())
		}
	}
}

func TestFairLeavesAHopelessRunAlone(t *testing.T) {
	spec := specOf(surface.Beale, optim.Adam, 1, 5)
	spec.Start.Y = 1e200
	if tuned := fair(t, spec).Runs[0]; len(tuned.Values) != 0 || tuned.Loss != nil || tuned.Steps != nil {
		t.Errorf("got %+v", tuned)
	}
}

func applied(spec run.Spec, tuned Tuned) run.Spec {
	for key, value := range tuned.Values {
		spec.Method.Param(key).Set(&spec.Settings, value)
	}
	return spec
}

func TestFairNeverMakesARunWorse(t *testing.T) {
	if got := fair(t, specOf(surface.Ravine, optim.Newton, 1, 500)).Runs[0].Values["lr"]; got != 1 {
		t.Errorf("Newton's η became %v", got)
	}
	for _, d := range []*surface.Description{surface.Camel, surface.Wells, surface.Rastrigin, surface.Saddle, surface.Plateau} {
		for _, method := range optim.Classics {
			spec := specOf(d, method, 0.02, 300)
			before, after := run.Complete(spec), run.Complete(applied(spec, fair(t, spec).Runs[0]))
			if after.Loss > before.Loss+1e-7 {
				t.Errorf("%s on %s went from %v to %v", method.ID, d.ID, before.Loss, after.Loss)
			}
		}
	}
}

// On the ravine, κ is 20, and Polyak's γ is ((√20 − 1)/(√20 + 1))² = 0.40.
func TestFairTunesMomentumToo(t *testing.T) {
	tuned := fair(t, specOf(surface.Ravine, optim.Momentum, 0.01, 500)).Runs[0]
	if gamma := tuned.Values["gamma"]; gamma < 0.25 || gamma > 0.6 || *tuned.Steps > 20 {
		t.Errorf("%v arrives at step %d", tuned.Values, *tuned.Steps)
	}
}
