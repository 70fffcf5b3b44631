package optim

import "math"

// Adadelta replaces RMSProp's η with the size of its own recent steps.
//
//	G ← ρG + (1 − ρ)g²
//	d = g·√(D + ε)/√(G + ε)
//	D ← ρD + (1 − ρ)d²
//	Δ = ηd
//
// The paper has no η, so it is 1 unless set. Without the ε in the numerator there would be no first step.
var Adadelta = &Method{
	ID:        "adadelta",
	Paper:     "Zeiler, 2012",
	Unit:      Unitless,
	Defaults:  []Default{{Rho, 0.95}, {Eps, 1e-6}},
	Size:      Eps,
	Rule:      func(s *Step, a *Axis) float64 { return adadelta(s, a, a.Grad) },
	Equations: fixed(averageSquare, "d = g*sqrt(D + eps)/sqrt(G + eps)", averageMove, "delta = lr*d"),
	Libraries: map[Convention]Library{
		PyTorch: {Defaults: []Default{{Rho, 0.9}}, Rate: 1, Call: "Adadelta([theta], lr={lr}, rho={rho}, eps={eps})"},
		TensorFlow: {
			Defaults: []Default{{Eps, 1e-8}}, Rate: 0.001,
			Call: "AdadeltaOptimizer({lr}, rho={rho}, epsilon={eps})",
		},
		Keras: {
			Defaults: []Default{{Eps, 1e-7}}, Rate: 0.001,
			Call: "Adadelta(learning_rate={lr}, rho={rho}, epsilon={eps})",
		},
	},
}

func adadelta(s *Step, a *Axis, direction float64) float64 {
	a.G = average(a.G, a.Grad*a.Grad, s.Rho)
	a.Move = a.scaled(direction, math.Sqrt(a.D+s.Eps), math.Sqrt(a.G+s.Eps))
	a.D = average(a.D, a.Move*a.Move, s.Rho)
	a.Scale *= s.Eta
	return s.Eta * a.Move
}
