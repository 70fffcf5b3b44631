package server_test

import (
	"fmt"
	"math"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"downhill/internal/analysis/inspect"
	"downhill/internal/server"
)

func TestStepExplainsTheFocusedRun(t *testing.T) {
	s := start(t, server.Config{})
	const scene = "/api/step?surface=bowl&start=4,-2&run=adam&run=gd,lr:0.25&step=1"
	// Each step halves the point.
	report := decode[inspect.Report](t, s.get(scene+"&focus=2").body)
	if report.Step != 2 || report.From != (inspect.Pair{2, -1}) || *report.Next != (inspect.Pair{1, -0.5}) {
		t.Errorf("step %d leads from %v to %v", report.Step, report.From, *report.Next)
	}
	if got := s.get(scene + "&focus=3"); got.status != http.StatusBadRequest || !strings.Contains(got.body, "no run 3") {
		t.Errorf("%d %s", got.status, got.body)
	}
}

func TestFitFromGivenPointsIsTheReplayedFit(t *testing.T) {
	s := start(t, server.Config{})
	const scene = "/api/fit?surface=sparse&run=gd,lr:0.1&run=adam,lr:0.1,batch:7&step=30"
	replayed := decode[inspect.FitReport](t, s.get(scene).body)
	a, b := replayed.Runs[0].Theta, replayed.Runs[1].Theta
	given := decode[inspect.FitReport](t, s.get(fmt.Sprintf("%s&points=0&theta=%v,%v,%v,%v", scene, a[0], a[1], b[0], b[1])).body)
	if len(replayed.Runs[1].Batch) != 7 || !reflect.DeepEqual(given.Runs, replayed.Runs) {
		t.Errorf("given %v, replayed %v", given.Runs, replayed.Runs)
	}
	if len(replayed.Points) != 1000 || given.Points != nil || given.Flagged != nil {
		t.Errorf("%d points by default, and %d with points=0", len(replayed.Points), len(given.Points))
	}
}

func TestFitDrawsTheGivenParameters(t *testing.T) {
	s := start(t, server.Config{})
	report := decode[inspect.FitReport](t, s.post("/api/fit", "surface=line&data=0,0%0A10,5&run=gd&theta=3,-1").body)
	for _, p := range report.Runs[0].Curves[0] {
		if math.Abs(p[1]-(3*p[0]-1)) > 1e-12 {
			t.Fatalf("%v is not on Y = 3X − 1", p)
		}
	}
	for _, theta := range []string{"1", "1,2,3", "1,2,3,4", "1,NaN", "1,x"} {
		got := s.get("/api/fit?surface=line&run=gd&theta=" + theta)
		if got.status != http.StatusBadRequest || !strings.Contains(got.body, `"field":"theta"`) {
			t.Errorf("theta=%s: %d %s", theta, got.status, got.body)
		}
	}
}
