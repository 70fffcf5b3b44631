package formula_test

import (
	"math"
	"testing"

	"downhill/internal/maths/formula"
	"downhill/internal/maths/plane"
	"downhill/internal/surface"
)

var (
	_ surface.Function  = (*formula.Formula)(nil)
	_ surface.Irregular = (*formula.Formula)(nil)
)

func mustParse(t testing.TB, text string) *formula.Formula {
	t.Helper()
	f, err := formula.Parse(text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return f
}

func near(got, want, tolerance float64) bool {
	return math.Abs(got-want) <= tolerance*(1+math.Abs(want))
}

// derivatives returns J, Jx, Jy, Jxx, Jxy and Jyy.
func derivatives(s surface.Function, p plane.Vec) [6]float64 {
	_, g := s.LossGradient(p)
	h := s.Hessian(p)
	return [6]float64{s.Loss(p), g.X, g.Y, h.XX, h.XY, h.YY}
}

func TestAgreesWithEveryBuiltInSurface(t *testing.T) {
	landscapes := []surface.Surface{surface.Ravine.Build([]float64{1000, 30}), surface.Ravine.Build([]float64{2e12, -45})}
	for _, description := range surface.Catalogue {
		if description.Build != nil {
			var dials []float64
			for _, dial := range description.Params {
				dials = append(dials, dial.Default)
			}
			landscapes = append(landscapes, description.Build(dials))
		}
	}
	for _, surf := range landscapes {
		f := mustParse(t, surf.Formula)
		for _, p := range []plane.Vec{surf.Start, {X: 0.3, Y: -1.7}, {X: -2.1}, {Y: 0.9}} {
			got, want := derivatives(f, p), derivatives(surf.Function, p)
			for i := range got {
				if !near(got[i], want[i], 1e-12) {
					t.Errorf("%s at %v: got %v, want %v", surf.Formula, p, got, want)
					break
				}
			}
		}
	}
}
