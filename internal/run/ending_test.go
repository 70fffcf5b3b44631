package run_test

import (
	"math"
	"testing"

	"downhill/internal/maths/formula"
	"downhill/internal/maths/plane"
	"downhill/internal/maths/region"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/surface"
)

func specOn(surf surface.Surface, method *optim.Method, rate, x, y float64) run.Spec {
	settings, _ := method.Settings(optim.Textbook)
	settings.Rate = rate
	return run.Spec{
		Config:  run.Config{Settings: settings, Schedule: optim.Steady},
		Surface: &surf, Start: plane.Vec{X: x, Y: y}, Steps: 500, Tolerance: 1e-6, Seed: 1,
	}
}

func typedIn(t *testing.T, text string) surface.Surface {
	t.Helper()
	f, err := formula.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return surface.Surface{Function: f, Ignores: f.Ignores()}
}

func TestEndings(t *testing.T) {
	gd, newton := optim.Descent, optim.Newton
	for _, c := range []struct {
		formula    string
		method     *optim.Method
		rate, x, y float64
		status     run.Status
		note       run.Note
		steps      int // 0 where it is not worked out
	}{
		{"x^2 + y^2", gd, 0.25, 1, 0, run.Minimum, "", 21}, // The gradient is 2·2⁻ᵗ.
		{"x^2 + y^2", gd, 0.5, 1, 0, run.Minimum, "", 2},   // It arrives in one, but by a long step.
		{"x^2 - y^2", gd, 0.25, 1, 0, run.Saddle, "", 21},
		{"-x^2 - y^2", newton, 1, 1, 2, run.Maximum, "", 2},
		{"x^3 + y^2", newton, 1, 1, 1, run.Flat, "", 0},
		{"x^3 - 3xy^2", gd, 0.1, 0, 0, run.Flat, "", 1},
		{"x^4 + y^4", newton, 1, 1, 1, run.Flat, "", 0},
		{"x^2", gd, 0.25, 1, 0, run.Minimum, "", 21},
		{"(x-5)^2", newton, 1, 0, 3, run.Minimum, "", 2},
		{"-y^2", newton, 1, 3, 1, run.Maximum, "", 2},
		{"max(|x|,|y|)", gd, 0.25, 2, 1, run.Minimum, "", 13}, // 4 steps to (1, 1), 8 along the diagonal, and one of length 0.
		{"(x + y - 1)^2", gd, 0.1, 2, 1, run.Minimum, "", 0},
		{"x^2 - y^4", gd, 0.25, 1, 0, run.Saddle, "", 21},
		{"exp(-x) + y^2", gd, 0.25, 30, 1, run.Flat, "", 21},
		{"x^2 - y^2", gd, 0.25, 1, 0.1, run.Diverged, run.Unbounded, 0},
		{"-exp(-x^2 - y^2)", gd, 0.1, 5, 1, run.Flat, "", 1},
		{"abs(x) + abs(y)", gd, 0.5, 1, -1, run.Minimum, "", 3},
		{"abs(x) - abs(y)", gd, 0.5, 1, 0, run.Saddle, "", 3},
		{"-abs(x) - abs(y)", gd, 0.5, 0, 0, run.Maximum, "", 1},
		{"x^2 + y^2", gd, 1.5, 1, 0, run.Diverged, run.Unstable, 40}, // 2³⁹ < 1e12 < 2⁴⁰
		{"-exp(x)", gd, 1, 7, 0, run.Diverged, run.Unbounded, 1},
		{"1e200x", optim.Adagrad, 1, 1, 0, run.Diverged, run.Unstable, 1},
		{"ln(x)", gd, 2, 1, 0, run.Undefined, "", 1},
		{"ln(x)", optim.Nesterov, 0.6, 1, 0, run.Undefined, "", 2},
		{"x^2 + y", newton, 1, 1, 1, run.Undefined, "", 1},
		{"x^2 + y^2", gd, 1e-3, 1, 1, run.Unfinished, run.Descending, 500},
		{"x^2 + y^2", gd, 1, 1, 1, run.Unfinished, run.Oscillating, 500},
		{"x^2 + y^2", optim.Lion, 0.03, 1, 1, run.Unfinished, run.Oscillating, 500},
		{"x^2 + y^2", gd, 0, 1, 1, run.Unfinished, run.Stalled, 500},
		{"x^2 + y^2", gd, 1.001, 1, 1, run.Unfinished, run.Growing, 500},
	} {
		trace := run.Complete(specOn(typedIn(t, c.formula), c.method, c.rate, c.x, c.y))
		if got := trace.Outcome(); got.Status != c.status || got.Note != c.note || c.steps > 0 && got.Steps != c.steps {
			t.Errorf("%s, %s at %v: got %+v, want %s %s at step %d", c.formula, c.method.ID, c.rate, got, c.status, c.note, c.steps)
		}
		for _, p := range trace.Points {
			if !p.Finite() || !plane.Finite(p.Loss) {
				t.Errorf("%s: kept the point %v", c.formula, p)
			}
		}
	}
}

func TestUndefinedStartHasNoPoints(t *testing.T) {
	trace := run.Complete(specOn(typedIn(t, "sqrt(x)"), optim.Descent, 0.1, -1, 0))
	if got := trace.Outcome(); got.Status != run.Undefined || got.Reason.Cause != run.BadStart || len(trace.Points) != 0 {
		t.Errorf("%+v with points %v", got, trace.Points)
	}
}

func TestTipOfAckleyIsAMinimum(t *testing.T) {
	if got := run.Complete(specOn(surface.Ackley.Build(nil).Scaled(5), optim.Adam, 0.1, 0, 0)).Status; got != run.Minimum {
		t.Errorf("got %s", got)
	}
}

// With η = ¼ each step halves θ, and 2⁻⁷ is the first power of two under 1%.
func TestStoppingLateIsNotArrivingLate(t *testing.T) {
	spec := specOn(surface.Bowl.Build(nil), optim.Descent, 0.25, 3, 4)
	for tolerance, status := range map[float64]run.Status{1e-6: run.Minimum, 1e-30: run.Minimum, 0: run.Unfinished} {
		spec.Tolerance = tolerance
		if got := run.Complete(spec).Outcome(); got.Status != status || got.Arrived == nil || *got.Arrived != 7 {
			t.Errorf("tolerance %v: %+v", tolerance, got)
		}
	}
	spec.Rate = 1e-3
	if got := run.Complete(spec).Outcome(); got.Arrived != nil {
		t.Errorf("a run that is still on its way arrived at step %d", *got.Arrived)
	}
}

// The ravine's greatest curvature is 4, and γ is 0.9.
func TestBlowingUpNamesTheLimit(t *testing.T) {
	for method, limit := range map[*optim.Method]float64{optim.Descent: 0.5, optim.Momentum: 0.95, optim.Nesterov: 3.8 / 2.8 / 4} {
		spec := specOn(surface.Ravine.Build([]float64{20, 30}), method, 0.97*limit, -5, -2)
		if got := run.Complete(spec).Outcome(); got.Status != run.Minimum || got.Unstable != nil {
			t.Errorf("%s below the limit: %+v", method.ID, got)
		}
		for _, share := range []float64{1.002, 1.2} {
			spec.Rate = share * limit
			if got := run.Complete(spec).Outcome(); got.Unstable == nil || math.Abs(got.Unstable.Rate-limit) > 1e-12 {
				t.Errorf("%s at %v of the limit: %+v", method.ID, share, got)
			}
		}
	}
}

func TestALevelValleyIsAMinimumFromEveryStart(t *testing.T) {
	for _, text := range []string{"(x^2 + y^2 - 1)^2", "(xy - 1)^2", "(y - sin x)^2", "(0.3x - 0.7y)^2"} {
		for i := range 40 {
			start := plane.Polar(1.3, 0.1+0.157*float64(i))
			for _, tolerance := range []float64{1e-6, 1e-14} {
				spec := specOn(typedIn(t, text), optim.Descent, 0.05, start.X, start.Y)
				spec.Steps, spec.Tolerance = 5000, tolerance
				if got := run.Complete(spec); got.Status != run.Minimum {
					t.Fatalf("%s from %v: %s at %v", text, start, got.Status, got.Vec)
				}
			}
		}
	}
}

func TestAddingAConstantChangesNoEnding(t *testing.T) {
	for _, text := range []string{"x^2 + y^2", "(1 - x)^2 + 100(y - x^2)^2", "|x| + |y|", "x^2 - y^2"} {
		for _, method := range optim.Classics {
			for _, rate := range []float64{1e-12, 1e-4, 1e-3, 0.1} {
				ending := func(text string) [3]any {
					got := run.Complete(specOn(typedIn(t, text), method, rate, -1.2, 1)).Outcome()
					return [3]any{got.Status, got.Note, got.Arrived != nil}
				}
				if plain, raised := ending(text), ending(text+" + 1e7"); plain != raised {
					t.Errorf("%s, %s at %v: %v became %v", text, method.ID, rate, plain, raised)
				}
			}
		}
	}
}

func TestARunStuckInANarrowValleyHasNotArrived(t *testing.T) {
	var rows []surface.Row
	for year := 1990.0; year <= 2020; year++ {
		rows = append(rows, surface.Row{X: year, Y: 3 + 0.25*(year-1990)})
	}
	years := surface.Line.Model.Over(rows)
	for _, method := range optim.Classics {
		for _, rate := range []float64{1e-8, 3e-8, 1e-7, 1, 30} {
			trace := run.Complete(specOn(years, method, rate, years.Start.X, years.Start.Y))
			if trace.Outcome().Arrived != nil && math.Abs(trace.Y+494.5) > 10 {
				t.Errorf("%s at %v has arrived at %v", method.ID, rate, trace.Vec)
			}
		}
	}
}

func TestOneDimensionNeverMovesY(t *testing.T) {
	for _, method := range optim.Methods {
		spec := specOn(typedIn(t, "(x - 5)^2"), method, 0.1, 0, 3)
		spec.Noise, spec.Decay = 0.1, 0.1
		if method.NeedsRegion {
			spec.Region = &region.Region{Shape: region.Disc, Numbers: []float64{0, 0, 99}}
		}
		if got := run.Complete(spec); got.Y != 3 || got.X == 0 || got.Status.Failed() {
			t.Errorf("%s: %s at %v", method.ID, got.Status, got.Vec)
		}
	}
}

func TestEveryFailureHasItsReason(t *testing.T) {
	beale := surface.Beale.Build(nil)
	heavy := specOn(beale, optim.Momentum, 0.009, beale.Start.X, beale.Start.Y)
	heavy.Gamma = 1
	// Each row curves by 4 along its own axis, and their mean by 2.
	batches := specOn(surface.Sparse.Model.Over([]surface.Row{{X: math.Sqrt2}, {X2: math.Sqrt2}}), optim.Descent, 0.9, 1, 1)
	batches.Batch = 1
	for _, c := range []struct {
		spec  run.Spec
		cause run.Cause
		lower string
	}{
		{heavy, run.CarriedUp, "gamma"},
		{batches, run.SteepBatch, "lr"},
		{specOn(typedIn(t, "x^4 + y^4"), optim.Descent, 1, 1, 1), run.AboveLimit, "lr"},
		{specOn(typedIn(t, "sqrt(1 + x^2)"), optim.Newton, 1, 2, 0), run.WeakCurvature, "lr"},
		{specOn(typedIn(t, "x^2 + y^2"), optim.Adam, 1e13, 1, 1), run.Overshoot, "lr"},
		{specOn(beale, optim.Combined, 1, 1, 1.5), run.FarLookAhead, "rho"},
		{specOn(typedIn(t, "x - ln x"), optim.Descent, 5, 2, 0), run.LeftDomain, "lr"},
		{specOn(typedIn(t, "x^2 + y"), optim.Newton, 1, 1, 1), run.Singular, ""},
	} {
		trace := run.Complete(c.spec)
		got := trace.Outcome()
		if got.Reason == nil || got.Reason.Cause != c.cause || got.Reason.Lower != c.lower || got.Reason.At != trace.Points[got.Reason.Step].Pair() {
			t.Errorf("want %s: got %+v, %+v", c.cause, got, got.Reason)
		}
	}
	// The limit is that of the place named, and the start is within its own.
	got := run.Complete(heavy).Outcome()
	_, there := beale.Hessian(plane.Vec{X: got.Reason.At[0], Y: got.Reason.At[1]}).Eigenvalues()
	if got.Reason.Step == 0 || math.Abs(got.Unstable.Rate-4/there) > 1e-15 || got.Unstable.Rate > heavy.Rate {
		t.Errorf("%+v, %+v", got.Reason, got.Unstable)
	}
}
