package run

import (
	"gonum.org/v1/gonum/floats"

	"downhill/internal/maths/plane"
	"downhill/internal/maths/random"
	"downhill/internal/maths/region"
	"downhill/internal/optim"
)

// Config is the choices that one run makes for itself.
type Config struct {
	optim.Settings
	Schedule optim.Schedule
	Batch    int // rows per gradient; 0 is all of them
	Sampling Sampling
	Noise    float64 // deviation of the Gaussian noise added to each gradient
}

// Objective is a loss over any number of parameters.
type Objective interface {
	Blocks() []optim.Block
	// Rows is the number of training rows, or 0 if there is no data.
	Rows() int
	// Evaluate returns J at theta over some rows, or with nil over all of them, and writes its gradient.
	Evaluate(theta, gradient []float64, rows []int) float64
}

// Loop steps an optimizer on an objective, with schedule, batches and noise. It must not be copied.
type Loop struct {
	Optimizer optim.Optimizer
	T         int // steps taken

	problem  stepProblem
	schedule optim.Schedule
	steps    int
	plain    bool // every step has the same η and the same problem
	random   bool // each step sees a problem of its own
}

// stepProblem is the objective as one step sees it.
type stepProblem struct {
	Objective
	sampler
	t     int
	noise float64
	// surface is the objective again, if that is in the plane.
	surface *onSurface
}

// Prepare puts the loop at theta, for a run of some steps. It reuses its memory.
func (l *Loop) Prepare(config *Config, objective Objective, theta []float64, steps int, seed uint32) {
	l.start(config, objective, nil, theta, steps, seed)
}

func (l *Loop) start(config *Config, objective Objective, within *region.Region, theta []float64, steps int, seed uint32) {
	p := &l.problem
	p.Objective, p.noise = objective, config.Noise
	p.surface, _ = objective.(*onSurface)
	p.start(config, objective.Rows(), seed)
	l.T, l.schedule, l.steps, l.random = 0, config.Schedule, steps, p.batched() || p.noise > 0
	l.plain = !l.random && !config.Schedule.Varies()
	l.Optimizer.Start(&config.Settings, optim.Setup{Problem: p, Blocks: objective.Blocks(), Region: within}, theta)
}

// next readies the next step's batch and noise, and returns its η.
func (l *Loop) next() float64 {
	if l.plain {
		return l.Optimizer.Rate
	}
	return l.vary()
}

func (l *Loop) vary() float64 {
	if l.random {
		l.problem.t = l.T + 1
		l.problem.draw(l.T + 1)
		l.Optimizer.Forget()
	}
	return l.Optimizer.Rate * l.schedule.Multiplier(l.T+1, l.steps)
}

// Step moves Optimizer.Theta. It reports false, and leaves θ as it was, if the gradient or the step is not finite.
func (l *Loop) Step() bool {
	l.Optimizer.Update(l.next())
	o := &l.Optimizer
	if o.NoGradient || !plane.Finite(floats.Sum(o.Delta)) {
		return false
	}
	floats.Sub(o.Theta, o.Delta)
	l.T++
	return true
}

func (p *stepProblem) Evaluate(theta, gradient []float64) float64 {
	loss := p.Objective.Evaluate(theta, gradient, p.rows)
	if p.noise > 0 {
		source := random.New(p.seed, random.Noise, p.t)
		for j := 0; j < len(gradient); j += 2 {
			noise := source.Gaussian().Times(p.noise)
			if p.surface != nil {
				noise = noise.Without(p.surface.Ignores)
			}
			if gradient[j] += noise.X; j+1 < len(gradient) {
				gradient[j+1] += noise.Y
			}
		}
	}
	return loss
}

func (p *stepProblem) Hessian(theta []float64) plane.Hessian {
	return p.surface.Curvature(plane.VecOf(theta))
}
