package optim

import "math"

// Newton jumps to the stationary point of the local quadratic model, be it a minimum or not.
//
//	Δ = ηH⁻¹g
var Newton = &Method{
	ID:          "newton",
	Unit:        Unitless,
	UsesHessian: true,
	Rule:        newton,
	Equations:   fixed("delta = lr*newton"),
}

func newton(s *Step, a *Axis) float64 {
	a.Scale = 0
	if a.Grad != 0 {
		a.Scale = math.Abs(s.Eta * a.NewtonStep / a.Grad)
	}
	return s.Eta * a.NewtonStep
}
