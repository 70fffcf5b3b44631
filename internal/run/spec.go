package run

import (
	"downhill/internal/maths/plane"
	"downhill/internal/maths/region"
	"downhill/internal/optim"
	"downhill/internal/surface"
)

// Spec is everything that decides a run's numbers.
type Spec struct {
	Config
	Surface   *surface.Surface
	Region    *region.Region // nil unless θ is kept within one
	Start     plane.Vec
	Steps     int
	Tolerance float64 // 0 never stops early
	Seed      uint32
}

// Batched reports whether gradients come from a sample of the rows.
func (s *Spec) Batched() bool {
	return s.Batch > 0 && s.Surface.Fit != nil && s.Batch < len(s.Surface.Fit.Rows)
}

// Random reports whether the path depends on the seed's draws.
func (s *Spec) Random() bool { return s.Batched() || s.Noise > 0 }

// GradientsPerStep returns how many rows' gradients a step needs: 1 on a surface with no data.
func (s *Spec) GradientsPerStep() int {
	switch {
	case s.Batched():
		return s.Batch
	case s.Surface.Fit != nil:
		return len(s.Surface.Fit.Rows)
	}
	return 1
}

// EpochsPerStep returns how many passes over the data a step makes, or 0 on a surface with none.
func (s *Spec) EpochsPerStep() float64 {
	if s.Surface.Fit == nil {
		return 0
	}
	return s.Epochs(len(s.Surface.Fit.Rows))
}

// StepCost estimates the work of one step, in the units of surface.Surface.Cost.
func (s *Spec) StepCost() int {
	cost := s.BaseCost() + s.Schedule.Cost()
	if s.Method.ID != optim.TypedID {
		cost += s.RuleCost()
	}
	if s.Noise > 0 {
		cost += noiseCost
	}
	return cost
}

const noiseCost = 6

// BaseCost is StepCost without noise, a schedule, or what a built-in rule takes beyond Adam. Which links open, and which
// rates they are given, depend on it, so it must not change.
func (s *Spec) BaseCost() int {
	const rule = 3
	evaluation := max(1, s.Surface.Cost)
	cost := rule + evaluation
	if s.Batched() {
		cost += s.Batch
	} else if s.LookAhead() != nil {
		cost += evaluation
	}
	if s.Method.UsesHessian {
		cost += 2 * evaluation
	}
	if s.Method.ID == optim.TypedID {
		cost += s.RuleCost()
	}
	cost += s.ExtraEvaluations() * s.evaluationCost()
	return cost
}

func (s *Spec) evaluationCost() int {
	if s.Batched() {
		return 1 + 2*s.Batch
	}
	return 1 + max(1, s.Surface.Cost)
}

// BatchRows returns the rows that step t draws.
func (s *Spec) BatchRows(t int) []int { return s.Config.BatchRows(len(s.Surface.Fit.Rows), s.Seed, t) }

// onSurface is a surface as an objective.
type onSurface struct {
	*surface.Surface
	needsLoss bool // of a batch, which only a search reads
	// last is the newest point evaluated. A search has already been where its step leads, and a noisy step where it starts.
	last         Point
	lastGradient plane.Vec
}

// PlaneBlocks is the shape of θ on a surface.
var PlaneBlocks = []optim.Block{{Rows: 1, Columns: 2}}

func (*onSurface) Blocks() []optim.Block { return PlaneBlocks }

func (s *onSurface) Rows() int {
	if s.Fit == nil {
		return 0
	}
	return len(s.Fit.Rows)
}

func (s *onSurface) Evaluate(theta, gradient []float64, rows []int) (loss float64) {
	var g plane.Vec
	if p := plane.VecOf(theta); rows == nil {
		loss, g = s.at(p)
	} else if g = s.Fit.BatchGradient(p, rows); s.needsLoss {
		loss = s.Fit.BatchLoss(p, rows)
	}
	g.Put(gradient)
	return loss
}

func (s *onSurface) at(p plane.Vec) (float64, plane.Vec) {
	if p == s.last.Vec {
		return s.last.Loss, s.lastGradient
	}
	loss, gradient := s.LossGradient(p)
	s.last, s.lastGradient = Point{p, loss}, gradient
	return loss, gradient
}
