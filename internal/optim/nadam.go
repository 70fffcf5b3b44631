package optim

import "math"

// NAdam is Adam with Nesterov's look-ahead folded into the first moment, and a momentum that warms up.
//
//	μₜ = β₁(1 − 0.5·0.96^(0.004t)),  Pₜ = μ₁…μₜ
//	m̂ = μₜ₊₁m/(1 − Pₜ₊₁) + (1 − μₜ)g/(1 − Pₜ)
//	Δ = ηm̂/(√û + ε)
var NAdam = &Method{
	ID:        "nadam",
	Paper:     "Dozat, 2016",
	Unit:      Distance,
	Defaults:  momentDefaults,
	ExtraCost: 4,
	Rule:      nadam,
	Equations: fixed(
		firstMoment, secondMoment,
		"mu = beta1*(1 - 0.5*pow(0.96, 0.004*t))",
		"mu_next = beta1*(1 - 0.5*pow(0.96, 0.004*(t + 1)))",
		"P = P*mu",
		"m_hat = mu_next*m/(1 - P*mu_next) + (1 - mu)*g/(1 - P)",
		debiasSecond,
		"delta = lr*m_hat/(sqrt(u_hat) + eps)",
	),
	Libraries: map[Convention]Library{
		PyTorch: {Rate: 0.002, Call: "NAdam([theta], lr={lr}, betas=({beta1}, {beta2}), eps={eps})"},
	},
}

// warmingRate is ln(0.96^0.004): one exponential is several times quicker than a power.
var warmingRate = 0.004 * math.Log(0.96)

func nadam(s *Step, a *Axis) float64 {
	mu := func(t float64) float64 { return s.Beta1 * (1 - 0.5*math.Exp(warmingRate*t)) }
	updateMoments(s, a)
	a.Mu, a.MuNext = mu(s.T), mu(s.T+1)
	a.MuProduct = nextPower(a.MuProduct, a.Mu)
	a.MHat = a.MuNext*a.M/(1-a.MuProduct*a.MuNext) + (1-a.Mu)*a.Grad/(1-a.MuProduct)
	a.UHat = a.U / (1 - s.Beta2T)
	return a.scaled(a.MHat, s.Eta, math.Sqrt(a.UHat)+s.Eps)
}
