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
	Rule:      adamax,
	Equations: fixed(firstMoment, "u = max(beta2*u, abs(g) + eps)", debiasFirst, "delta = lr*m_hat/u"),
	Libraries: map[Convention]Library{
		PyTorch: {Rate: 0.002, Call: "Adamax([theta], lr={lr}, betas=({beta1}, {beta2}), eps={eps})"},
	},
}

func adamax(s *Step, a *Axis) float64 {
	a.M = average(a.M, a.Grad, s.Beta1)
	a.U = max(s.Beta2*a.U, math.Abs(a.Grad)+s.Eps)
	a.MHat = a.M / (1 - s.Beta1T)
	return a.scaled(a.MHat, s.Eta, a.U)
}
