package optim

import "math"

// Momentum is the heavy-ball method.
//
//	v ← γv + ηg
//	Δ = v
//
// PyTorch and TensorFlow keep η outside: v ← γv + g, Δ = ηv.
var Momentum = &Method{
	ID:              "momentum",
	Paper:           "Polyak, 1964",
	Defaults:        []Default{{Gamma, 0.9}},
	Rule:            momentum,
	Equations:       func(s *Settings) []string { return s.velocityEquations("g") },
	StableBelow:     func(s *Settings) float64 { return 2 + 2*s.Gamma },
	BestOnQuadratic: bestMomentum,
	Libraries: map[Convention]Library{
		PyTorch:    {Differences: RateOutsideVelocity, Rate: 0.001, Call: "SGD([theta], lr={lr}, momentum={gamma})"},
		TensorFlow: {Differences: RateOutsideVelocity, Call: "MomentumOptimizer({lr}, momentum={gamma})"},
		Keras:      {Rate: 0.01, Call: "SGD(learning_rate={lr}, momentum={gamma})"},
	},
}

func momentum(s *Step, a *Axis) float64 {
	inside, outside := s.splitRate()
	a.Scale = s.Eta
	a.V = s.Gamma*a.V + inside*a.Grad
	return outside * a.V
}

// bestMomentum is η = (2/(√λmin + √λmax))² and γ = ((√κ − 1)/(√κ + 1))², where κ = λmax/λmin.
func bestMomentum(least, greatest float64) (rate, gamma float64) {
	low, high := math.Sqrt(least), math.Sqrt(greatest)
	rootRate, rootGamma := 2/(low+high), (high-low)/(high+low)
	return rootRate * rootRate, rootGamma * rootGamma
}
