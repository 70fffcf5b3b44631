package scene_test

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/scene"
)

var parser = scene.NewParser()

// failer is what testing.T and rapid.T have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// parse starts afresh, so that nothing remembered from one link can stand in for reading another.
func parse(t failer, query string) *scene.Scene {
	t.Helper()
	s, err := scene.NewParser().Parse(scene.ReadQuery(query))
	if err != nil {
		t.Fatalf("%s: %v", query, err)
	}
	return s
}

func load[Case any](t *testing.T, name string) []Case {
	t.Helper()
	var file struct{ Cases []Case }
	content, err := os.ReadFile("testdata/" + name + ".json")
	if err == nil {
		err = json.Unmarshal(content, &file)
	}
	if err != nil || len(file.Cases) == 0 {
		t.Fatalf("no cases in %s: %v", name, err)
	}
	return file.Cases
}

func within(got run.Point, want [2]float64, tolerance float64) bool {
	return math.Abs(got.X-want[0]) <= tolerance && math.Abs(got.Y-want[1]) <= tolerance
}

// The paths come from 60-digit arithmetic and the real libraries: see testdata/reference/generate.py.
func TestEveryPointMatchesTheReference(t *testing.T) {
	for _, convention := range optim.Conventions {
		checked := map[*optim.Method]bool{}
		for _, c := range load[struct {
			Query string
			Path  [][2]float64
		}](t, "reference/"+string(convention)) {
			s := parse(t, c.Query)
			checked[s.Runs[0].Method] = true
			points := run.Complete(s.Spec(0)).Points
			if len(points) != len(c.Path) {
				t.Fatalf("%s: %d points, want %d", c.Query, len(points), len(c.Path))
			}
			for step, want := range c.Path {
				if !within(points[step], want, 1e-9) {
					t.Errorf("%s: step %d is %v, want %v", c.Query, step, points[step].Vec, want)
					break
				}
			}
		}
		for _, method := range optim.Methods {
			if _, offered := method.Settings(convention); offered != checked[method] && convention != optim.Textbook {
				t.Errorf("%s as %s: offered is %t, but having reference cases is %t", method.ID, convention, offered, checked[method])
			}
		}
	}
}

func TestEndsMatchPublishedFigures(t *testing.T) {
	for _, c := range load[struct {
		Source, Query string
		End           [2]float64
		Within        float64
	}](t, "reference/published") {
		if end := run.Complete(parse(t, c.Query).Spec(0)).Point; !within(end, c.End, c.Within) {
			t.Errorf("%s: %s ends at %v, want %v", c.Source, c.Query, end.Vec, c.End)
		}
	}
}
