package optim

// Combined is a recipe from course notes: Nesterov's look-ahead, an averaged gradient and Adadelta's scale.
//
//	g = ∇J(θ − ρv)
//	v ← ρv + (1 − ρ)g
//	then Adadelta, with v in place of g as the direction
//
// v is in the gradient's units, not θ's, so on a steep loss the look-ahead lands far away and overflows.
var Combined = &Method{
	ID:        "combined",
	Unit:      Unitless,
	Defaults:  []Default{{Rho, 0.9}, {Eps, 1e-6}},
	LookAhead: Rho,
	Rule:      combined,
	Equations: fixed(averageGradient, averageSquare, "d = v*sqrt(D + eps)/sqrt(G + eps)", averageMove, "delta = lr*d"),
}

func combined(s *Step, a *Axis) float64 {
	a.V = average(a.V, a.Grad, s.Rho)
	return adadelta(s, a, a.V)
}
