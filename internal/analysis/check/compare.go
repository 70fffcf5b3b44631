package check

import (
	"context"
	"math"
	"math/rand/v2"

	"downhill/internal/base/pool"
	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
	"downhill/internal/run"
)

const (
	float32Unit = 1.0 / (1 << 24)
	// float32Root is a gradient whose square nearly overflows a float32. Past it a right program may print anything.
	float32Root = 1e18
	// twinCount is how many disturbed copies of a run measure what rounding can do to it, and margin multiplies their spread.
	twinCount, margin = 12, 4
	// parted is the spread, as a share of θ's size, at which rounding has taken over.
	parted = 1e-4
)

// comparison is how a run and a path agree.
type comparison struct {
	differs bool
	// step is the first that differs, or else the last that was compared.
	step     int
	expected plane.Vec
	got      point
	// misses holds the distance at each point of the path, past what printing explains.
	misses []float64
	// chaoticFrom is the step from which each step was checked from the student's own last point; 0 if none.
	chaoticFrom int
	// roughFrom is the first step that rounding leaves too uncertain to say much about; 0 if none.
	roughFrom int
	blewUp    bool // the run diverged or lost its value, so the rest of the path was not compared
}

// replayer runs specs in turns with other work, and counts the cost.
type replayer struct {
	ctx     context.Context
	workers *pool.Pool
	work    int
	err     error
	runs    [1 + twinCount]run.Run
}

// each calls step until it reports false. A call costs some work.
func (r *replayer) each(cost int, step func() bool) {
	for more := true; more && r.err == nil; {
		r.err = r.workers.Do(r.ctx, func() {
			for n := max(1, pool.SliceCost/cost); n > 0 && more; n-- {
				more, r.work = step(), r.work+cost
			}
		})
	}
}

// trace returns a run's first steps.
func (r *replayer) trace(spec run.Spec, steps int) path {
	one := &r.runs[0]
	one.Restart(spec)
	points := append(make(path, 0, steps+1), point{Vec: one.Vec})
	r.each(spec.StepCost(), func() bool {
		if one.Step() {
			points = append(points, point{Vec: one.Vec, step: one.T})
		}
		return one.Status == "" && one.T < steps
	})
	return points
}

// ensemble is a run with twins that are disturbed at each step by more than float32 would.
// While they stay together, the run goes its own way, so that a slow drift shows. Once they have parted, as on
// a chaotic run, all are put at the student's point after each step, so that each step is checked by itself.
type ensemble struct {
	main  *run.Run
	twins []run.Run
	// losses holds what each twin steps on. It is nil unless the surface cancels.
	losses []cancelling
	// strength multiplies the disturbances.
	strength float64
	// stepError is the relative error of Δ in float32, which 1 − β magnifies.
	stepError float64
	// spread is how far the twins are from the run, or lately were.
	spread    plane.Vec
	following bool
	signs     *rand.PCG
}

// compare gives a chaotic run a second try with larger disturbances, since a dozen twins can all be lucky.
func (r *replayer) compare(spec run.Spec, p path) comparison {
	c := r.compareWith(spec, p, 1)
	if c.differs && c.chaoticFrom > 0 {
		return r.compareWith(spec, p, 8)
	}
	return c
}

func (r *replayer) compareWith(spec run.Spec, p path, strength float64) (c comparison) {
	e := ensemble{main: &r.runs[0], twins: r.runs[1:], strength: strength, stepError: 8 * float32Unit, signs: rand.NewPCG(1, 1)}
	for i := range r.runs {
		r.runs[i].Restart(spec)
	}
	if cancels(spec.Surface) {
		e.losses = make([]cancelling, twinCount)
	}
	for i := range e.losses {
		e.losses[i].Problem, e.twins[i].Optimizer.Problem = e.twins[i].Optimizer.Problem, &e.losses[i]
	}
	for _, parameter := range spec.Params() {
		if value := parameter.Get(&spec.Settings); parameter.Slider.Scale == param.NearOne && value < 1 {
			e.stepError += float32Unit / margin / max(1-value, 1e-4)
		}
	}
	step, expected := 0, e.main.Vec
	r.each(2*len(r.runs)*spec.StepCost(), func() bool {
		if next := p[len(c.misses)]; step == next.step {
			miss := next.beyond(expected)
			c.step, c.expected, c.got, c.misses = step, expected, next, append(c.misses, miss.Length())
			if c.blewUp = !next.Finite() && e.losses != nil && e.losses[0].singular; c.blewUp {
				return false
			}
			if c.differs = !e.allows(miss, next, expected); c.differs || len(c.misses) == len(p) {
				return false
			}
			if e.follow(next); e.following && c.chaoticFrom == 0 {
				c.chaoticFrom = step
			}
			if c.roughFrom == 0 && e.spread.Length() > 100*parted*size(e.main) {
				c.roughFrom = step
			}
		}
		if c.blewUp = e.main.Status.Failed() || e.main.Gradient.Length() > float32Root; c.blewUp {
			// A blow-up between two printed steps explains the second only if that has blown up too.
			if next := p[len(c.misses)]; step > c.step && next.Length() < 1e6 {
				c.differs, c.step, c.expected, c.got = true, next.step, plane.Vec{X: math.NaN()}, next
			}
			return false
		}
		step, expected = step+1, e.step()
		return true
	})
	return c
}

func (e *ensemble) allows(miss plane.Vec, got point, expected plane.Vec) bool {
	if !expected.Finite() {
		// Outside the loss's domain a gradient's formula may still have a value.
		return !got.Finite() || e.main.Optimizer.NoGradient
	}
	floor := 2 * float32Unit * expected.Length()
	return miss.X <= margin*e.spread.X+floor && miss.Y <= margin*e.spread.Y+floor
}

// advance takes a step, and returns where it led even if the loss has no value there.
func advance(r *run.Run) plane.Vec {
	if r.Status != "" || r.Step() || !r.Status.Failed() {
		return r.Vec
	}
	if r.Optimizer.NoGradient {
		return plane.Vec{X: math.NaN()}
	}
	return r.Region.Project(r.Sub(plane.VecOf(r.Optimizer.Delta).Without(r.Surface.Ignores)))
}

// step moves all the runs, and returns where the undisturbed one went.
func (e *ensemble) step() plane.Vec {
	expected := advance(e.main)
	e.spread = e.spread.Times(0.5)
	for i := range e.twins {
		twin := &e.twins[i]
		if e.losses != nil {
			e.losses[i].signs, e.losses[i].loss = e.signsOf(i), twin.Loss
			twin.Gradient = e.losses[i].gradient(twin.Gradient)
		}
		at := advance(twin)
		if at = at.Add(e.disturbance(i, e.rounding(twin))); !at.Finite() {
			continue
		}
		twin.MoveTo(at)
		e.spread = plane.Vec{X: max(e.spread.X, math.Abs(at.X-expected.X)), Y: max(e.spread.Y, math.Abs(at.Y-expected.Y))}
	}
	return expected
}

// size is that of the numbers that a gradient is worked out from.
func size(r *run.Run) float64 { return max(r.Length(), r.Start.Length()) }

// rounding bounds what float32 does to the last step. A coordinate that rests at 0 has no error.
func (e *ensemble) rounding(r *run.Run) plane.Vec {
	bound := func(theta, delta float64) float64 {
		if theta == 0 && delta == 0 {
			return 0
		}
		return 2*float32Unit*size(r) + e.stepError*math.Abs(delta)
	}
	return plane.Vec{X: bound(r.X, r.Optimizer.Delta[0]), Y: bound(r.Y, r.Optimizer.Delta[1])}
}

// signsOf returns bits that push the first four twins always the same way, as a biased error does, and the rest at random.
func (e *ensemble) signsOf(twin int) uint64 {
	if twin < 4 {
		return uint64(twin)
	}
	return e.signs.Uint64()
}

func (e *ensemble) disturbance(twin int, by plane.Vec) plane.Vec {
	signs, by := e.signsOf(twin), by.Times(e.strength)
	return plane.Vec{X: by.X * (float64(signs&1)*2 - 1), Y: by.Y * (float64(signs&2) - 1)}.Without(e.main.Surface.Ignores)
}

func (e *ensemble) follow(p point) {
	e.following = e.following || e.spread.Length() > parted*size(e.main)+p.slack.Length()
	if !e.following {
		return
	}
	e.main.MoveTo(p.Vec)
	for i := range e.twins {
		twin := &e.twins[i]
		twin.MoveTo(p.Add(e.disturbance(i, e.rounding(twin).Add(p.slack))))
	}
}
