package run_test

import (
	"testing"

	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/surface"
)

func TestAMovedRunStepsFromItsNewPoint(t *testing.T) {
	booth := surface.Booth.Build(nil)
	r := run.Begin(benchSpec(&booth, optim.Descent, 0.5))
	for range 2 {
		r.MoveTo(plane.Vec{}) // Booth's gradient is (−34, −38) here.
		if r.Step(); r.Vec != (plane.Vec{X: 17, Y: 19}) {
			t.Errorf("step %d led to %v", r.T, r.Vec)
		}
	}
}
