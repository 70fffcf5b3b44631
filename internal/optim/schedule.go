package optim

import (
	"cmp"
	"math"

	"downhill/internal/maths/formula"
)

// Shape names how a schedule lowers η.
type Shape string

// The shapes.
const (
	Constant    Shape = "constant"
	Stairs      Shape = "step"
	Exponential Shape = "exp"
	InverseTime Shape = "inverse"
	Cosine      Shape = "cosine"
	// Formula is a schedule that a user has typed. A link gives its number, so Shapes leaves it out.
	Formula Shape = "formula"
)

// Shapes lists them, the default first.
var Shapes = []Shape{Constant, Stairs, Exponential, InverseTime, Cosine}

// UsesEvery reports whether the shape depends on Schedule.Every.
func (s Shape) UsesEvery() bool { return s.UsesFactor() || s == InverseTime }

// UsesFactor reports whether the shape depends on Schedule.Factor.
func (s Shape) UsesFactor() bool { return s == Stairs || s == Exponential }

// Schedule changes η over time.
type Schedule struct {
	Shape  Shape
	Every  float64 // steps for η to change by Factor or, for InverseTime, to halve
	Factor float64
	Over   float64 // steps in which a cosine falls to 0, where it stays; 0 for the whole run
	Warmup float64 // steps over which η rises to its full value
	Typed  *formula.Schedule
}

// Steady is the schedule of a run that names none.
var Steady = Schedule{Shape: Constant, Every: 100, Factor: 0.5}

// Varies reports whether η ever changes.
func (s *Schedule) Varies() bool { return s.Shape != Constant || s.Warmup > 1 }

// Cost is the work of Multiplier, in the units of run.Spec.StepCost.
func (s *Schedule) Cost() int {
	switch {
	case s.Shape == Formula:
		return s.Typed.Cost()
	case s.Shape.UsesFactor():
		return 8 // a power
	case s.Shape == Cosine:
		return 3
	case s.Varies():
		return 1
	}
	return 0
}

// Multiplier returns what η is multiplied by at step t of a run of the given length.
func (s *Schedule) Multiplier(t, steps int) float64 {
	k, multiplier := float64(t-1), 1.0
	switch s.Shape {
	case Constant:
	case Formula:
		multiplier = s.Typed.At(t, steps)
	case Stairs:
		multiplier = math.Pow(s.Factor, math.Floor(k/s.Every))
	case Exponential:
		multiplier = math.Pow(s.Factor, k/s.Every)
	case InverseTime:
		multiplier = 1 / (1 + k/s.Every)
	case Cosine:
		over := cmp.Or(s.Over, float64(steps))
		multiplier = (1 + math.Cos(math.Pi*min(k, over)/over)) / 2
	}
	if float64(t) < s.Warmup {
		multiplier *= float64(t) / s.Warmup
	}
	return multiplier
}
