package scene_test

import (
	"fmt"
	"strings"
	"testing"

	"downhill/internal/base/problem"
	"downhill/internal/run"
	"downhill/internal/scene"
)

func TestTheCurveIsTheDefaultViewOfOneVariable(t *testing.T) {
	for query, want := range map[string]struct {
		curve  bool
		inLink string
	}{
		"f=x^2": {true, ""}, "f=y^2&view=Curve": {true, ""}, "surface=doublewell": {true, ""}, "f=x^2&view=side": {true, "side"},
		"f=x^2&view=overlay": {false, "overlay"}, "f=x^2&view=3d": {false, "3d"}, "f=x^2%2B0y&view=overlay": {false, ""},
	} {
		link := parse(t, query).Link()
		if s := parse(t, link.String()); s.ShowsCurve() != want.curve || s.Link().Get("view") != want.inLink {
			t.Errorf("%s became %s, with a curve: %t", query, s.Link(), s.ShowsCurve())
		}
	}
}

func TestACurvesKeysAreRefusedByName(t *testing.T) {
	for query, want := range map[string]string{
		"view=curve":                     "view: view=curve needs a loss in one variable",
		"f=x^2&range=3,1":                "range: range must be low,high",
		"f=x^2&range=1,1.00000000000001": "range: range must be low,high",
		"f=x^2&range=3":                  "range: ",
		"f=x^2&start=1e99":               "start: ",
		"f=x*y&start=1":                  "start: ",
	} {
		if _, err := parser.Parse(scene.ReadQuery(query)); err == nil || problem.From(err).Kind != problem.Invalid || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", query, err, want)
		}
	}
}

// The ends are those that Dive into Deep Learning prints for Newton's method.
func TestNewtonOnACurveInEitherVariable(t *testing.T) {
	for _, variable := range []string{"x", "y"} {
		for rate, want := range map[string]string{"1": "26.834", "0.5": "7.270"} {
			s := parse(t, fmt.Sprintf("f=%s*cos(0.15pi*%[1]s)&start=10&steps=10&run=newton,lr:%s", variable, rate))
			if got := fmt.Sprintf("%.3f", s.Surface.Along(run.Complete(s.Spec(0)).Vec)); got != want {
				t.Errorf("in %s with η = %s the run ends at %s, want %s", variable, rate, got, want)
			}
		}
	}
}

func TestARegionLeavesAnIntervalOfACurve(t *testing.T) {
	if low, high := parse(t, "f=y^2&start=3,1&within=disc,0,1,5").Interval(); low != -3 || high != 5 {
		t.Errorf("from %g to %g", low, high)
	}
}
