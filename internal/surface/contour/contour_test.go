package contour

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"downhill/internal/maths/plane"
	"downhill/internal/surface"
)

func TestPolicyForValuesThatAreNotFinite(t *testing.T) {
	// Each loss is y, except in the middle of the square.
	patched := func(value float64) function {
		return func(x, y float64) float64 {
			if math.Abs(x) < 1 && math.Abs(y) < 1 {
				return value
			}
			return y
		}
	}
	for name, c := range map[string]struct {
		loss function
		want string
	}{
		"NaN is undefined": {patched(math.NaN()), `
			++++++++
			++????++
			++????++
			++++++++`},
		"+Inf is above every level": {patched(math.Inf(1)), `
			++++++++
			++####++
			++####++
			++++++++`},
		"-Inf is below every level": {patched(math.Inf(-1)), `
			++++++++
			++....++
			++....++
			++++++++`},
		"undefined up to the edges": {func(x, y float64) float64 { return 0 * math.Sqrt(x*y) }, `
			????....
			????....
			....????
			....????`},
		"defined on an island": {func(x, y float64) float64 { return 0 * math.Sqrt(1-x*x-y*y) }, `
			????????
			??....??
			??....??
			????????`},
		"undefined everywhere": {func(_, _ float64) float64 { return math.NaN() }, `
			????????
			????????
			????????
			????????`},
	} {
		got := drawing(Trace(surf(c.loss), square), 8, 4)
		if !slices.Equal(strings.Fields(got), strings.Fields(c.want)) {
			t.Errorf("%s: got\n%swant%s", name, got, c.want)
		}
	}
}

func TestALineWithNoValueIsLeftOut(t *testing.T) {
	m := Trace(surf(func(x, y float64) float64 { return math.Sin(x)/x + y }), square)
	if len(m.Undefined) != 0 || len(m.Bands) == 0 {
		t.Errorf("%d undefined rings and %d bands", len(m.Undefined), len(m.Bands))
	}
}

func TestNothingToTrace(t *testing.T) {
	for name, m := range map[string]Map{
		"constant":       Trace(surf(func(_, _ float64) float64 { return -3 }), square),
		"rounding error": Trace(surf(func(x, _ float64) float64 { return math.Sin(x)*math.Sin(x) + math.Cos(x)*math.Cos(x) }), square),
		"all infinite":   Trace(surf(func(_, _ float64) float64 { return math.Inf(1) }), square),
		"empty box":      Trace(builtIn(surface.Bowl), plane.Box{}),
		"infinite box":   Trace(builtIn(surface.Bowl), plane.NewBox(0, math.Inf(1), 0, 1)),
	} {
		if len(m.Bands)+len(m.Undefined) != 0 {
			t.Errorf("%s: %d bands and %d undefined rings", name, len(m.Bands), len(m.Undefined))
		}
	}
}

func TestBandsHoldThePointsAtOrAboveTheirLevels(t *testing.T) {
	for _, d := range surface.Catalogue {
		l := builtIn(d)
		m := Trace(l, l.Box)
		if len(m.Bands) < 14 && d != surface.Rastrigin {
			t.Errorf("%s: %d bands", d.ID, len(m.Bands))
		}
		source := rand.New(rand.NewPCG(1, 2))
		for range 300 {
			p := l.Box.At(source.Float64(), source.Float64())
			loss := l.Loss(p)
			for _, band := range m.Bands {
				if inside(band.Rings, p) != (loss >= band.Level) && pixelsOff(l, l.Box, p, band.Level) > 1 {
					t.Fatalf("%s: J(%v) = %g is on the wrong side of %g", d.ID, p, loss, band.Level)
				}
			}
		}
	}
}

func TestSidesStayWithinAPixelOfTheContour(t *testing.T) {
	for name, l := range map[string]*surface.Surface{
		"bowl": builtIn(surface.Bowl), "beale": builtIn(surface.Beale), "rosenbrock": builtIn(surface.Rosenbrock),
		"ravine": builtIn(surface.Ravine, 1000, 30), "logistic": builtIn(surface.Logistic),
	} {
		worst, within := 0.0, l.Box.Grow(0.999)
		for _, band := range Trace(l, l.Box).Bands {
			for _, ring := range band.Rings {
				for i, a := range ring {
					if middle := a.Add(ring[(i+1)%len(ring)]).Times(0.5); within.Contains(middle) {
						worst = max(worst, pixelsOff(l, l.Box, middle, band.Level))
					}
				}
			}
		}
		if !(worst < 0.75) {
			t.Errorf("%s: a side is %.2f pixels off", name, worst)
		}
	}
}

// Below any level these surfaces have one piece. It is a hole in the band, or splits it in two or three.
func TestNarrowValleysDoNotBreakIntoBeads(t *testing.T) {
	for name, l := range map[string]*surface.Surface{
		"rosenbrock": builtIn(surface.Rosenbrock), "ravine": builtIn(surface.Ravine, 1000, 30),
		"crack": builtIn(surface.Ravine, 1e6, 30), "diagonal": builtIn(surface.Ravine, 1e4, -45),
	} {
		for _, zoom := range []float64{0.5, 1, 1.7, 4} {
			m := Trace(l, l.Box.Include(l.Minima[0]).Grow(zoom))
			for _, band := range m.Bands {
				if len(band.Rings) > 3 {
					t.Errorf("%s × %g: %d rings at level %g", name, zoom, len(band.Rings), band.Level)
				}
			}
		}
	}
}

func TestLevelsShowTheFloorAndTheWalls(t *testing.T) {
	l := builtIn(surface.Beale)
	m := Trace(l, plane.NewBox(-4.5, 4.5, -4.5, 4.5)) // J reaches 181,853 at a corner.
	if lowest, highest := m.Bands[0].Level, m.Bands[len(m.Bands)-1].Level; lowest > 1.5 || highest < 1e4 {
		t.Errorf("levels run from %g to %g", lowest, highest)
	}
	if bandsAt(m, l.Minima[0]) != 0 {
		t.Error("the minimum is not in the lowest colour")
	}
	if n := countPoints(Trace(l, l.Box.Grow(1.3))); n > 3500 {
		t.Errorf("the default map has %d points", n)
	}
}

func TestAwkwardLossesGetLevelsAllOver(t *testing.T) {
	for name, c := range map[string]struct {
		l   *surface.Surface
		box plane.Box
	}{
		"negative":    {surf(func(x, y float64) float64 { return x*x + y*y - 1e6 }), square},
		"x only":      {surf(func(x, _ float64) float64 { return x * x }), square},
		"tiny":        {surf(func(x, y float64) float64 { return 1e-300 * (x + y) }), square},
		"huge":        {surf(func(x, y float64) float64 { return 1e306 * x * y }), square},
		"overflowing": {surf(func(x, y float64) float64 { return math.Exp(math.Exp(x*x + y*y)) }), square},
		"half flat":   {surf(func(x, y float64) float64 { return max(0, x+y) }), square},
		"pole":        {surf(func(x, y float64) float64 { return math.Log(x*x + y*y) }), square},
		"zoomed in":   {builtIn(surface.Beale), plane.Around(plane.Vec{X: 3, Y: 0.5}, plane.Vec{X: 1e-10, Y: 1e-10})},
		"zoomed out":  {builtIn(surface.Rosenbrock), square.Grow(1e12)},
		"a sliver":    {builtIn(surface.Bowl), plane.NewBox(-1, 1, 0, 0.01)},
	} {
		m := Trace(c.l, c.box)
		seen := map[int]bool{}
		for i := range 40 * 40 {
			seen[bandsAt(m, c.box.At((float64(i%40)+0.3)/40, (float64(i/40)+0.6)/40))] = true
		}
		if len(seen) < 12 {
			t.Errorf("%s: only %d shades show", name, len(seen))
		}
		for i, band := range m.Bands {
			if !plane.Finite(band.Level) || i > 0 && band.Level <= m.Bands[i-1].Level {
				t.Errorf("%s: level %d is %g", name, i, band.Level)
			}
			for _, ring := range band.Rings {
				if ring[0] == ring[len(ring)-1] || slices.ContainsFunc(ring, func(p plane.Vec) bool { return !c.box.Contains(p) }) {
					t.Errorf("%s: a ring repeats its first point or leaves the box", name)
				}
			}
		}
	}
}

func TestASmallPanMovesNoLevelHalfWayToTheNext(t *testing.T) {
	for _, d := range []*surface.Description{surface.Beale, surface.Ravine, surface.Rosenbrock, surface.Himmelblau, surface.Saddle} {
		l := builtIn(d)
		var before []float64
		for i := range 20 {
			box := plane.Around(l.Box.At(0.5+0.005*float64(i), 0.5+0.003*float64(i)), l.Box.Size())
			after := chooseLevels(newSheet(l, box), l)
			for k := 1; k < len(before); k++ {
				if math.Abs(after[k]-before[k]) > (before[k]-before[k-1])/2 {
					t.Errorf("%s, pan %d: level %d went from %g to %g", d.ID, i, k, before[k], after[k])
				}
			}
			before = after
		}
	}
}

func TestWorkAndSizeAreBounded(t *testing.T) {
	for _, c := range []struct{ cost, evaluations int }{{1, 600_000}, {100, 30_000}, {10_000, 400}} {
		calls := 0
		l := &surface.Surface{Cost: c.cost, Function: counted{func(x, y float64) float64 {
			return math.Sin(1e4*x*y) + math.Sqrt(x+1)
		}, &calls}}
		if points := countPoints(Trace(l, square)); calls > c.evaluations || points == 0 || points > 40_000 {
			t.Errorf("cost %d: %d evaluations and %d points", c.cost, calls, points)
		}
		calls = 0
		if Heights(l, square, 200, 200); calls > c.evaluations {
			t.Errorf("cost %d: %d evaluations for heights", c.cost, calls)
		}
	}
}

type counted struct {
	function
	calls *int
}

func (c counted) Loss(p plane.Vec) float64 {
	*c.calls++
	return c.function.Loss(p)
}

func (c counted) LossGradient(p plane.Vec) (float64, plane.Vec) {
	*c.calls++
	return c.function.LossGradient(p)
}

func TestHeightsRunFromTheLowerLeftCorner(t *testing.T) {
	got := Heights(surf(func(x, y float64) float64 { return math.Sqrt(x) + y }), plane.NewBox(-4, 4, 10, 20), 3, 2)
	want := []float64{math.NaN(), 10, 12, math.NaN(), 20, 22}
	if slices.Compare(got, want) != 0 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestHeightsOfACostlyLossAreClose(t *testing.T) {
	const n = 41
	l := builtIn(surface.Neuron)
	for i, got := range Heights(l, l.Box, n, n) {
		if want := l.Loss(l.Box.At(float64(i%n)/(n-1), float64(i/n)/(n-1))); !(math.Abs(got-want) < 0.02) {
			t.Fatalf("height %d is %g, want %g", i, got, want)
		}
	}
}

func BenchmarkTrace(b *testing.B) {
	bench := func(name string, l *surface.Surface) {
		b.Run(name, func(b *testing.B) {
			var m Map
			for b.Loop() {
				m = Trace(l, l.Box.Fit(1.6).Grow(1.3))
			}
			b.ReportMetric(float64(countPoints(m)), "points")
		})
	}
	for _, d := range surface.Catalogue {
		bench(d.ID, builtIn(d))
	}
	bench("logistic-10000-rows", new(surface.Logistic.Model.Over(slices.Repeat(surface.Logistic.Model.Generate(1), 10))))
}
