package sweep

import (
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
		spec, key := specs[i], "lr"
		if spec.Method == optim.Adadelta {
			key = "eps"
		}
		spec.Method.Param(key).Set(&spec.Settings, tuned.Values[key])
		if trace := run.Complete(spec); len(tuned.Values) != 1 || trace.Loss != *tuned.Loss || trace.Loss > 0.05 {
			t.Errorf("%s with %v ends at a loss of %g, reported as %g", spec.Method.ID, tuned.Values, trace.Loss, *tuned.Loss)
		}
	}
}

func TestFairBudgetsAreEqualAndAsStated(t *testing.T) {
	for cost, want := range map[int]int{1: 48, 2_000_000: 12} {
		var calls [2]atomic.Int64
		var specs []run.Spec
		for i, method := range []*optim.Method{optim.Adam, optim.Adadelta} {
			spec := specOf(surface.Saddle, method, 1, 3)
			spec.Landscape.Surface, spec.Landscape.Cost = counted{spec.Landscape.Surface, &calls[i]}, cost
			specs = append(specs, spec)
		}
		// A trial evaluates its start and three steps, then looks once for a minimum.
		if result := fair(t, specs...); result.Trials != want || int(calls[0].Load()) != 5*want || int(calls[1].Load()) != 5*want {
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
