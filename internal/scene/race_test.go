package scene_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"downhill/internal/base/i18n"
	"downhill/internal/run"
	"downhill/internal/scene"
	"downhill/internal/surface"
)

func TestEveryDefaultRaceIsWorthWatching(t *testing.T) {
	for _, description := range surface.Catalogue {
		s := parse(t, "surface="+description.ID)
		if !parser.IsShowcase(s) || len(s.Runs) != 6 && description.Model == nil && s.Surface.Variable() == "" {
			t.Errorf("%s opens with %s", description.ID, s.Link())
		}
		for i := range s.Runs {
			trace, reach := run.Complete(s.Spec(i)), 0.0
			for _, point := range trace.Points {
				reach = max(reach, point.Sub(s.Start).Length())
			}
			if bounded := len(s.Surface.Minima) > 0; bounded && trace.Status.Failed() || reach < s.Box.Span()/50 {
				t.Errorf("%s, %s: %s after moving %.3g", description.ID, s.Runs[i].Text, trace.Status, reach)
			}
		}
	}
}

func TestRawYearsAgainstPricesRaceIntoTheValley(t *testing.T) {
	table := "year,price"
	for year := 1990; year < 2025; year++ {
		table += fmt.Sprintf("\n%d,%d", year, 100+3*(year-1990)+year%7)
	}
	s := parse(t, scene.Link{{"surface", "line"}, {"data", table}}.String())
	for i := range s.Runs {
		if trace := run.Complete(s.Spec(i)); !s.Box.Contains(trace.Vec) || trace.Loss > trace.Points[0].Loss/100 {
			t.Errorf("%s ends at %v, outside %v or still high", s.Runs[i].Text, trace.Point, s.Box)
		}
	}
}

func TestARememberedRunIsStillCheckedAgainstItsSurface(t *testing.T) {
	remembering := scene.NewParser()
	for _, c := range []struct {
		surface string
		sound   bool
	}{{"line", true}, {"line", true}, {"bowl", false}} {
		s, err := remembering.Parse(scene.ReadQuery("run=gd,lr:0.1,batch:5,hide:1&surface=" + c.surface))
		if (err == nil) != c.sound || c.sound && (s.Runs[0].Batch != 5 || !s.Runs[0].Hidden || s.Runs[0].Rate != 0.1) {
			t.Errorf("on %s: %v", c.surface, err)
		}
	}
}

func TestAClassifierFindsItsLabelsInAnyColumn(t *testing.T) {
	s := parse(t, "surface=logistic&data=passed,hours,age%0A0,1.5,19%0A1,4,22%0A0,3,20%0A1,2,21")
	if got := s.Link().Get("columns"); got != "2,1" {
		t.Errorf("chose columns %s", got)
	}
}

func TestAnotherRunChangesNoPath(t *testing.T) {
	const stochastic = "&run=adam,batch:5,noise:0.5"
	alone := parse(t, "surface=line&steps=50"+stochastic)
	second := parse(t, "surface=line&steps=50&run=gd,batch:1,noise:2"+stochastic)
	reseeded := parse(t, "surface=line&steps=50&seed=2"+stochastic)
	points := run.Complete(alone.Spec(0)).Points
	if !reflect.DeepEqual(points, run.Complete(second.Spec(1)).Points) || reflect.DeepEqual(points, run.Complete(reseeded.Spec(0)).Points) {
		t.Error("a path must depend on the seed, and not on the other runs")
	}
}

func TestScaleLeavesRatesAndViewport(t *testing.T) {
	plain, scaled := parse(t, "surface=bowl&run=gd"), parse(t, "surface=bowl&run=gd&scale=1000")
	if plain.Runs[0].Rate != scaled.Runs[0].Rate || plain.Box != scaled.Box || scaled.Surface.Loss(plain.Start) != 1000*plain.Surface.Loss(plain.Start) {
		t.Errorf("%s\n%s", plain.Link(), scaled.Link())
	}
}

func TestATableNamedByHashIsNeverReplacedByBuiltInData(t *testing.T) {
	const table = "1,3\n2,5\n3,7"
	link := parse(t, scene.Link{{"surface", "line"}, {"data", table}}.String()).Link()
	fresh := scene.NewParser()
	if _, err := fresh.Parse(link); !errors.Is(err, scene.ErrTableMissing) {
		t.Errorf("without its table: %v", err)
	}
	if _, err := fresh.ParseWith(link, table+"1"); err == nil {
		t.Error("took another table")
	}
	s, err := fresh.ParseWith(link, table)
	if err != nil {
		t.Fatal(err)
	}
	if best := (run.Point{Vec: s.Surface.Minima[0]}); !within(best, [2]float64{2, 1}, 1e-12) {
		t.Errorf("the rows lie on Y = 2X + 1, but the minimum is %v", best.Vec)
	}
}

func TestRunsOfOneMethodAreToldApart(t *testing.T) {
	s := parse(t, "surface=line&run=adam,lr:1&run=adam,lr:1,beta1:0.5&run=gd,lr:0.1&run=gd,lr:0.1,batch:50&run=lion,lr:1&run=lion,lr:1&run=rmsprop,as:keras")
	want := []string{"Adam · β₁ 0.9", "Adam · β₁ 0.5", "Descent · full batch", "Descent · batch 50", "Lion", "Lion (2)", "RMSProp · Keras"}
	if got := s.Labels(i18n.English); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if looks := s.Looks(); looks[0] != 5 || len(slices.Compact(slices.Sorted(slices.Values(looks)))) != len(want) {
		t.Errorf("Adam must keep its own look, and no two runs share one: %v", looks)
	}
}
