package optim

import "math"

// Nesterov is momentum with the gradient taken where the velocity is about to carry θ.
//
//	v ← γv + η∇J(θ − γv)
//	Δ = v
//
// The libraries keep the look-ahead point itself as θ, so they take g at θ and step by ηg + γv.
var Nesterov = &Method{
	ID:              "nesterov",
	Paper:           "Nesterov, 1983; Sutskever, Martens, Dahl and Hinton, 2013",
	Defaults:        []Default{{Gamma, 0.9}},
	LookAhead:       Gamma,
	Equations:       nesterovEquations,
	StableBelow:     func(s *Settings) float64 { return (2 + 2*s.Gamma) / (1 + 2*s.Gamma) },
	BestOnQuadratic: bestNesterov,
	Libraries: map[Convention]Library{
		PyTorch: {
			Differences: NoLookAhead | RateOutsideVelocity, Rate: 0.001,
			Call: "SGD([theta], lr={lr}, momentum={gamma}, nesterov=True)",
		},
		TensorFlow: {
			Differences: NoLookAhead | RateOutsideVelocity,
			Call:        "MomentumOptimizer({lr}, momentum={gamma}, use_nesterov=True)",
		},
		Keras: {Differences: NoLookAhead, Rate: 0.01, Call: "SGD(learning_rate={lr}, momentum={gamma}, nesterov=True)"},
	},
	Memory: "v",
	state:  lookingAhead(nesterov, func(a *velocity) float64 { return a.v }),
}

func nesterov(s *Step, a *velocity, g float64) (delta, scale float64) {
	delta, scale = momentum(s, a, g)
	if s.Differences.Has(NoLookAhead) {
		return s.Eta*g + s.Gamma*delta, scale
	}
	return delta, scale
}

func nesterovEquations(s *Settings) []string {
	equations := s.velocityEquations("g")
	switch {
	case s.Differences.Has(RateOutsideVelocity):
		equations[1] = "delta = lr*(g + gamma*v)"
	case s.Differences.Has(NoLookAhead):
		equations[1] = "delta = lr*g + gamma*v"
	}
	return s.aheadEquations(equations...)
}

// bestNesterov is η = 4/(3λmax + λmin) and γ = (√(3κ + 1) − 2)/(√(3κ + 1) + 2), where κ = λmax/λmin.
func bestNesterov(_ *Settings, least, greatest float64) (rate, gamma float64) {
	return 4 / (3*greatest + least), 1 - 4/(math.Sqrt(3*(greatest/least)+1)+2)
}
