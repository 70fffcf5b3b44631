package inspect

import (
	"context"

	"downhill/internal/base/pool"
	"downhill/internal/maths/plane"
	"downhill/internal/run"
	"downhill/internal/surface"
)

// Report explains one step. Of a step that failed, it holds the parts that have values.
type Report struct {
	// Step counts from 1, and leads from point Step − 1. It is 0 if the loss has no value at the start.
	Step int `json:"step"`
	// Status is set if the run ended with this step.
	Status run.Status `json:"status,omitempty"`
	Lines  []Line     `json:"lines"`

	From     Pair     `json:"from"`
	Loss     *float64 `json:"loss,omitempty"`
	Next     *Pair    `json:"next,omitempty"`
	NextLoss *float64 `json:"nextLoss,omitempty"`
	// Gradient is what the rule saw: at the look-ahead point, over the batch, with noise.
	Gradient  *Pair `json:"gradient,omitempty"`
	LookAhead *Pair `json:"lookAhead,omitempty"`
	// Scale is each coordinate's effective learning rate.
	Scale *Pair `json:"scale,omitempty"`

	// Unprojected is where the step led before it was moved to the nearest point of the region.
	Unprojected *Pair `json:"unprojected,omitempty"`
	// Corner is where Frank–Wolfe heads, and Tried the point that a trust region's step was judged by.
	Corner *Pair `json:"corner,omitempty"`
	Tried  *Pair `json:"tried,omitempty"`
	// Radius is that of the trust region.
	Radius float64 `json:"radius,omitempty"`
	// Model is the contour through the point of the quadratic that a quasi-Newton method believes in.
	Model []Polyline `json:"model,omitempty"`
	// Ray takes the place of Profile for a step that came from a line search.
	Ray *Ray `json:"ray,omitempty"`

	Arrows  *Arrows  `json:"arrows,omitempty"`
	Taylor  *Taylor  `json:"taylor,omitempty"`
	Profile *Profile `json:"profile,omitempty"`
}

// Arrows are displacements in the plane. Carried + Pushed = Step, and From + Step = Next.
type Arrows struct {
	Carried Pair `json:"carried"` // what the memory of past directions adds
	Pushed  Pair `json:"pushed"`  // the step that this gradient alone would cause
	Step    Pair `json:"step"`    // −Δ
	// Descent points along −g and is as long as Pushed. The angle between them is the work of the scaling.
	Descent Pair `json:"descent"`
}

// Step explains the step that leaves point t. Past the end of the run it explains the last step, even a failed one.
func Step(ctx context.Context, workers *pool.Pool, spec run.Spec, t int) (Report, error) {
	t = min(t, spec.Steps-1)
	r, err := replay(ctx, workers, spec, t)
	if err != nil {
		return Report{}, err
	}
	if r.Status != "" && r.EndStep == 0 {
		report := Report{Status: r.Status, From: r.Pair(), Lines: []Line{}}
		for _, line := range Rule(&spec.Settings) {
			report.Lines = append(report.Lines, Line{TeX: line})
		}
		return report, nil
	} else if r.Status != "" {
		t = r.EndStep - 1
	}
	r.Restart(spec)
	r.Optimizer.Explain()
	if err := r.Walk(ctx, workers, t, nil); err != nil {
		return Report{}, err
	}
	var s step
	var report Report
	if err := workers.Do(ctx, func() { s = take(r); report = s.report() }); err != nil {
		return Report{}, err
	}
	if report.Ray, err = s.ray(ctx, workers); err == nil && report.Ray == nil && report.Taylor != nil && report.Arrows != nil {
		report.Profile, err = s.profile(ctx, workers)
	}
	return report, err
}

// step is a run just after one step, with what it was before.
type step struct {
	run    *run.Run
	before struct {
		run.Point
		T        int
		Gradient plane.Vec
		Surface  *surface.Surface
	}
	hessian  plane.Hessian // at the point that the step leaves
	gradient plane.Vec     // as the rule saw it
	// delta is Δ, and forgetful is Δ with no memory of past directions.
	delta, forgetful plane.Vec
}

func take(r *run.Run) step {
	s := step{run: r, hessian: r.Surface.Hessian(r.Vec)}
	s.before.Point, s.before.T, s.before.Gradient, s.before.Surface = r.Point, r.T, r.Gradient, r.Surface
	r.Step()
	o := &r.Optimizer
	s.gradient, s.delta = plane.VecOf(o.Grad), plane.VecOf(o.Delta).Without(r.Surface.Ignores)
	if s.forgetful = s.delta; o.Method.Memory != "" && !o.NoGradient {
		machine := o.Record.Machine
		carried := plane.VecOf(machine.Delta).Sub(plane.VecOf(machine.Without(o.Method.Memory)))
		s.forgetful = s.delta.Sub(carried).Without(r.Surface.Ignores)
	}
	return s
}

func (s *step) report() Report {
	r, from := s.run, s.before.Pair()
	report := Report{
		Step: s.before.T + 1, Status: r.Status, From: from, Loss: finite(s.before.Loss), Taylor: s.taylor(),
		Lines: Worked(&r.Config, r.Batched(), &r.Optimizer, from[:], Coordinate{0, "x", r.Surface.Ignores}, Coordinate{1, "y", r.Surface.Ignores}),
	}
	if r.Optimizer.Probed {
		report.LookAhead = finitePair(r.Probe())
	} else if r.LookAhead() != nil {
		report.LookAhead = &from
	}
	if !r.Optimizer.NoGradient {
		report.Gradient = finitePair(s.gradient)
		report.Scale = finitePair(scale(r))
		report.Next = finitePair(s.before.Sub(s.delta))
		report.Arrows = s.arrows()
		s.addShapes(&report)
	}
	if r.T > s.before.T {
		report.NextLoss = finite(r.Loss)
	}
	return report
}

func scale(r *run.Run) plane.Vec { return plane.VecOf(r.Optimizer.Scale) }

func (s *step) arrows() *Arrows {
	var origin, descent plane.Vec
	whole, pushed := origin.Sub(s.delta), origin.Sub(s.forgetful)
	if length := s.gradient.Length(); length > 0 {
		descent = plane.Vec{X: -s.gradient.X / length, Y: -s.gradient.Y / length}.Times(pushed.Length())
	}
	carried := whole.Sub(pushed)
	if !carried.Finite() || !descent.Finite() {
		return nil
	}
	return &Arrows{carried.Pair(), pushed.Pair(), whole.Pair(), descent.Pair()}
}
