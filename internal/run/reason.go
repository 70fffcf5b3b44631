package run

import (
	"math"
	"sort"

	"downhill/internal/maths/plane"
	"downhill/internal/optim"
)

// Cause is what made a run go wrong.
type Cause string

// The causes.
const (
	AboveLimit    Cause = "limit"      // η is past the stability limit for the curvature there
	CarriedUp     Cause = "momentum"   // the same, at a steeper place that momentum climbed to
	SteepBatch    Cause = "batch"      // some rows are steeper than their mean
	LoudNoise     Cause = "noise"      // the noise outweighs the gradient
	FarLookAhead  Cause = "look_ahead" // the gradient is taken far up a wall
	WeakCurvature Cause = "curvature"  // a second-order step divides by little, or by a negative
	Overshoot     Cause = "overshoot"  // the steps are too long in some other way
	BadStart      Cause = "start"      // the loss or its gradient has no finite value there
	LeftDomain    Cause = "domain"
	Singular      Cause = "singular"     // the Hessian has no inverse
	ZeroDivisor   Cause = "zero_divisor" // ε and an accumulator are both 0
	Projected     Cause = "projection"   // the nearest point to a turned or rescaled step need not be downhill
	BadSchedule   Cause = "schedule"     // a typed schedule has no value
	BadRule       Cause = "rule"         // nor has a typed rule
)

// Reason says where a run went wrong.
type Reason struct {
	Cause Cause `json:"cause"`
	// At is the point after Step steps, from which the next step went wrong.
	Step int        `json:"step"`
	At   [2]float64 `json:"at"`
	// Curvature is the Hessian's greatest eigenvalue there or, for WeakCurvature, its least.
	Curvature float64 `json:"curvature,omitempty"`
	// Lower is the key of the parameter to lower, if that would help.
	Lower string `json:"lower,omitempty"`
}

// Limit is the greatest stable η, Factor/λmax, for the curvature where a run went wrong.
type Limit struct {
	Factor float64 `json:"factor"`
	Rate   float64 `json:"lr"`
}

func (t *Trace) diagnose() (*Reason, *Limit) {
	if len(t.Points) == 0 || t.T == 0 && !t.Gradient.Finite() {
		return &Reason{Cause: BadStart, At: t.Start.Pair()}, nil
	}
	reason := func(cause Cause, step int, lower *optim.Param) *Reason {
		r := &Reason{Cause: cause, Step: step, At: t.Points[step].Pair()}
		least, greatest := t.curvatureAt(step)
		if cause == WeakCurvature {
			greatest = least
		}
		if plane.Finite(greatest) {
			r.Curvature = greatest
		}
		if lower != nil {
			r.Lower = lower.Key
		}
		return r
	}
	size, lowest := t.Method.StepSize(), t.lowestBefore(t.T)
	switch {
	case t.ruleFailed && math.IsNaN(t.Optimizer.Eta):
		return reason(BadSchedule, t.T, nil), nil
	case t.ruleFailed && t.Method.ID == optim.TypedID:
		return reason(BadRule, t.T, nil), nil
	case t.ruleFailed && t.Method.Param(optim.Eps.Key) != nil:
		return reason(ZeroDivisor, t.T, nil), nil
	case t.ruleFailed && t.Loss > t.Points[0].Loss: // It went wrong earlier, when it was thrown out to here.
		return reason(WeakCurvature, lowest, size), nil
	case t.ruleFailed:
		return reason(Singular, t.T, nil), nil
	case t.Status == Undefined:
		return reason(LeftDomain, t.T, size), nil
	}
	if step, ok := t.unstableFrom(); ok {
		r := reason(AboveLimit, step, size)
		if t.Gamma > 0 && t.lowestBefore(step) < step {
			r = reason(CarriedUp, step, optim.Gamma)
		}
		if factor := t.StableBelow(); r.Curvature > 0 {
			return r, &Limit{factor, factor / r.Curvature}
		}
	}
	switch {
	case t.Region != nil && t.StableBelow() == 0 && !t.Region.Contains(t.Sub(plane.VecOf(t.Optimizer.Delta))):
		return reason(Projected, lowest, nil), nil
	case t.Method.UsesHessian && t.Unit() == optim.Unitless:
		return reason(WeakCurvature, lowest, size), nil
	case t.Batched():
		return reason(SteepBatch, lowest, size), nil
	case t.Noise > 0 && t.Status == Unfinished:
		return reason(LoudNoise, lowest, size), nil
	case t.Carry() != 0 && t.StableBelow() == 0:
		return reason(FarLookAhead, lowest, t.LookAhead()), nil
	}
	return reason(Overshoot, lowest, size), nil
}

// lowestBefore returns the step, up to a last one, at which the loss was lowest.
func (t *Trace) lowestBefore(last int) (lowest int) {
	for step, p := range t.Points[:last+1] {
		if p.Loss < t.Points[lowest].Loss {
			lowest = step
		}
	}
	return lowest
}

// curvatureAt returns the extreme curvatures where the step from a point takes its gradient.
func (t *Trace) curvatureAt(step int) (least, greatest float64) {
	p := t.Points[step].Vec
	if step > 0 && t.StableBelow() != 0 { // For these methods the last move is the velocity.
		p = p.Add(p.Sub(t.Points[step-1].Vec).Times(t.Carry()))
	}
	return t.Surface.Curvature(p).Eigenvalues()
}

// unstableFrom returns the first point of the last stretch on which η was past the method's limit.
func (t *Trace) unstableFrom() (step int, ok bool) {
	const scanned = 48 // points, one by one; before those it bisects
	if t.StableBelow() == 0 {
		return 0, false
	}
	factor := t.StableBelow()
	past := func(step int) bool {
		_, curvature := t.curvatureAt(step)
		return math.IsNaN(curvature) || t.Rate*t.Schedule.Multiplier(step+1, t.Steps)*curvature > factor
	}
	earliest := max(0, t.T-scanned)
	for step = t.T; step >= earliest; step-- {
		if past(step) {
			ok = true
		} else if ok {
			return step + 1, true
		}
	}
	if !ok {
		return 0, false
	}
	return sort.Search(earliest, past), true
}
