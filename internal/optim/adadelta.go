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
	Equations: fixed(averageSquare, "d = sqrt(D + eps)*g/sqrt(G + eps)", averageMove, "delta = lr*d"),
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
	state: eachCoordinate(func(s *Step, a *squares, g float64) (float64, float64) { return adadelta(s, a, g, g) }),
}

// squares are the averages of g² and of d².
type squares struct{ G, D float64 }

func adadelta(s *Step, a *squares, g, direction float64) (delta, scale float64) {
	a.G = average(a.G, g*g, s.Rho)
	d, scale := scaled(direction, math.Sqrt(a.D+s.Eps), math.Sqrt(a.G+s.Eps))
	a.D = average(a.D, d*d, s.Rho)
	return s.Eta * d, s.Eta * scale
}
