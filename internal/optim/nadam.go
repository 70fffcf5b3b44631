package optim

import (
	"math"

	"downhill/internal/maths/formula"
)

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
	Equations: fixed(
		"start P = 1", firstMoment, secondMoment,
		"mu = beta1*(1 - 0.5*0.96^(0.004*t))",
		"mu_next = beta1*(1 - 0.5*0.96^(0.004*(t + 1)))",
		"P = P*mu",
		"m_hat = mu_next*m/(1 - P*mu_next) + (1 - mu)*g/(1 - P)",
		debiasSecond,
		"delta = lr*m_hat/(sqrt(u_hat) + eps)",
	),
	Libraries: map[Convention]Library{
		PyTorch: {Rate: 0.002, Call: "NAdam([theta], lr={lr}, betas=({beta1}, {beta2}), eps={eps})"},
	},
	Memory:  "m",
	Symbols: map[string]string{"mu": `\mu_t`, "mu_next": `\mu_{t+1}`},
	state:   eachCoordinate(nadam),
}

// warmingRate is ln(0.96^0.004): one exponential is several times quicker than a power.
var warmingRate = 0.004 * math.Log(0.96)

type nadamState struct {
	moments
	product float64 // Pₜ
}

func nadam(s *Step, a *nadamState, g float64) (delta, scale float64) {
	muAt := func(t float64) float64 { return s.Beta1 * (1 - 0.5*math.Exp(warmingRate*t)) }
	if s.T == 1 {
		a.product = 1
	}
	a.update(s, g)
	mu, muNext := muAt(s.T), muAt(s.T+1)
	a.product = formula.NextPower(a.product, mu)
	mHat := muNext*a.m/(1-a.product*muNext) + (1-mu)*g/(1-a.product)
	return scaled(mHat, s.Eta, math.Sqrt(a.u/(1-s.Beta2T))+s.Eps)
}
