// Package training runs an optimizer on a network, through run.Loop, and measures what happens:
// losses, predictions, sharpness and the landscape around the path.
package training

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/base/pool"
	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/surface/network"
)

// Spec is everything that decides a run's numbers.
type Spec struct {
	run.Config
	Network *network.Network
	Steps   int
	Seed    uint32 // of the first weights, the batches and the noise
}

// Batched reports whether gradients come from a sample of the rows.
func (s *Spec) Batched() bool { return s.Batch > 0 && s.Batch < s.Network.Rows() }

// RowsPerStep returns how many rows a gradient is taken over.
func (s *Spec) RowsPerStep() int {
	if s.Batched() {
		return s.Batch
	}
	return s.Network.Rows()
}

// StepCost estimates the work of one step, in the units of run.Spec.StepCost.
func (s *Spec) StepCost() int {
	n := s.Network
	cost := 3*n.Cost(s.RowsPerStep())*(1+s.ExtraEvaluations()) + n.Size*(1+s.RuleCost())/2 + s.Schedule.Cost()
	if s.Noise > 0 {
		cost += 3 * n.Size
	}
	if memory := s.Method.Param("memory"); memory != nil && s.Method == optim.LBFGS {
		cost += int(memory.Get(&s.Settings)) * n.Size / 2
	}
	if s.Method == optim.Muon {
		for _, l := range n.Layers {
			cost += 2 * l.Inputs * l.Outputs * min(l.Inputs, l.Outputs)
		}
	}
	return cost
}

// mostMeasured is how many steps after the start have their loss over all rows worked out, which can cost more than the steps.
const mostMeasured = 200

// Stride returns how many steps apart the measured ones are. The last is measured too.
func (s *Spec) Stride() int { return (s.Steps + mostMeasured - 1) / mostMeasured }

// Cost estimates the work of the whole run, with its measurements.
func (s *Spec) Cost() int {
	return s.Steps*s.StepCost() + (1+s.Steps/s.Stride())*s.Network.Cost(s.Network.Rows()+s.Network.Test.Len())
}

// Run is a run in progress on a network. It must not be copied.
type Run struct {
	Spec
	run.Loop
	Evaluator *network.Evaluator
	Status    run.Status // empty until the run ends
	Note      run.Note   // why it ended early
}

// Begin returns a run at its first weights.
func Begin(spec Spec) *Run {
	r := &Run{Spec: spec, Evaluator: spec.Network.Evaluator()}
	r.Prepare(&r.Config, r.Evaluator, spec.Network.FirstWeights(spec.Seed), spec.Steps, spec.Seed)
	return r
}

// Theta returns the weights, which the next step writes over.
func (r *Run) Theta() []float64 { return r.Optimizer.Theta }

// Loss returns J over all training rows.
func (r *Run) Loss() float64 { return r.Evaluator.Loss(r.Theta(), r.Network.Train) }

// Step takes the next step and reports whether it gave new weights.
func (r *Run) Step() bool {
	o := &r.Optimizer
	switch {
	case r.Status != "":
		return false
	case !r.Loop.Step():
		r.Status, r.Note = run.Diverged, run.Unstable
		return false
	case floats.Dot(o.Theta, o.Theta) > run.DivergedBeyond*run.DivergedBeyond:
		r.Status, r.Note = run.Diverged, run.Unstable
	case r.T == r.Steps:
		r.Status = run.Unfinished
	case o.NoStep && !r.Batched():
		r.Status, r.Note = run.Unfinished, run.NoStep
	case r.Searches() && o.Evaluations() > 4*r.Steps*(1+r.ExtraEvaluations())+2*optim.MaxTrials:
		r.Status, r.Note = run.Unfinished, run.Costly
	}
	return true
}

// Walk steps on until the run ends or has taken until steps, sharing the processor with other work.
// If visit is not nil it sees the run after each step, and returns the work that it did.
func (r *Run) Walk(ctx context.Context, workers *pool.Pool, until int, visit func() (cost int)) error {
	stepCost := r.StepCost()
	for r.Status == "" && r.T < until {
		err := workers.Do(ctx, func() {
			for work := 0; work < pool.SliceCost && r.T < until && r.Step(); work += stepCost {
				if visit != nil {
					work += visit()
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// walkAll is Walk over a whole run, where visit sees the start too.
func (r *Run) walkAll(ctx context.Context, workers *pool.Pool, visit func() (cost int)) error {
	if err := workers.Do(ctx, func() { visit() }); err != nil {
		return err
	}
	return r.Walk(ctx, workers, r.Steps, visit)
}

// every reports whether the run is at a multiple of a stride, or at its end.
func (r *Run) every(stride int) bool { return r.T%stride == 0 || r.Status != "" }

func allFinite(values ...float64) bool {
	for _, value := range values {
		if !plane.Finite(value) {
			return false
		}
	}
	return true
}
