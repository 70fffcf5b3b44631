package tune

import (
	"math"

	"downhill/internal/optim"
	"downhill/internal/plane"
	"downhill/internal/run"
	"downhill/internal/surface"
)

const (
	// A trial has trialSteps steps, or on a costly surface as many as leave work for leastTrials.
	trialSteps  = 300
	leastTrials = 8
	leastSteps  = 12
	// largestBatch keeps trials cheap. A rate that suits this batch suits a larger, quieter one.
	largestBatch = 48
	// closeEnough is the share of the first gap in loss below which a run earns no more credit.
	closeEnough = 1e-6
	// margin is how far past the viewport a path may swing, as a factor on its size.
	margin = 1.05
)

// course is what the trials of one search share.
type course struct {
	spec   run.Spec
	bounds plane.Box
	span   float64
	floor  float64 // the lowest known loss; +Inf if there is none
	work   int
}

func newCourse(landscape *surface.Landscape, racer run.Racer, start plane.Vec) *course {
	sketch := landscape.Sketch()
	sketch.Minima = landscape.Minima
	spec := run.Spec{Racer: racer, Landscape: landscape, Start: start, Seed: 1}
	spec.Schedule = optim.Steady
	if spec.Batched() {
		spec.Batch = min(spec.Batch, largestBatch)
	}
	spec.Landscape = &sketch
	spec.Steps = min(max(maxWork/leastTrials/spec.StepCost(), leastSteps), trialSteps)
	box := landscape.Box.Include(start)
	floor, _ := sketch.Floor()
	return &course{spec: spec, bounds: box.Grow(margin), span: box.Span(), floor: floor}
}

// firstStep returns the length of the first step at η = 1. It is proportional to η in every method.
func (c *course) firstStep() float64 {
	_, gradient := c.spec.Landscape.LossGradient(c.spec.Start)
	gradient = gradient.Add(plane.Vec{X: math.Copysign(c.spec.Noise, gradient.X)})
	optimizer := optim.New(c.spec.Settings)
	if length := optimizer.Update(c.spec.Start, gradient, 1).Length(); plane.Finite(length) {
		return length
	}
	return 0
}

// try makes one trial. Its progress is 0 or less if it failed, left the viewport or got nowhere.
// It has escaped if it left at a leisurely pace, downhill and below every known minimum, which is
// the best that can be done where the loss falls for ever.
func (c *course) try() (progress float64, escaped bool) {
	r := run.Begin(c.spec)
	defer func() { c.work += (r.T + 1) * r.StepCost() }()
	first := r.Loss
	for r.Step() {
		if !c.bounds.Contains(r.Vec) {
			return 0, r.T >= r.Steps/2 && r.Loss < min(first, c.floor)
		}
		progress += c.gain(first, r.Loss)
	}
	if r.Status.Failed() || r.Loss >= first {
		return 0, false
	}
	return progress, false
}

// gain measures a fall in loss: by the logarithm of the gap to the floor, if there is one below.
func (c *course) gain(first, loss float64) float64 {
	if c.floor >= first {
		return first - loss
	}
	return -math.Log(max((loss-c.floor)/(first-c.floor), closeEnough))
}
