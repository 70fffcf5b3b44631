package surface

import (
	"math"
	"slices"
	"testing"

	"downhill/internal/maths/plane"
)

func TestBatchGradientIsTheMeanOverItsRows(t *testing.T) {
	for _, d := range []*Description{Line, Logistic, Neuron, Sparse} {
		fit, p := d.Model.BuiltIn(1).Scaled(3).Fit, xy(0.7, -0.4)
		rows := []int{3, 999, 3, 0, 512}
		got, wantLoss := fit.BatchGradient(p, rows), 0.0
		var want plane.Vec
		for _, i := range rows {
			loss := func(q plane.Vec) float64 { return statedRowLosses[d.ID](q.X, q.Y, fit.Rows[i]) }
			want, wantLoss = want.Add(slopes(loss, p).Times(3.0/5)), wantLoss+loss(p)*3/5
		}
		if loss := fit.BatchLoss(p, rows); math.Abs(loss-wantLoss) > 1e-12 {
			t.Errorf("%s: the loss is %v, want %v", d.ID, loss, wantLoss)
		}
		if got.Sub(want).Length() > 1e-9 {
			t.Errorf("%s: got %v, want %v", d.ID, got, want)
		}
	}
}

func TestBuiltInDataRevealsItsModel(t *testing.T) {
	for d, truth := range map[*Description]plane.Vec{Line: xy(2, 1), Logistic: xy(1.5, -1), Neuron: xy(1.2, 1.5), Sparse: xy(2, 3)} {
		if minima := d.Model.BuiltIn(1).Minima; len(minima) == 0 || minima[0].Sub(truth).Length() > 0.3 {
			t.Errorf("%s: minima %v, want about %v", d.ID, minima, truth)
		}
		if rows := d.Model.Generate(1); !slices.Equal(rows, d.Model.Generate(1)) || slices.Equal(rows, d.Model.Generate(2)) {
			t.Errorf("%s: the seed alone should decide the rows", d.ID)
		}
	}
}

// The residuals +1, −1, −1, +1 about Y = 3X − 5e8 are orthogonal to both columns.
func TestBadlyScaledDataKeepsItsDigits(t *testing.T) {
	surf := Line.Model.Over([]Row{{X: 1e8, Y: -2e8 + 1}, {X: 1e8 + 1, Y: -2e8 + 2}, {X: 1e8 + 2, Y: -2e8 + 5}, {X: 1e8 + 3, Y: -2e8 + 10}})
	best := surf.Minima[0]
	if !agree(best.X, 3, 1e-9) || !agree(best.Y, -5e8, 1e-9) || !agree(surf.Loss(best), 1, 1e-9) || !surf.Box.Contains(best) {
		t.Errorf("loss %v at %v, in %v", surf.Loss(best), best, surf.Box)
	}
}

func TestLossesFarFromTheOrigin(t *testing.T) {
	rows := []Row{{X: 1, Y: 0}, {X: 2, Y: 1}}
	if loss, g := Logistic.Model.Over(rows).LossGradient(xy(1e6, 0)); loss != 5e5 || g != xy(0.5, 0.5) {
		t.Errorf("logistic: %v, %v", loss, g)
	}
	if loss, g := Neuron.Model.Over(rows).LossGradient(xy(-1e300, 1)); loss != 2.5 || g != xy(0, 3) {
		t.Errorf("neuron: %v, %v", loss, g)
	}
}

func TestDegenerateDataStillGivesAView(t *testing.T) {
	for _, d := range []*Description{Line, Logistic, Neuron, Sparse} {
		for _, rows := range [][]Row{{{}}, {{X: 2, Y: 1}}, {{X: 2, Y: 0}, {X: 2, Y: 1}}, {{X: -1, Y: 0}, {X: 1, Y: 1}}} {
			for _, rows := range [][]Row{rows, d.Model.Standardized(rows).Fit.Rows} {
				if l := d.Model.Over(rows); !(l.Box.Span() > 0) || !plane.Finite(l.Box.Span()+l.Loss(l.Start)) {
					t.Errorf("%s over %v: box %v, start %v", d.ID, rows, l.Box, l.Start)
				}
			}
		}
	}
}

func TestStandardize(t *testing.T) {
	rows := []Row{{X: 1, X2: 0, Y: 0}, {X: 7, X2: 4, Y: 1}}
	for d, want := range map[*Description][]Row{
		Line: {{-1, -1, -1}, {1, 1, 1}}, Logistic: {{-1, -1, 0}, {1, 1, 1}}, Sparse: {{0.2, 0, 0}, {1.4, math.Sqrt2, math.Sqrt2}},
	} {
		same := func(a, b Row) bool { return math.Abs(a.X-b.X)+math.Abs(a.X2-b.X2)+math.Abs(a.Y-b.Y) < 1e-14 }
		if got := d.Model.Standardized(rows).Fit.Rows; !slices.EqualFunc(got, want, same) {
			t.Errorf("%s: got %v, want %v", d.ID, got, want)
		}
	}
}
