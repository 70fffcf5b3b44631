package inspect

import (
	"math"
	"slices"
	"strings"
	"testing"

	"downhill/internal/maths/plane"
	"downhill/internal/optim"
)

// On x² + y² with η = ¼, each step halves θ.
func TestSeriesByHand(t *testing.T) {
	spec := specOf("bowl", optim.Descent, 0.25)
	spec.Start, spec.Steps = plane.Vec{X: 3, Y: 4}, 2
	for kind, want := range map[Kind][][]float64{
		Distance: {{5, 2.5, 1.25}}, GradientNorm: {{10, 5, 2.5}}, StepLength: {{2.5, 1.25}},
		EffectiveRate: {{0.25, 0.25}, {0.25, 0.25}}, Eta: {{0.25, 0.25}},
	} {
		got := must(Series(t.Context(), workers, spec, kind))(t)
		if !slices.EqualFunc(got.Values, want, slices.Equal) || !slices.Equal(got.Steps, []int{0, 1, 2}[3-len(want[0]):]) || got.ToEnd {
			t.Errorf("%s: %+v", kind, got)
		}
	}
}

// Under a constant gradient g, Adagrad's rate is η/(|g|√t).
func TestRatesFollowAccumulatorAndSchedule(t *testing.T) {
	spec := typed(t, "2x + 5y", optim.Adagrad, 1, 0, 0)
	spec.Schedule = optim.Schedule{Shape: optim.InverseTime, Every: 1}
	rates, etas := must(Series(t.Context(), workers, spec, EffectiveRate))(t), must(Series(t.Context(), workers, spec, Eta))(t)
	for i := range spec.Steps {
		step := float64(i + 1)
		expect(t, "η", etas.Values[0][i], 1/step, 1e-12)
		expectPair(t, "rate", Pair{rates.Values[0][i], rates.Values[1][i]}, math.Pow(step, -1.5)/2, math.Pow(step, -1.5)/5)
	}
}

func TestDistanceIsToTheNearestMinimumOrElseTheEnd(t *testing.T) {
	spec := specOf("himmelblau", optim.Descent, 0.01)
	spec.Start = plane.Vec{X: -2.805118, Y: 4.131312} // 1 above a minimum
	expect(t, "distance", must(Series(t.Context(), workers, spec, Distance))(t).Values[0][0], 1, 1e-5)

	spec = typed(t, "x", optim.Descent, 1, 0, 0)
	spec.Steps = 2
	if got := must(Series(t.Context(), workers, spec, Distance))(t); !got.ToEnd || !slices.Equal(got.Values[0], []float64{2, 1, 0}) {
		t.Errorf("%+v", got)
	}
}

func TestThinningKeepsSpikesAndEarlySteps(t *testing.T) {
	for _, n := range []int{MaxChartPoints + 1, 4000, 100_001} {
		for count := 1; count <= 2; count++ {
			lines := Lines{Values: make([][]float64, count)}
			for step := range n {
				lines.Add(step, []float64{math.Sin(float64(step)), math.Cos(0.7 * float64(step))}[:count]...)
			}
			lines.Values[0][n/2], lines.Values[count-1][n-7] = 9, -9
			thin := lines.thinned()
			if len(thin.Steps) > MaxChartPoints || thin.Steps[20] != 20 || thin.Steps[len(thin.Steps)-1] != n-1 {
				t.Errorf("%d × %d: kept %d", count, n, len(thin.Steps))
			}
			if i, j := slices.Index(thin.Steps, n/2), slices.Index(thin.Steps, n-7); i < 0 || j < 0 || thin.Values[0][i] != 9 || thin.Values[count-1][j] != -9 {
				t.Errorf("%d × %d: lost a spike", count, n)
			}
			for i, step := range thin.Steps[1:] {
				if gap := step - thin.Steps[i]; gap < 1 || gap > 1+step/10 || gap > n/100 {
					t.Fatalf("%d × %d: a gap of %d before step %d", count, n, gap, step)
				}
			}
		}
	}
}

func TestUnknownKindIsNamed(t *testing.T) {
	_, err := Series(t.Context(), workers, specOf("bowl", optim.Descent, 0.1), "speed")
	if err == nil || !strings.Contains(err.Error(), "“speed”") {
		t.Errorf("got %v", err)
	}
}
