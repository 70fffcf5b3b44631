package autotune

import (
	"math"

	"downhill/internal/maths/plane"
	"downhill/internal/optim"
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
	// slack is the most progress, as a share of the best, that is given up for a gentler value.
	slack = 0.17
	// A path that swings out of the viewport keeps strayShare of its progress, as the way down may
	// lead there. One that leaves the viewport grown by margin is stopped.
	strayShare = 0.6
	margin     = 1.6
)

// trials is what the trials of one search share.
type trials struct {
	spec  run.Spec
	box   plane.Box
	floor float64 // the lowest known loss; +Inf if there is none
	first float64 // the loss at the start
	work  int
	run   run.Run
}

func newTrials(surf *surface.Surface, config run.Config, start plane.Vec) *trials {
	sketch := surf.Sketch()
	sketch.Minima = surf.Minima
	spec := run.Spec{Config: config, Surface: surf, Start: start, Seed: 1}
	spec.Schedule = optim.Steady
	if spec.Batched() {
		spec.Batch = min(spec.Batch, largestBatch)
	}
	spec.Surface = &sketch
	spec.Steps = min(max(maxWork/leastTrials/spec.BaseCost(), leastSteps), trialSteps)
	floor, _ := sketch.Floor()
	return &trials{spec: spec, box: surf.Box.Include(start), floor: floor, first: sketch.Loss(start)}
}

// firstStep returns the length of the first step at η = 1. It is proportional to η in every method.
func (c *trials) firstStep() float64 {
	_, gradient := c.spec.Surface.LossGradient(c.spec.Start)
	gradient = gradient.Add(plane.Vec{X: math.Copysign(c.spec.Noise, gradient.X)})
	var o optim.Optimizer
	start := c.spec.Start.Pair()
	o.Start(&c.spec.Settings, optim.Setup{Problem: steadySlope{c.spec.Surface, gradient}, Blocks: run.PlaneBlocks}, start[:])
	o.Update(1)
	if length := plane.VecOf(o.Delta).Length(); plane.Finite(length) {
		return length
	}
	return 0
}

// steadySlope is a problem with one gradient everywhere.
type steadySlope struct {
	surface  *surface.Surface
	gradient plane.Vec
}

func (s steadySlope) Evaluate(_, gradient []float64) float64 {
	s.gradient.Put(gradient)
	return 0
}

func (s steadySlope) Hessian(theta []float64) plane.Hessian {
	return s.surface.Curvature(plane.VecOf(theta))
}

// try makes one trial. Its progress is 0 or less if it failed, left the bounds or got nowhere.
// It has escaped if it left at a leisurely pace, downhill and below every known minimum, which is
// the best that can be done where the loss falls for ever.
func (c *trials) try() (progress float64, escaped bool) {
	r := &c.run
	r.Restart(c.spec)
	defer func() { c.work += (r.T + 1) * r.BaseCost() }()
	bounds, share := c.box.Grow(margin), 1.0
	for r.Step() {
		if !bounds.Contains(r.Vec) {
			return 0, r.T >= r.Steps*2/3 && r.Loss < min(c.first, c.floor)
		}
		if !c.box.Contains(r.Vec) {
			share = strayShare
		}
		progress += c.gain(r.Loss) / float64(r.Steps)
	}
	if r.Status.Failed() || r.Loss >= c.first {
		return 0, false
	}
	return share * progress, false
}

// gain measures a fall in loss. Above a known floor it follows the logarithm of the gap, from 0 to 1.
func (c *trials) gain(loss float64) float64 {
	if c.floor >= c.first {
		return c.first - loss
	}
	return math.Log(max((loss-c.floor)/(c.first-c.floor), closeEnough)) / math.Log(closeEnough)
}

// nearly returns the progress that counts as nearly the best. Where even the best trial stays far
// above the floor, as in a long valley, there is little to spare.
func (c *trials) nearly(best float64) float64 {
	if c.floor >= c.first {
		return best * (1 - slack)
	}
	return best * (1 - slack*best)
}
