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
	Equations: func(s *Settings) []string {
		return s.aheadEquations(averageGradient, averageSquare, "d = sqrt(D + eps)*v/sqrt(G + eps)", averageMove, "delta = lr*d")
	},
	Memory: "v",
	state:  lookingAhead(combined, func(a *combinedState) float64 { return a.v }),
}

type combinedState struct {
	velocity
	squares
}

func combined(s *Step, a *combinedState, g float64) (delta, scale float64) {
	a.v = average(a.v, g, s.Rho)
	return adadelta(s, &a.squares, g, a.v)
}
