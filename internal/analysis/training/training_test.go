package training_test

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/analysis/training"
	"downhill/internal/base/pool"
	"downhill/internal/maths/plane"
	"downhill/internal/run"
	"downhill/internal/scene"
)

var parser, workers = scene.NewParser(), pool.New()

func specOf(t testing.TB, link string) training.Spec {
	t.Helper()
	s, err := parser.Parse(scene.ReadQuery("surface=network&" + link))
	if err != nil {
		t.Fatal(err)
	}
	return s.Training(0)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestLossesAndSharpnessEqualPyTorch(t *testing.T) {
	var references struct {
		Cases []struct {
			Link      string
			Loss      []float64
			TestLoss  float64  `json:"test_loss"`
			Accuracy  *float64 `json:"test_accuracy"`
			Sharpness float64
		}
	}
	if err := json.Unmarshal(must(os.ReadFile("testdata/pytorch.json")), &references); err != nil || len(references.Cases) < 36 {
		t.Fatal("too few references", err)
	}
	for _, c := range references.Cases {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			r := must(training.Complete(t.Context(), workers, specOf(t, c.Link)))
			if !floats.EqualApprox(append(r.Curves.Loss, r.TestLoss[20]), append(c.Loss, c.TestLoss), 1e-9) {
				t.Errorf("%.120s: losses are %v, want %v", c.Link, r.Curves.Loss, c.Loss)
			}
			if c.Accuracy != nil && math.Abs(r.TestAccuracy[20]-*c.Accuracy) > 1e-12 {
				t.Errorf("%.120s: accuracy is %v, want %v", c.Link, r.TestAccuracy[20], *c.Accuracy)
			}
			if c.Sharpness != 0 {
				if got := must(r.Sharpness(t.Context(), workers)); !(math.Abs(got/c.Sharpness-1) < 1e-4) {
					t.Errorf("%.120s: sharpness is %v, want %v", c.Link, got, c.Sharpness)
				}
			}
		})
	}
}

func TestHessianTimesIsTheChangeOfTheGradient(t *testing.T) {
	for _, link := range []string{"layers=5,3", "layers=4&activation=relu", "layers=0", "layers=3&data=1,2,.5%0A2,1,.7%0A4,4,.1%0A0,3,.9%0A5,2,.2%0A3,3,.4"} {
		n := specOf(t, link+"&run=gd,lr:1").Network
		e, theta, v := n.Evaluator(), n.FirstWeights(1), n.FirstWeights(2)
		const h = 1e-7
		got, ahead, behind := make([]float64, n.Size), make([]float64, n.Size), make([]float64, n.Size)
		e.HessianTimes(theta, v, got)
		e.Evaluate(floats.AddScaledTo(make([]float64, n.Size), theta, h, v), ahead, nil)
		e.Evaluate(floats.AddScaledTo(make([]float64, n.Size), theta, -h, v), behind, nil)
		floats.Sub(ahead, behind)
		if floats.Scale(1/(2*h), ahead); !floats.EqualApprox(got, ahead, 1e-7) {
			t.Errorf("%s: got %v, want %v", link, got, ahead)
		}
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	r := training.Begin(specOf(t, "run=adam,lr:0.01,batch:32,sampling:shuffle"))
	if count := testing.AllocsPerRun(50, func() { r.Step() }); count > 0 {
		t.Errorf("%v allocations", count)
	}
}

func TestALandscapeHoldsTheRunsEndAndSaysHowMuchOfItsPath(t *testing.T) {
	spec := specOf(t, "dataset=moons&layers=8&steps=120&run=adam,lr:0.05,batch:32")
	l := must(training.Survey(t.Context(), workers, spec))
	r, path := training.Begin(spec), [][]float64(nil)
	for ok := true; ok; ok = r.Step() {
		path = append(path, slices.Clone(r.Theta()))
	}
	var missed, whole float64
	for i, theta := range path {
		missed += math.Pow(floats.Distance(theta, l.Weights(l.Shadow[i]), 2), 2)
		whole += math.Pow(floats.Distance(theta, r.Theta(), 2), 2)
	}
	if math.Abs(l.Share-(1-missed/whole)) > 1e-9 || l.Share < 0.9 || l.Share == 1 {
		t.Errorf("the share is %v, and by Pythagoras %v", l.Share, 1-missed/whole)
	}
	if l.Shadow[0].Sub(training.LandscapeStart).Length() > 1e-9 || !slices.Equal(l.Weights(plane.Vec{}), r.Theta()) {
		t.Errorf("the shadow goes from %v to %v", l.Shadow[0], l.Shadow[120])
	}
	loss := must(l.Surface(t.Context(), workers, training.LandscapeBox, 10*pool.SliceCost))
	for _, p := range l.Shadow {
		if want := r.Evaluator.Loss(l.Weights(p), spec.Network.Train); math.Abs(loss.Loss(p)/want-1) > 1e-3 {
			t.Fatalf("at %v the contours have %v, and the network %v", p, loss.Loss(p), want)
		}
	}
}

func TestRunsThatBlowUpOrStandStillGiveFiniteAnswers(t *testing.T) {
	for link, want := range map[string]run.Note{
		"run=gd,lr:1e300": run.Unstable, "run=gd,lr:1e6&activation=relu": run.Unstable, "run=gd,lr:1000": run.Growing, "run=gd,lr:0": "",
	} {
		spec := specOf(t, link+"&layers=4,4&steps=12")
		r := training.Record(spec, training.NewPainter(spec.Network, 4), 0, 1, 2)
		if err := r.Advance(t.Context(), workers, spec.Steps); err != nil || r.Outcome().Note != want {
			t.Errorf("%s ends %+v, want %q", link, r.Outcome(), want)
		}
		l := must(training.Survey(t.Context(), workers, spec))
		answers := []any{r.Curves, r.Pictures, l, must(training.Step(t.Context(), workers, spec, 99, 0))}
		for _, chart := range training.Charts {
			answers = append(answers, must(training.Series(t.Context(), workers, spec, chart, 2)))
		}
		if _, err := json.Marshal(answers); err != nil {
			t.Errorf("%s: %v", link, err)
		}
	}
}

func TestAWildHeldOutRowLeavesTheLossesFinite(t *testing.T) {
	for seed := range 10 { // Some of these hold the last row out.
		link := "activation=relu&steps=1&run=gd,lr:0.1&data=0,0%0A1e-99,1e-99%0A2e-99,3e-99%0A3e-99,2e-99%0A1e149,1e149&seed="
		if r := must(training.Complete(t.Context(), workers, specOf(t, link+strconv.Itoa(seed)))); len(r.At) != 2 {
			t.Errorf("seed %d has only the steps %v", seed, r.At)
		}
	}
}

func TestABoundaryHoldsTheLogOddsFromTheBottomLeft(t *testing.T) {
	spec := specOf(t, "layers=0&run=gd,lr:1")
	r, reach := training.Begin(spec), training.BackdropOf(spec.Network).Reach
	picture, w := training.NewPainter(spec.Network, 3).Paint(r), r.Theta()
	for cell := range 9 {
		x, y := reach*float64(cell%3-1), reach*float64(cell/3-1)
		if want := (w[2]-w[0])*x + (w[3]-w[1])*y + w[5] - w[4]; math.Abs(picture.Value(cell)-want) > picture.Scale/100 {
			t.Errorf("cell %d has %v, want %v", cell, picture.Value(cell), want)
		}
	}
}

func TestABandSpansTheSeedsOnTheSameData(t *testing.T) {
	const link = "layers=4&steps=30&run=adam,lr:0.1,batch:8&dataseed=1&seed="
	var ends []float64
	for _, seed := range []string{"1", "2", "3"} {
		ends = append(ends, must(training.Complete(t.Context(), workers, specOf(t, link+seed))).Curves.Loss[30])
	}
	lines := must(training.Series(t.Context(), workers, specOf(t, link+"1"), "loss", 3))
	got, want := []float64{lines.Values[0][30], lines.Values[1][30], lines.Values[2][30]}, []float64{ends[0], slices.Min(ends), slices.Max(ends)}
	if !lines.Band || !slices.Equal(got, want) || want[1] == want[2] {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestStepFollowsOneWeight(t *testing.T) {
	spec := specOf(t, "layers=3&run=gd,lr:0.5")
	theta, gradient := spec.Network.FirstWeights(1), make([]float64, spec.Network.Size)
	spec.Network.Evaluator().Evaluate(theta, gradient, nil)
	report := must(training.Step(t.Context(), workers, spec, 0, 7))
	if report.From[0] != theta[7] || report.Next[0] != theta[7]-0.5*gradient[7] || report.Lines[0].X == "" {
		t.Errorf("got %+v", report)
	}
}
