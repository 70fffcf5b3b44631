package scene_test

import (
	"math"
	"testing"

	"downhill/internal/run"
)

// The paths and lengths come from 60-digit arithmetic: see testdata/reference/exercises.py.
func TestTextbookExercisesInBacktrackingHaveTheirStepLengths(t *testing.T) {
	for _, c := range load[struct {
		Query   string
		Lengths []float64
		Path    [][2]float64
	}](t, "reference/exercises") {
		r := run.Begin(parse(t, c.Query).Spec(0))
		r.Optimizer.Explain()
		for i, want := range c.Lengths {
			if !r.Step() {
				t.Fatalf("%s ends at step %d", c.Query, r.EndStep)
			}
			trials := r.Optimizer.Record.Search.Trials
			if got := trials[len(trials)-1].Length; math.Abs(got-want) > 1e-12*want || !within(r.Point, c.Path[i+1], 1e-10) {
				t.Fatalf("%s: step %d has length %v to %v, want %v to %v", c.Query, i+1, got, r.Vec, want, c.Path[i+1])
			}
		}
	}
}
