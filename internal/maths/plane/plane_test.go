package plane

import (
	"math"
	"testing"
)

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-14*math.Abs(want) }

func TestEigenvaluesAndAxis(t *testing.T) {
	for _, c := range []struct {
		h               Hessian
		least, greatest float64
		axis            Vec
	}{
		{Hessian{10, 8, 10}, 2, 18, Vec{1, 1}},
		{Hessian{-2, 2, 1}, -3, 2, Vec{1, 2}},
		{Hessian{-5, 0, -1}, -5, -1, Vec{0, 1}},
		{Hessian{0, -3, 0}, -3, 3, Vec{1, -1}},
		{Hessian{1e-20, 0, 4}, 1e-20, 4, Vec{0, 1}},
		{Hessian{2e200, 1e200, 2e200}, 1e200, 3e200, Vec{1, 1}},
		{Hessian{}, 0, 0, Vec{1, 0}},
	} {
		least, greatest := c.h.Eigenvalues()
		if !near(least, c.least) || !near(greatest, c.greatest) || !near(math.Abs(c.h.StiffAxis().Dot(c.axis)), c.axis.Length()) {
			t.Errorf("%v: %v and %v along %v", c.h, least, greatest, c.h.StiffAxis())
		}
	}
}

func TestSolveAtAnyScale(t *testing.T) {
	for _, scale := range []float64{1, -1, 1e-200, 1e200} {
		if got, ok := (Hessian{10, 8, 10}).Times(scale).Solve(Vec{34, 38}.Times(scale)); !ok || !near(got.X, 1) || !near(got.Y, 3) {
			t.Errorf("at %v: %v, %v", scale, got, ok)
		}
	}
	for _, singular := range []Hessian{{}, {2, 0, 0}, {0.1, 0.3, 0.9}, {math.NaN(), 0, 1}, {math.Inf(1), 0, 1}} {
		if got, ok := singular.Solve(Vec{1, 1}); ok {
			t.Errorf("%v gave %v", singular, got)
		}
	}
}

func TestBox(t *testing.T) {
	b := NewBox(-1, 3, 0, 2)
	for name, c := range map[string]struct{ got, want Box }{
		"grow":    {b.Grow(2), NewBox(-3, 5, -1, 3)},
		"square":  {b.Fit(1), NewBox(-1, 3, -1, 3)},
		"wide":    {b.Fit(4), NewBox(-3, 5, 0, 2)},
		"include": {b.Include(Vec{5, -1}), NewBox(-1, 5, -1, 2)},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v, want %v", name, c.got.Edges(), c.want.Edges())
		}
	}
	if !b.Contains(Vec{3, 0}) || b.Contains(Vec{3, 2.1}) || b.Contains(Vec{math.NaN(), 1}) {
		t.Error("a box holds its edge, and nothing beyond")
	}
}

func TestFinite(t *testing.T) {
	if !Finite(-math.MaxFloat64) || Finite(math.NaN()) || (Vec{0, math.Inf(-1)}).Finite() {
		t.Error("only infinities and NaN are not finite")
	}
}
