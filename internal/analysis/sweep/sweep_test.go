package sweep

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"strings"
	"sync/atomic"
	"testing"

	"downhill/internal/base/pool"
	"downhill/internal/base/problem"
	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/surface"
)

var workers = pool.New()

func specOf(d *surface.Description, method *optim.Method, rate float64, steps int) run.Spec {
	var surf surface.Surface
	if d.Model != nil {
		surf = d.Model.BuiltIn(1)
	} else {
		surf = d.Build([]float64{20, 0}) // the ravine's own dials; no other surface has any
	}
	settings, _ := method.Settings(optim.Textbook)
	settings.Rate = rate
	return run.Spec{
		Config:  run.Config{Settings: settings, Schedule: optim.Steady},
		Surface: &surf, Start: surf.Start, Steps: steps, Tolerance: 1e-6, Seed: 1,
	}
}

var errEnough = errors.New("enough")

// passAt returns the pass of a given size, having checked that those up to it are valid JSON.
func passAt(t testing.TB, size int, spec run.Spec, xKey, yKey string, measure Measure) (found Pass) {
	t.Helper()
	err := Parameters(t.Context(), workers, spec, xKey, yKey, measure, func(p Pass) error {
		if _, err := json.Marshal(p); err != nil || p.Size < size {
			return err
		}
		found = p
		return errEnough
	})
	if !errors.Is(err, errEnough) {
		t.Fatalf("%s: %v", spec.Method.ID, err)
	}
	return found
}

func (p *Pass) values(cell int) (x, y float64) {
	return p.X.At((float64(cell%p.Size) + 0.5) / float64(p.Size)), p.Y.At((float64(cell/p.Size) + 0.5) / float64(p.Size))
}

func (l Legend) value(cell byte) float64 {
	return l.Best * math.Pow(l.Worst/l.Best, float64(cell)/Worst)
}

func within(got, want, share float64) bool { return math.Abs(got-want) <= share*math.Abs(want) }

func TestComputedBoundaryAgreesWithTheory(t *testing.T) {
	// On the ravine λ is 0.2 and 4.
	cases := []struct {
		method *optim.Method
		limit  func(gamma float64) float64
		best   [2]float64
	}{
		{optim.Momentum, func(g float64) float64 { return (2 + 2*g) / 4 }, [2]float64{0.667907, 0.402605}},
		{optim.Nesterov, func(g float64) float64 { return (2 + 2*g) / (1 + 2*g) / 4 }, [2]float64{0.327869, 0.592263}},
	}
	for _, c := range cases {
		p := passAt(t, Finest, specOf(surface.Ravine, c.method, 0.1, 500), "", "", Steps)
		fewest, atBest, distance := math.Inf(1), 0.0, math.Inf(1)
		for i, cell := range p.Cells {
			rate, gamma := p.values(i)
			if excess := rate / c.limit(gamma); math.Abs(excess-1) > 0.01 && (excess > 1) != (cell == Diverged) {
				t.Fatalf("%s at η %g, γ %g is %g times the limit, yet its cell is %d", c.method.ID, rate, gamma, excess, cell)
			}
			if cell <= Worst {
				fewest = min(fewest, p.Legend.value(cell))
				if d := math.Hypot(math.Log(rate/c.best[0]), gamma-c.best[1]); d < distance {
					atBest, distance = p.Legend.value(cell), d
				}
			}
		}
		if atBest > 2*fewest {
			t.Errorf("%s takes %g steps at the best point of theory, and %g elsewhere", c.method.ID, atBest, fewest)
		}
		for _, point := range p.Theory.Boundary {
			if !within(point[0], c.limit(point[1]), 1e-12) || point[0] > p.X.To {
				t.Errorf("%s: %v is not on the boundary, or not on the map", c.method.ID, point)
			}
		}
		if best := p.Theory.Best; !within(best[0], c.best[0], 1e-5) || !within(best[1], c.best[1], 1e-5) {
			t.Errorf("%s is best at %v, want %v", c.method.ID, *best, c.best)
		}
	}
}

func TestTheoryOnlyWhereItApplies(t *testing.T) {
	scheduled := specOf(surface.Ravine, optim.Momentum, 0.1, 5)
	scheduled.Schedule.Shape = optim.Cosine
	batched := specOf(surface.Line, optim.Momentum, 0.1, 5)
	batched.Batch = 1
	for i, spec := range []run.Spec{
		scheduled, batched, specOf(surface.Beale, optim.Momentum, 0.1, 5),
		specOf(surface.Saddle, optim.Momentum, 0.1, 5), specOf(surface.Ravine, optim.RMSProp, 0.1, 5),
	} {
		if passAt(t, 16, spec, "lr", "gamma", Loss).Theory != nil {
			t.Errorf("case %d has a theory", i)
		}
	}
	swapped := passAt(t, 16, specOf(surface.Bowl, optim.Momentum, 0.1, 5), "gamma", "", Loss)
	if got := swapped.Theory.Boundary[0]; got != [2]float64{0, 1} || swapped.Y.Key != "lr" {
		t.Errorf("with γ across, the boundary starts at %v", got)
	}
}

// With γ = 0 on the bowl, each step multiplies θ by 1 − 2η.
func TestCellsMatchTheClosedForm(t *testing.T) {
	spec := specOf(surface.Bowl, optim.Descent, 0, 200)
	spec.Tolerance = 0
	for rate, want := range map[float64]int{0.05: 44, 0.25: 7, 0.5: 1, 0.9: 21} { // ⌈ln 0.01 / ln|1 − 2η|⌉
		spec.Rate = rate
		var got outcome
		if err := runAll(t.Context(), workers, []trial{{spec, &got}}, (*run.Trace).Arrival); err != nil || !got.converged() || got.Step != want {
			t.Errorf("η %g: %+v, %v; want %d steps", rate, got, err, want)
		}
	}
	// One step of momentum does not depend on γ.
	p := passAt(t, Finest, specOf(surface.Bowl, optim.Momentum, 0.1, 1), "", "", Loss)
	for i, cell := range p.Cells {
		rate, _ := p.values(i)
		if want := spec.Start.Dot(spec.Start) * (1 - 2*rate) * (1 - 2*rate); rate < 1 && !within(p.Legend.value(cell), want, 0.03) {
			t.Fatalf("η %g: loss %g, want %g", rate, p.Legend.value(cell), want)
		}
	}
}

func TestEveryDefaultMapShowsSomething(t *testing.T) {
	for _, d := range []*surface.Description{surface.Beale, surface.Ravine, surface.Himmelblau, surface.Plateau, surface.Line} {
		for _, method := range optim.Classics {
			for _, tolerance := range []float64{0, 1e-6} {
				spec := specOf(d, method, 0.01, 500)
				spec.Tolerance = tolerance
				shades := map[byte]bool{}
				for _, cell := range passAt(t, 32, spec, "", "", Steps).Cells {
					shades[cell] = true
				}
				if len(shades) < 6 || !shades[Unsettled] {
					t.Errorf("%s on %s with tol %g has only the shades %v", method.ID, d.ID, tolerance, shades)
				}
			}
		}
	}
	if legend := passAt(t, 16, specOf(surface.Saddle, optim.Adam, 0.01, 50), "", "", Loss).Legend; legend.Quantity != Fall || legend.Best <= legend.Worst {
		t.Errorf("on the saddle the legend is %+v", legend)
	}
}

func TestOneParameterMakesOneRow(t *testing.T) {
	// The ravine's curvatures are 0.2 and 4.
	const limit, best = 2 / 4.0, 2 / 4.2
	p := passAt(t, Finest, specOf(surface.Ravine, optim.Descent, 0.1, 500), "", "", Steps)
	if len(p.Cells) != Finest || p.Y != (Axis{}) || p.Theory.Boundary[0][0] != limit || math.Abs(p.Theory.Best[0]-best) > 1e-15 {
		t.Fatalf("%d cells, y %+v, theory %+v", len(p.Cells), p.Y, p.Theory)
	}
	for i, cell := range p.Cells {
		rate := p.X.At((float64(i) + 0.5) / Finest)
		if rate > 1.01*limit != (cell == Diverged) || cell == 0 && math.Abs(rate/best-1) > 0.1 {
			t.Errorf("η %g has the cell %d", rate, cell)
		}
	}
	if p := passAt(t, 16, specOf(surface.Bowl, optim.Newton, 1, 50), "", "", Loss); len(p.Cells) != 16 || p.Theory != nil {
		t.Errorf("Newton has %d cells and the theory %+v", len(p.Cells), p.Theory)
	}
}

func TestAxesIncludeTheRunsValues(t *testing.T) {
	for _, rate := range []float64{5e-324, 1e-9, 0.1, 50, math.MaxFloat64} {
		for _, gamma := range []float64{0, 0.9999, 1} {
			spec := specOf(surface.Ravine, optim.Momentum, rate, 5)
			spec.Gamma = gamma
			if p := passAt(t, 16, spec, "", "", Loss); p.X.From > rate || p.X.To < max(rate, 1) || p.Y.From > gamma || p.Y.To < gamma {
				t.Errorf("η %g, γ %g: axes %+v, %+v", rate, gamma, p.X, p.Y)
			}
		}
	}
}

type counted struct {
	surface.Function
	calls *atomic.Int64
}

func (c counted) LossGradient(p plane.Vec) (float64, plane.Vec) {
	c.calls.Add(1)
	return c.Function.LossGradient(p)
}

func TestPassesRunEachCellOnce(t *testing.T) {
	spec := specOf(surface.Bowl, optim.Descent, 0.5, 1) // One step lands on the minimum.
	var calls atomic.Int64
	spec.Surface.Function = counted{spec.Surface.Function, &calls}
	var got [][2]int
	err := Basins(t.Context(), workers, spec, spec.Surface.Box, func(p BasinPass) error {
		got = append(got, [2]int{p.Size, int(calls.Load())})
		if p.Final != (p.Size == 128) {
			t.Errorf("size %d: final is %v", p.Size, p.Final)
		}
		return nil
	})
	if err != nil || len(got) != 4 || [4][2]int(got) != [4][2]int{{16, 512}, {32, 2048}, {64, 8192}, {128, 32768}} {
		t.Errorf("sizes and evaluations: %v, %v", got, err)
	}
}

func TestCostlyMapsAreCoarser(t *testing.T) {
	spec := specOf(surface.Bowl, optim.Momentum, 0.1, 500)
	for cost, size := range map[int]int{1000: 32, 30_000: 8} {
		spec.Surface.Cost = cost
		if p := passAt(t, size, spec, "", "", Steps); p.Size != size || !p.Final {
			t.Errorf("cost %d: size %d, final %v", cost, p.Size, p.Final)
		}
	}
}

func TestRefusals(t *testing.T) {
	adam, long := specOf(surface.Bowl, optim.Adam, 0.1, 5), specOf(surface.Logistic, optim.Adam, 0.1, 100_000)
	try := func(spec run.Spec, x, y string, measure Measure) error {
		return Parameters(t.Context(), workers, spec, x, y, measure, func(Pass) error { return errEnough })
	}
	_, unfair := Fair(t.Context(), workers, []run.Spec{long, long})
	for _, c := range []struct {
		err  error
		kind problem.Kind
		want string
	}{
		{try(adam, "gamma", "", Steps), problem.Invalid, "mapx: A map of adam cannot vary “gamma”. Choose from lr, beta1, beta2, eps, epsroot."},
		{try(adam, "", "debias", Steps), problem.Invalid, "mapy: A map of adam cannot vary “debias”"},
		{try(adam, "eps", "eps", Steps), problem.Invalid, "mapy: Both axes are eps"},
		{try(adam, "", "", "time"), problem.Invalid, "measure: A map is coloured by steps or loss, not “time”"},
		{try(specOf(surface.Bowl, optim.Descent, 0.1, 5), "", "gamma", Steps), problem.Invalid, "mapy: gd has only η"},
		{try(long, "", "", Steps), problem.TooBig, "Lower steps to"},
		{Basins(t.Context(), workers, long, long.Surface.Box, nil), problem.TooBig, "Lower steps to"},
		{unfair, problem.TooBig, "Lower steps to"},
	} {
		if refusal := problem.From(c.err); refusal.Kind != c.kind || !strings.Contains(refusal.Error(), c.want) {
			t.Errorf("got %v, want %q", c.err, c.want)
		}
	}
	long.Steps = problem.From(try(long, "", "", Steps)).Message.Args[1].(int)
	if _, err := newLattice(&long, false); err != nil {
		t.Errorf("the advice of %d steps is refused too: %v", long.Steps, err)
	}
}

func TestSweepsStopWithTheirContext(t *testing.T) {
	spec := specOf(surface.Beale, optim.Adam, 0.1, 100)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	passes := 0
	err := Parameters(ctx, workers, spec, "", "", Steps, func(Pass) error { passes++; cancel(); return nil })
	if !errors.Is(err, context.Canceled) || passes != 1 {
		t.Errorf("%d passes, then %v", passes, err)
	}
	if _, err := Fair(ctx, workers, []run.Spec{spec}); !errors.Is(err, context.Canceled) {
		t.Errorf("the fair race ended with %v", err)
	}
}

func TestARunCanOutlastASlice(t *testing.T) {
	spec := specOf(surface.Bowl, optim.Descent, 1e-4, 80_000)
	spec.Tolerance = 0
	var got [2]outcome
	err := runAll(t.Context(), workers, []trial{{spec, &got[0]}, {spec, &got[1]}}, (*run.Trace).Arrival)
	if want := int(math.Ceil(math.Log(0.01) / math.Log(1-2e-4))); err != nil || got[0].Step != want || got[1] != got[0] {
		t.Errorf("%+v, %v; want %d steps", got, err, want)
	}
}

func TestSwingingPastIsNotConverging(t *testing.T) {
	// With γ = 1 and η = ½ on the bowl, θ goes 1, 0, −1, −1, 0, 1, 1, 0, … times the start.
	spec := specOf(surface.Bowl, optim.Momentum, 0.5, 100)
	spec.Gamma = 1
	var got outcome
	if err := runAll(t.Context(), workers, []trial{{spec, &got}}, (*run.Trace).Arrival); err != nil || got.loss != 0 || got.converged() {
		t.Errorf("%+v, %v", got, err)
	}
}
