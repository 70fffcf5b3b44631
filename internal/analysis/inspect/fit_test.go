package inspect

import (
	"slices"
	"testing"

	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/surface"
)

func TestFitShowsTheBatchThatTheStepUses(t *testing.T) {
	full := specOf("line", optim.Descent, 0.03)
	batched := full
	batched.Batch = 5
	for _, point := range []int{0, 7, full.Steps + 9} {
		report := must(Fit(t.Context(), workers, []run.Spec{full, batched}, point))(t)
		if len(report.Points) != 1000 || report.Runs[0].Batch != nil || len(report.Runs[1].Batch) != 5 {
			t.Fatalf("%d points, batches %v and %v", len(report.Points), report.Runs[0].Batch, report.Runs[1].Batch)
		}
		step := mustStep(t, batched, point)
		var sum plane.Vec
		for _, row := range report.Runs[1].Batch {
			p := vec(report.Points[row])
			sum = sum.Add(plane.Vec{X: p.X, Y: 1}.Times(2 * (step.From[0]*p.X + step.From[1] - p.Y)))
		}
		expectPair(t, "gradient", *step.Gradient, sum.X/5, sum.Y/5)

		theta := run.Complete(batched).Points[min(point, full.Steps)]
		for _, p := range report.Runs[1].Curves[0] {
			expect(t, "line", p[1], theta.X*p[0]+theta.Y, 1e-12)
		}
	}
}

// The rows lie on Y = 2X + 3X₂, which Newton's method finds in one step.
func TestFitOfTwoFeaturesHasTwoCurves(t *testing.T) {
	spec := specOf("sparse", optim.Newton, 1)
	spec.Surface = new(surface.Sparse.Model.Over([]surface.Row{{X: 0}, {X: 1, X2: 1, Y: 5}, {X: 10, Y: 20}, {X: 2, X2: 3, Y: 13}}))
	report := must(Fit(t.Context(), workers, []run.Spec{spec}, 1))(t)
	if !slices.Equal(report.Flagged, []int{1, 3}) || report.Feature != 2 {
		t.Errorf("flagged %v, mean %v", report.Flagged, report.Feature)
	}
	curves := report.Runs[0].Curves
	expectPair(t, "left end without the feature", curves[0][0], -0.5, -1)
	expectPair(t, "right end with it", curves[1][len(curves[1])-1], 10.5, 27)
}

func TestFitNeedsData(t *testing.T) {
	for _, specs := range [][]run.Spec{nil, {specOf("bowl", optim.Descent, 0.1)}} {
		if _, err := Fit(t.Context(), workers, specs, 0); err == nil {
			t.Error("no error")
		}
	}
}
