package contour

import (
	"math"
	"testing"

	"downhill/internal/maths/plane"
	"downhill/internal/surface"
)

func ofX(f func(x float64) float64) *surface.Surface {
	return &surface.Surface{Function: function(func(x, _ float64) float64 { return f(x) }), Ignores: plane.AxisY}
}

var curveBox = plane.NewBox(-3, 3, -4, 4)

func valueAt(share float64) float64 { return curveBox.At(share, 0).X }

func TestACurveIsWithinAFifthOfAPixelOfItsLoss(t *testing.T) {
	inY := &surface.Surface{Function: function(func(_, y float64) float64 { return math.Sin(3 * y) }), Ignores: plane.AxisX}
	curve := TraceCurve(inY, curveBox)
	if len(curve.Pieces) != 1 || len(curve.Pieces[0]) > 400 {
		t.Fatalf("%d pieces, of which the first has %d points", len(curve.Pieces), len(curve.Pieces[0]))
	}
	piece := curve.Pieces[0]
	for i := 1; i < len(piece); i++ {
		across := (piece[i-1].X + piece[i].X) / 2
		exact := plane.Vec{X: across, Y: (math.Sin(3*valueAt(across)) + 4) / 8}
		if pixels := 2000 * math.Sqrt(squaredDistance(exact, piece[i-1], piece[i])); pixels > 0.2 {
			t.Errorf("%g pixels off at %g", pixels, valueAt(across))
		}
	}
}

func TestACurveBreaksAtPolesAndJumpsAlone(t *testing.T) {
	for name, c := range map[string]struct {
		loss   func(float64) float64
		breaks []float64
	}{
		"a pole":             {func(x float64) float64 { return 1 / (x - 1) }, []float64{1}},
		"a faint pole":       {func(x float64) float64 { return 1e-3 / (x - 1) }, []float64{1}},
		"tan":                {math.Tan, []float64{-math.Pi / 2, math.Pi / 2}},
		"stairs":             {func(x float64) float64 { return math.Floor(x / 2) }, []float64{-2, 0, 2}},
		"a vertical tangent": {math.Cbrt, nil},
		"a cliff":            {func(x float64) float64 { return math.Tanh(1e5 * x) }, nil},
		"a kink":             {math.Abs, nil},
		"an overflow":        {func(x float64) float64 { return math.Exp(1000 * x) }, nil},
	} {
		pieces := TraceCurve(ofX(c.loss), curveBox).Pieces
		if len(pieces) != len(c.breaks)+1 {
			t.Errorf("%s has %d pieces", name, len(pieces))
			continue
		}
		for i, want := range c.breaks {
			if got := valueAt(pieces[i+1][0].X); math.Abs(got-want) > 1e-9 {
				t.Errorf("%s breaks at %g, want %g", name, got, want)
			}
		}
	}
}

func TestACurveReachesTheEdgesOfItsDomain(t *testing.T) {
	curve := TraceCurve(ofX(func(x float64) float64 { return math.Sqrt(x*x - 1) }), curveBox)
	if len(curve.Pieces) != 2 || len(curve.Undefined) != 1 {
		t.Fatalf("%d pieces and the gaps %v", len(curve.Pieces), curve.Undefined)
	}
	gap, tip := curve.Undefined[0], curve.Pieces[1][0]
	if math.Abs(valueAt(gap[0])+1)+math.Abs(valueAt(gap[1])-1) > 1e-9 || math.Abs(tip.Y-0.5) > 1e-6 {
		t.Errorf("the gap is %v, and the curve goes on from %v", gap, tip)
	}
}

func TestAWildCurveTakesBoundedWork(t *testing.T) {
	calls := 0
	TraceCurve(ofX(func(x float64) float64 { calls++; return math.Tan(1e6 * x) }), curveBox)
	if calls > 20_000 {
		t.Errorf("%d evaluations", calls)
	}
}

func TestACurvesRangeShowsItsFeatures(t *testing.T) {
	for name, c := range map[string]struct {
		loss          func(float64) float64
		start         float64
		holds, within [2]float64
	}{
		"a bowl":              {func(x float64) float64 { return x * x }, 1, [2]float64{0, 9}, [2]float64{-2, 11}},
		"wells between walls": {func(x float64) float64 { return (x*x - 1) * (x*x - 1) }, 1.5, [2]float64{0, 1.6}, [2]float64{-1, 5}},
		"a start up a wall":   {func(x float64) float64 { return (x*x - 1) * (x*x - 1) }, 2, [2]float64{0, 9}, [2]float64{-2, 11}},
		"a pole":              {func(x float64) float64 { return 1 / x }, 1, [2]float64{-3, 3}, [2]float64{-15, 15}},
		"a narrow well":       {func(x float64) float64 { return -math.Exp(-100 * x * x) }, 1, [2]float64{-1, 0}, [2]float64{-1.3, 0.3}},
		"a steep wall":        {func(x float64) float64 { return math.Exp(3 * x * x) }, 1, [2]float64{1, 21}, [2]float64{-20, 100}},
		"a constant":          {func(float64) float64 { return 5 }, 1, [2]float64{4, 6}, [2]float64{-10, 20}},
		"no value":            {func(float64) float64 { return math.NaN() }, 1, [2]float64{-1, 1}, [2]float64{-1, 1}},
	} {
		low, high := CurveRange(ofX(c.loss), -3, 3, c.start)
		if !(c.within[0] <= low && low <= c.holds[0] && c.holds[1] <= high && high <= c.within[1]) {
			t.Errorf("%s: from %g to %g", name, low, high)
		}
	}
}
