package inspect

import (
	"context"

	"downhill/internal/base/pool"
	"downhill/internal/maths/plane"
	"downhill/internal/run"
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
	before, err := replay(ctx, workers, spec, min(t, spec.Steps-1))
	if err == nil && before.Status != "" && before.EndStep > 0 {
		before, err = replay(ctx, workers, spec, before.EndStep-1)
	}
	if err != nil {
		return Report{}, err
	}
	if before.Status != "" {
		report := Report{Status: before.Status, From: spec.Start.Pair()}
		for _, line := range Rule(&spec.Settings) {
			report.Lines = append(report.Lines, Line{TeX: line})
		}
		return report, nil
	}
	var s step
	var report Report
	if err := workers.Do(ctx, func() { s = take(before); report = s.report() }); err != nil {
		return Report{}, err
	}
	if report.Taylor != nil && report.Arrows != nil {
		report.Profile, err = s.profile(ctx, workers)
	}
	return report, err
}

// step is a run on both sides of one step.
type step struct {
	before, after run.Run
	hessian       plane.Hessian // at the point that the step leaves
	gradient      plane.Vec     // as the rule saw it
	// delta is Δ, and forgetful is Δ with no memory of past directions.
	delta, forgetful plane.Vec
}

func take(before run.Run) step {
	s := step{before: before, after: before, hessian: before.Surface.Hessian(before.Vec)}
	s.after.Step()
	if !s.updated() {
		return s
	}
	s.gradient = plane.Vec{X: s.after.Optimizer.X.Grad, Y: s.after.Optimizer.Y.Grad}
	// Δ is asked for again because the difference of two points has lost most digits of a small step.
	remembering := before.Optimizer
	remembering.Observe(before.Surface.Curvature(before.Vec), s.gradient)
	forgetting := remembering
	forgetting.Forget()
	s.delta = remembering.Update(before.Vec, s.gradient, s.after.Optimizer.Eta).Without(before.Surface.Ignores)
	s.forgetful = forgetting.Update(before.Vec, s.gradient, s.after.Optimizer.Eta).Without(before.Surface.Ignores)
	return s
}

// updated reports whether the step got as far as the rule, which it does not without a finite gradient.
func (s *step) updated() bool { return s.after.Optimizer.T > s.before.Optimizer.T }

func (s *step) report() Report {
	report := Report{
		Step: s.before.T + 1, Status: s.after.Status, Lines: s.lines(),
		From: s.before.Pair(), Loss: finite(s.before.Loss), Taylor: s.taylor(),
	}
	if s.before.LookAhead() != nil {
		report.LookAhead = finitePair(s.before.Probe())
	}
	if s.updated() {
		report.Gradient = finitePair(s.gradient)
		report.Scale = finitePair(scale(&s.after))
		report.Next = finitePair(s.before.Sub(s.delta))
		report.Arrows = s.arrows()
	}
	if s.after.T > s.before.T {
		report.NextLoss = finite(s.after.Loss)
	}
	return report
}

func scale(r *run.Run) plane.Vec { return plane.Vec{X: r.Optimizer.X.Scale, Y: r.Optimizer.Y.Scale} }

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
