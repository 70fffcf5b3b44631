package optim

import "math"

// Adam steps along an average of the gradient, scaled by the root of an average of its square.
//
//	m ← β₁m + (1 − β₁)g
//	u ← β₂u + (1 − β₂)g²
//	m̂ = m/(1 − β₁ᵗ),  û = u/(1 − β₂ᵗ)
//	Δ = ηm̂/(√û + ε)
//
// The paper calls u "v". Notes that put ε under the root are eps:0 with epsroot set.
// TensorFlow and Keras add ε before the bias correction, as at the end of the paper's section 2.
var Adam = &Method{
	ID:        "adam",
	Paper:     "Kingma and Ba, 2015",
	Unit:      Distance,
	Defaults:  adamDefaults,
	Equations: func(s *Settings) []string { return adamEquations(s, "u") },
	Libraries: map[Convention]Library{
		PyTorch: {Rate: 0.001, Call: "Adam([theta], lr={lr}, betas=({beta1}, {beta2}), eps={eps})"},
		TensorFlow: {
			Differences: EpsBeforeDebias, Rate: 0.001,
			Call: "AdamOptimizer({lr}, beta1={beta1}, beta2={beta2}, epsilon={eps})",
		},
		Keras: {
			Differences: EpsBeforeDebias, Defaults: []Default{{Eps, 1e-7}}, Rate: 0.001,
			Call: "Adam(learning_rate={lr}, beta_1={beta1}, beta_2={beta2}, epsilon={eps})",
		},
	},
	Memory:  "m",
	Symbols: adamSymbols,
	state:   eachCoordinate(adam),
}

var (
	momentDefaults = []Default{{Beta1, 0.9}, {Beta2, 0.999}, {Eps, 1e-8}}
	adamDefaults   = append(momentDefaults[:3:3], Default{EpsRoot, 0}, Default{Debias, 1})
)

// moments are the averages of g and of g².
type moments struct{ m, u float64 }

func adam(s *Step, a *moments, g float64) (delta, scale float64) {
	a.update(s, g)
	return adamStep(s, a.m, a.u)
}

func (a *moments) update(s *Step, g float64) {
	a.m = average(a.m, g, s.Beta1)
	a.u = average(a.u, g*g, s.Beta2)
}

func adamStep(s *Step, m, u float64) (delta, scale float64) {
	mHat, uHat, eps := m, u, s.Eps
	if s.Debias == 1 {
		mHat /= 1 - s.Beta1T
		uHat /= 1 - s.Beta2T
		if s.Differences.Has(EpsBeforeDebias) {
			eps /= math.Sqrt(1 - s.Beta2T)
		}
	}
	return scaled(mHat, s.Eta, math.Sqrt(uHat+s.EpsRoot)+eps)
}

// adamEquations spells Adam with the given term as its second moment, after any lines that define it.
func adamEquations(s *Settings, u string, definitions ...string) []string {
	equations := append([]string{firstMoment, secondMoment}, definitions...)
	m, eps := "m", "eps"
	if s.Debias == 1 {
		equations = append(equations, debiasFirst, "u_hat = "+u+"/(1 - beta2^t)")
		m, u = "m_hat", "u_hat"
		if s.Differences.Has(EpsBeforeDebias) {
			eps = "eps/sqrt(1 - beta2^t)"
		}
	}
	if s.EpsRoot != 0 {
		u += " + epsroot"
	}
	return append(equations, "delta = lr*"+m+"/(sqrt("+u+") + "+eps+")")
}
