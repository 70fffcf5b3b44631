package optim

import "math"

// RAdam is Adam that scales its step only once u has averaged enough gradients to be trusted.
//
//	R = 2/(1 − β₂) − 1,  r = R − 2tβ₂ᵗ/(1 − β₂ᵗ)
//	Δ = ηm̂                                                         while r ≤ 5
//	Δ = ηm̂·√((r − 4)(r − 2)R/((R − 4)(R − 2)r))·√(1 − β₂ᵗ)/(√u + ε)   after that
var RAdam = &Method{
	ID:        "radam",
	Paper:     "Liu et al., 2020",
	Unit:      Distance,
	Defaults:  momentDefaults,
	ExtraCost: 1,
	Equations: fixed(
		firstMoment, secondMoment, debiasFirst,
		"R = 2/(1 - beta2) - 1",
		"r = R - 2*t*beta2^t/(1 - beta2^t)",
		"delta = where(r <= 5, lr*m_hat, "+
			"lr*m_hat*sqrt((r - 4)*(r - 2)*R/((R - 4)*(R - 2)*r))*(sqrt(1 - beta2^t)/(sqrt(u) + eps)))",
	),
	Libraries: map[Convention]Library{
		PyTorch: {Rate: 0.001, Call: "RAdam([theta], lr={lr}, betas=({beta1}, {beta2}), eps={eps})"},
	},
	Memory: "m",
	state:  eachCoordinate(radam),
}

func radam(s *Step, a *moments, g float64) (delta, scale float64) {
	a.update(s, g)
	mHat := a.m / (1 - s.Beta1T)
	longest := 2/(1-s.Beta2) - 1
	r := longest - 2*s.T*s.Beta2T/(1-s.Beta2T)
	if r <= 5 {
		return s.Eta * mHat, s.Eta
	}
	rectifier := math.Sqrt((r - 4) * (r - 2) * longest / ((longest - 4) * (longest - 2) * r))
	return scaled(mHat, s.Eta*rectifier*math.Sqrt(1-s.Beta2T), math.Sqrt(a.u)+s.Eps)
}
