package autotune

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"downhill/internal/maths/formula"
	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/surface"
)

func builtIn(d *surface.Description) *surface.Surface {
	if d.Model != nil {
		return new(d.Model.BuiltIn(1))
	}
	var dials []float64
	for _, d := range d.Params {
		dials = append(dials, d.Default)
	}
	return new(d.Build(dials))
}

func typed(t testing.TB, text string) *surface.Surface {
	t.Helper()
	parsed, err := formula.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return new(surface.Survey(parsed, text, parsed.Cost(), parsed.Ignores()))
}

// play runs a text such as "gd,batch:1" for 500 steps, tuning what it leaves out.
func play(surf *surface.Surface, start plane.Vec, text string) *run.Trace {
	parts := strings.Split(text, ",")
	settings, _ := optim.Find(parts[0]).Settings(optim.Textbook)
	config := run.Config{Settings: settings, Schedule: optim.Steady}
	for _, part := range parts[1:] {
		key, number, _ := strings.Cut(part, ":")
		switch value, _ := strconv.ParseFloat(number, 64); key {
		case "batch":
			config.Batch = int(value)
		case "noise":
			config.Noise = value
		default:
			config.Method.Param(key).Set(&config.Settings, value)
		}
	}
	if config.Method == optim.Adadelta && !strings.Contains(text, "eps:") {
		config.Eps = AdadeltaEps(surf, start)
	}
	if !strings.Contains(text, "lr:") {
		config.Rate = Rate(surf, config, start)
	}
	return run.Complete(run.Spec{Config: config, Surface: surf, Start: start, Steps: 500, Tolerance: 1e-6, Seed: 1})
}

var classics = []string{"momentum", "nesterov", "adagrad", "rmsprop", "adadelta", "adam"}

// tunable is the classics and every other method that has a learning rate.
func tunable() []string {
	ids := []string{"adadelta"}
	for _, method := range optim.Methods {
		if method.Unit < optim.Unitless {
			ids = append(ids, method.ID)
		}
	}
	return ids
}

// checkDescends fails a run that blows up, or closes less than the given share of the gap to a local minimum.
func checkDescends(t *testing.T, name string, r *run.Trace, share float64) {
	t.Helper()
	_, gradient := r.Surface.LossGradient(r.Start)
	floor, _ := r.Surface.Floor()
	trapped := r.Gradient.Length() < gradient.Length()/5
	if first := r.Points[0].Loss; r.Status.Failed() || r.Loss >= first || first-r.Loss < share*(first-floor) && !trapped {
		t.Errorf("%s: %s from %v at η %g, ε %g is %s at %v, from a loss of %g",
			name, r.Method.ID, r.Start, r.Rate, r.Eps, r.Status, r.Point, first)
	}
}

func exitStep(r *run.Trace) int {
	for step, p := range r.Points {
		if !r.Surface.Box.Contains(p.Vec) {
			return step
		}
	}
	return math.MaxInt
}

func TestShowcaseRacesAreWorthWatching(t *testing.T) {
	leastEnds := map[string]int{"himmelblau": 2, "camel": 4, "styblinski": 2, "wells": 2, "rastrigin": 6, "ackley": 5, "neuron": 2}
	for _, d := range surface.Catalogue {
		surf := builtIn(d)
		race := surf.Race
		if race == nil {
			race = classics
		}
		ends := map[[2]float64]bool{}
		for _, text := range race {
			r := play(surf, surf.Start, text)
			ends[[2]float64{math.Round(r.X), math.Round(r.Y)}] = true
			if moved := r.Sub(r.Start).Length(); moved < surf.Box.Span()/15 {
				t.Errorf("%s: %s moves only %g", d.ID, text, moved)
			}
			exit := exitStep(r)
			if len(surf.Minima) == 0 {
				if exit < 30 || exit > 400 {
					t.Errorf("%s: %s leaves at step %d", d.ID, text, exit)
				}
				continue
			}
			checkDescends(t, d.ID, r, 0.3)
			if exit <= r.T {
				t.Errorf("%s: %s leaves the viewport at step %d", d.ID, text, exit)
			}
		}
		if len(ends) < leastEnds[d.ID] {
			t.Errorf("%s: runs end only at %v", d.ID, ends)
		}
	}
}

func TestEveryMethodDescendsFromAnywhere(t *testing.T) {
	for _, d := range surface.Catalogue {
		surf := builtIn(d)
		if len(surf.Minima) == 0 {
			continue
		}
		for _, at := range [][2]float64{{0.03, 0.96}, {0.93, 0.08}, {0.41, 0.27}} {
			for _, id := range tunable() {
				checkDescends(t, d.ID, play(surf, surf.Box.At(at[0], at[1]), id), 0.05)
			}
		}
	}
}

func TestTypedFormulas(t *testing.T) {
	for _, text := range []string{
		"1e9(x^2 + 3y^2)", "(x^2 + 3y^2)/1000", "(x - 300)^2 + 5(y + 200)^2", "x^4 + y^4", "abs(x) + 2abs(y)",
		"sqrt(x^2 + y^2)", "sin(x) + cos(y)", "x - ln(x) + y^2", "exp(x^2 + y^2)", "(x + y)^2", "-exp(-x^2 - y^2)",
	} {
		surf := typed(t, text)
		for _, id := range classics {
			checkDescends(t, text, play(surf, surf.Start, id), 0.3)
		}
	}
}

func TestUnboundedSurfacesAreLeftAtLeisure(t *testing.T) {
	for _, text := range []string{"x^2 - y^2", "y - x", "-x^2 - y^2", "x*y", "x^3 + y^2"} {
		surf := typed(t, text)
		for _, id := range classics {
			r := play(surf, surf.Start, id)
			if exit := exitStep(r); exit < 25 || r.Sub(r.Start).Length() < surf.Box.Span()/10 {
				t.Errorf("%s: %s leaves at step %d and ends at %v", text, id, exit, r.Vec)
			}
		}
	}
}

func TestRawData(t *testing.T) {
	var prices, passes []surface.Row
	for i := range 200 {
		year := 1825 + float64(i)
		prices = append(prices, surface.Row{X: year, Y: 250_000 + 9000*(year-1990) + 40_000*math.Sin(year)})
		passes = append(passes, surface.Row{X: 300 + 2*float64(i), Y: math.Round(float64(i)/400 + float64(i*7%10)/18)})
	}
	passes[1].X = 20_000 // an outlier that a sketch leaves out
	for name, surf := range map[string]surface.Surface{
		"line": surface.Line.Model.Over(prices), "neuron": surface.Neuron.Model.Over(prices), "logistic": surface.Logistic.Model.Over(passes),
	} {
		for _, text := range append([]string{"gd", "gd,batch:10"}, classics...) {
			checkDescends(t, name, play(&surf, surf.Start, text), 0.5)
		}
	}
}

func TestNoiseAndBatchesLowerTheRate(t *testing.T) {
	line := builtIn(surface.Line)
	quiet := play(line, line.Start, "gd,noise:0.001").Rate
	for _, text := range []string{"gd,noise:30", "momentum,batch:1"} {
		r := play(line, line.Start, text)
		if checkDescends(t, text, r, 0.8); r.Rate >= quiet {
			t.Errorf("%s gets η %g, and a quiet run %g", text, r.Rate, quiet)
		}
	}
}

func TestRatesKeepClearOfTheStabilityLimit(t *testing.T) {
	narrow := surface.Ravine.Build([]float64{1e4, 0}) // λmax is 4, and only the largest η gets anywhere.
	for id, limit := range map[string]float64{"gd": 0.5, "momentum": 0.95, "nesterov": 0.339} {
		if rate := play(&narrow, plane.Vec{X: -5, Y: 0.001}, id).Rate; rate > 0.8*limit || rate < 0.3*limit {
			t.Errorf("%s gets η %g against a limit of %g", id, rate, limit)
		}
	}
}

func TestValuesAreRoundAndPositiveWhateverTheStart(t *testing.T) {
	for _, text := range []string{"x^2 + y^2", "0x + 3", "ln(x) + y", "exp(x*y)", "1e-300x", "1e300x^2", "sqrt(abs(x))"} {
		surf := typed(t, text)
		for _, start := range []plane.Vec{{}, {X: -1, Y: 1}, {X: 1e12, Y: 1e12}, {X: 1e-300}} {
			values := []float64{AdadeltaEps(surf, start)}
			for _, method := range optim.Methods {
				settings, _ := method.Settings(optim.Textbook)
				rate := Rate(surf, run.Config{Settings: settings}, start)
				if values = append(values, rate); method.Unit == optim.Unitless && rate != 1 {
					t.Errorf("%s has no learning rate, yet gets %g", method.ID, rate)
				}
			}
			for _, value := range values {
				if !(value > 0) || !plane.Finite(value) || value != param.Round(value, 2) {
					t.Errorf("%s from %v: %g", text, start, value)
				}
			}
		}
	}
}

// BenchmarkRate tunes one run. A keystroke in a formula tunes six.
func BenchmarkRate(b *testing.B) {
	long := "x^2 + y^2"
	for k := range 60 {
		long += fmt.Sprintf(" + sin(%dx + y)/%d", k+1, (k+9)*(k+9))
	}
	settings, _ := optim.Nesterov.Settings(optim.Textbook)
	for _, c := range []struct {
		name string
		surf *surface.Surface
	}{
		{"beale", builtIn(surface.Beale)},
		{"logistic", builtIn(surface.Logistic)},
		{"formula", typed(b, "sin(x)cos(y) + (x^2 + y^2)/10")},
		{"long formula", typed(b, long)},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				Rate(c.surf, run.Config{Settings: settings}, c.surf.Start)
			}
		})
	}
}

func TestAMethodNeedsNoStabilityLimit(t *testing.T) {
	method := *optim.Descent
	method.StableBelow = nil
	settings, _ := method.Settings(optim.Textbook)
	bowl := surface.Bowl.Build(nil)
	if rate := Rate(&bowl, run.Config{Settings: settings, Schedule: optim.Steady}, bowl.Start); !(rate > 0 && rate < 1) {
		t.Errorf("η is %v, and descent on the bowl converges below 1", rate)
	}
}

func TestTypedFormulasOpenOnTheirMinimum(t *testing.T) {
	for text, minimum := range map[string]plane.Vec{
		"sin(x + y) + (x - y)^2 - 1.5x + 2.5y + 1":     {X: 0.5 - math.Pi/3, Y: -0.5 - math.Pi/3},
		"-cos x cos y exp(-((x - pi)^2 + (y - pi)^2))": {X: math.Pi, Y: math.Pi},
		"x^3 + y^3 - 3xy":          {X: 1, Y: 1},
		"xy + 2/x + 4/y":           {X: 1, Y: 2},
		"(x - 5)^2 + 1e7":          {X: 5},
		"x^3 - 3x":                 {X: 1},
		"(x - 40)^2 + (y + 70)^2":  {X: 40, Y: -70},
		"-exp(-20((x-1)^2 + y^2))": {X: 1},
	} {
		surf := typed(t, text)
		arrivals := 0
		for _, id := range classics {
			if trace := play(surf, surf.Start, id); trace.Sub(minimum).Length() < 0.05*surf.Start.Sub(minimum).Length() {
				arrivals++
			}
		}
		if !surf.Box.Contains(minimum) || !surf.Box.Contains(surf.Start) || arrivals < 5 {
			t.Errorf("%s: %d runs arrive from %v, in %v", text, arrivals, surf.Start, surf.Box)
		}
	}
}
