package optim

import "math"

// Adamax is Adam with a decaying maximum of |g| in place of the root of u.
//
//	u ← max(β₂u, |g| + ε)
//	Δ = ηm̂/u
var Adamax = &Method{
	ID:        "adamax",
	Paper:     "Kingma and Ba, 2015",
	Unit:      Distance,
	Defaults:  momentDefaults,
	Equations: fixed(firstMoment, "u = max(beta2*u, abs(g) + eps)", debiasFirst, "delta = lr*m_hat/u"),
	Libraries: map[Convention]Library{
		PyTorch: {Rate: 0.002, Call: "Adamax([theta], lr={lr}, betas=({beta1}, {beta2}), eps={eps})"},
	},
	Memory: "m",
	state:  eachCoordinate(adamax),
}

func adamax(s *Step, a *moments, g float64) (delta, scale float64) {
	a.m = average(a.m, g, s.Beta1)
	a.u = max(s.Beta2*a.u, math.Abs(g)+s.Eps)
	return scaled(a.m/(1-s.Beta1T), s.Eta, a.u)
}
