package inspect

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"testing"

	"downhill/internal/base/pool"
	"downhill/internal/maths/formula"
	"downhill/internal/maths/plane"
	"downhill/internal/maths/region"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/surface"
)

var workers = pool.New()

func specOf(id string, method *optim.Method, rate float64) run.Spec {
	var surf surface.Surface
	if d := surface.Find(id); d.Model != nil {
		surf = d.Model.BuiltIn(1)
	} else {
		var dials []float64
		for _, dial := range d.Params {
			dials = append(dials, dial.Default)
		}
		surf = d.Build(dials)
	}
	settings, _ := method.Settings(optim.Textbook)
	settings.Rate = rate
	return run.Spec{
		Config:  run.Config{Settings: settings, Schedule: optim.Steady},
		Surface: &surf, Start: surf.Start, Steps: 500, Seed: 1,
	}
}

func typed(t *testing.T, text string, method *optim.Method, rate, x, y float64) run.Spec {
	t.Helper()
	f, err := formula.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	spec := specOf("bowl", method, rate)
	spec.Surface, spec.Start = &surface.Surface{Function: f, Box: spec.Surface.Box}, plane.Vec{X: x, Y: y}
	return spec
}

// must returns an answer that came without error and that JSON can carry.
func must[T any](answer T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err == nil {
			_, err = json.Marshal(answer)
		}
		if err != nil {
			t.Fatal(err)
		}
		return answer
	}
}

func mustStep(t *testing.T, spec run.Spec, point int) Report {
	t.Helper()
	return must(Step(t.Context(), workers, spec, point))(t)
}

func vec(p Pair) plane.Vec { return plane.Vec{X: p[0], Y: p[1]} }

func expect(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance*math.Abs(want)+1e-14) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func expectPair(t *testing.T, what string, got Pair, x, y float64) {
	t.Helper()
	expect(t, what+" x", got[0], x, 1e-7)
	expect(t, what+" y", got[1], y, 1e-7)
}

// Adam's first step is η along each axis, whatever the gradient: here (−1, −8).
func TestScalingTurnsTheStepAwayFromDescent(t *testing.T) {
	report := mustStep(t, specOf("ravine", optim.Adam, 0.1), 0)
	expectPair(t, "scale", *report.Scale, 0.1, 0.1/8)
	expectPair(t, "pushed", report.Arrows.Pushed, 0.1, 0.1)
	expectPair(t, "carried", report.Arrows.Carried, 0, 0)
	expectPair(t, "descent", report.Arrows.Descent, 0.1*math.Sqrt(2.0/65), 0.8*math.Sqrt(2.0/65))
}

func TestStepIsClampedToTheRun(t *testing.T) {
	short, stops := specOf("bowl", optim.Descent, 0.1), specOf("bowl", optim.Descent, 0.5)
	short.Steps, stops.Tolerance = 7, 1e-6 // η = ½ lands on the minimum, and the second step is 0.
	for _, c := range []struct {
		spec        run.Spec
		point, step int
		status      run.Status
	}{{short, -3, 1, ""}, {short, 5, 6, ""}, {short, 7, 7, run.Unfinished}, {stops, 2, 2, run.Minimum}, {stops, 1e6, 2, run.Minimum}} {
		if report := mustStep(t, c.spec, c.point); report.Step != c.step || report.Status != c.status {
			t.Errorf("point %d: step %d %q, want %d %q", c.point, report.Step, report.Status, c.step, c.status)
		}
	}
}

func TestFailedSteps(t *testing.T) {
	for _, c := range []struct {
		name           string
		spec           run.Spec
		step           int
		status         run.Status
		gradient, next bool
	}{
		{"no loss at the start", typed(t, "ln(x)", optim.Descent, 1, -1, 0), 0, run.Undefined, false, false},
		{"steps out of the domain", typed(t, "ln(x)", optim.Descent, 2, 1, 0), 1, run.Undefined, true, true},
		{"looks out of the domain", typed(t, "ln(x)", optim.Nesterov, 0.6, 1, 0), 2, run.Undefined, false, false},
		{"singular Hessian", typed(t, "x^2 + y", optim.Newton, 1, 1, 1), 1, run.Undefined, true, false},
		{"overflow", typed(t, "x^2", optim.Descent, 1e308, 9, 0), 1, run.Diverged, true, false},
	} {
		report := mustStep(t, c.spec, 100)
		if report.Step != c.step || report.Status != c.status || len(report.Lines) < 3 ||
			(report.Gradient != nil) != c.gradient || (report.Next != nil) != c.next || report.NextLoss != nil {
			t.Errorf("%s: %+v", c.name, report)
		}
	}
}

func TestAnswersStayFiniteWhenRunsBlowUp(t *testing.T) {
	for _, d := range surface.Catalogue {
		for _, method := range optim.Methods {
			for _, rate := range []float64{0, 30, 1e150, 1e308} {
				spec := specOf(d.ID, method, rate)
				if spec.Steps = 6; method.NeedsRegion {
					spec.Region = &region.Region{Shape: region.Disc, Numbers: []float64{0, 0, 1 + min(rate, 1e12)}}
				}
				mustStep(t, spec, 6)
				for _, kind := range Kinds {
					must(Series(t.Context(), workers, spec, kind))(t)
				}
				if d.Model != nil {
					must(Fit(t.Context(), workers, []run.Spec{spec}, 6))(t)
				}
			}
		}
	}
}

// On a quadratic the second-order model is the loss itself, so its contour is the loss's.
func TestSecondOrderContours(t *testing.T) {
	const span = 7.5 // of the bowl's viewport
	for _, c := range []struct {
		formula      string
		x, y, length float64
	}{
		{"x^2 + y^2", 0.6, 0.8, 2 * math.Pi},
		{"(x + y)^2/8 + (x - y)^2/2", math.Sqrt2, math.Sqrt2, 9.6884482}, // semi-axes 2 and 1
		{"-x^2 - 1e8y^2", 1, 0, 4},
		{"x^2 - y^2", 0, 0, 4 * math.Sqrt2 * span},
		{"x^2", 1, 0, 4 * span},
		{"x^2 + y", 0, 0, math.Sqrt(span*(1+4*span)) + math.Asinh(2*math.Sqrt(span))/2},
		{"x + 2y", 1, 1, 2 * span},
		{"x^2 + y^2", 0, 0, 0},
	} {
		spec := typed(t, c.formula, optim.Descent, 0.1, c.x, c.y)
		level, length := spec.Surface.Loss(spec.Start), 0.0
		for _, piece := range mustStep(t, spec, 0).Taylor.Second {
			for i, p := range piece {
				expect(t, c.formula+", level", 1+spec.Surface.Loss(vec(p))-level, 1, 1e-7)
				length += vec(p).Sub(vec(piece[max(0, i-1)])).Length()
			}
		}
		expect(t, c.formula+", length", length, c.length, 2e-3)
	}
}

// Booth has curvature 2 along (1, −1) and 18 along (1, 1), and gradient (−34, −38) at the origin.
func TestTaylorModels(t *testing.T) {
	spec := specOf("booth", optim.Descent, 0.01)
	spec.Start = plane.Vec{}
	taylor := mustStep(t, spec, 0).Taylor
	expectPair(t, "eigenvalues", taylor.Eigenvalues, 2, 18)
	expectPair(t, "soft axis", taylor.Axes[0], -math.Sqrt2/2, math.Sqrt2/2)
	expectPair(t, "stiff axis", taylor.Axes[1], math.Sqrt2/2, math.Sqrt2/2)
	expectPair(t, "centre", *taylor.Centre, 1, 3)
	for _, end := range taylor.First[0] {
		expect(t, "tangent", end[1]/end[0], -34.0/38, 1e-12)
	}
}

// From x = 1 on x⁴ with η = ¼, the step is −1: the loss along it is (1 − s)⁴.
func TestProfile(t *testing.T) {
	p := mustStep(t, typed(t, "x^4", optim.Descent, 0.25, 1, 0), 0).Profile
	if len(p.Along) != 61 || p.Along[0] >= 0 || p.Along[60] <= 1 {
		t.Fatalf("samples at %v", p.Along)
	}
	for i, s := range p.Along {
		expect(t, "loss", *p.Loss[i], math.Pow(1-s, 4), 1e-12)
		expect(t, "first order", *p.First[i], 1-4*s, 1e-12)
		expect(t, "second order", *p.Second[i], 1-4*s+6*s*s, 1e-12)
	}
}

func TestWorkStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	spec := specOf("line", optim.Descent, 0.01)
	_, stepErr := Step(ctx, workers, spec, 9)
	_, seriesErr := Series(ctx, workers, spec, Distance)
	_, fitErr := Fit(ctx, workers, []run.Spec{spec}, 9)
	for _, err := range []error{stepErr, seriesErr, fitErr} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}

func BenchmarkStep(b *testing.B) {
	spec := specOf("beale", optim.Adam, 0.1)
	for b.Loop() {
		if _, err := Step(b.Context(), workers, spec, spec.Steps); err != nil {
			b.Fatal(err)
		}
	}
}
