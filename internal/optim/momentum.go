package optim

import (
	"math"

	"downhill/internal/maths/param"
)

// Momentum is the heavy-ball method.
//
//	v ← γv + ηg
//	Δ = v
//
// PyTorch and TensorFlow keep η outside: v ← γv + g, Δ = ηv.
// Many courses average instead, which is average:1: v ← γv + (1 − γ)g, Δ = ηv.
var Momentum = &Method{
	ID:              "momentum",
	Paper:           "Polyak, 1964",
	Defaults:        []Default{{Gamma, 0.9}, {Average, 0}},
	Equations:       momentumEquations,
	StableBelow:     func(s *Settings) float64 { return (2 + 2*s.Gamma) / s.share(s.Gamma) },
	BestOnQuadratic: bestMomentum,
	Libraries: map[Convention]Library{
		PyTorch:    {Differences: RateOutsideVelocity, Rate: 0.001, Call: "SGD([theta], lr={lr}, momentum={gamma})"},
		TensorFlow: {Differences: RateOutsideVelocity, Call: "MomentumOptimizer({lr}, momentum={gamma})"},
		Keras:      {Rate: 0.01, Call: "SGD(learning_rate={lr}, momentum={gamma})"},
	},
	Memory: "v",
	state:  eachCoordinate(momentum),
}

// Average is 1 for momentum that averages the gradients in place of summing them.
var Average = optional(own(0, param.Param{Key: "average", Max: 1, Whole: true}))

func optional(p *Param) *Param {
	p.Optional = true
	return p
}

type velocity struct{ v float64 }

func momentum(s *Step, a *velocity, g float64) (delta, scale float64) {
	if s.Averaged() {
		a.v = average(a.v, g, s.Gamma)
		return s.Eta * a.v, s.Eta
	}
	inside, outside := s.splitRate()
	a.v = s.Gamma*a.v + inside*g
	return outside * a.v, s.Eta
}

// Averaged reports whether the run is momentum in its averaged form.
func (s *Settings) Averaged() bool { return s.own[0] == 1 && s.Method.Param(Average.Key) == Average }

// share returns how much of a gradient enters the velocity.
func (s *Settings) share(gamma float64) float64 {
	if s.Averaged() {
		return 1 - gamma
	}
	return 1
}

func momentumEquations(s *Settings) []string {
	if s.Averaged() {
		return []string{"v = gamma*v + (1 - gamma)*g", "delta = lr*v"}
	}
	return s.velocityEquations("g")
}

// bestMomentum is η = (2/(√λmin + √λmax))² and γ = ((√κ − 1)/(√κ + 1))², where κ = λmax/λmin.
func bestMomentum(s *Settings, least, greatest float64) (rate, gamma float64) {
	low, high := math.Sqrt(least), math.Sqrt(greatest)
	rootRate, rootGamma := 2/(low+high), (high-low)/(high+low)
	gamma = rootGamma * rootGamma
	return rootRate * rootRate / s.share(gamma), gamma
}
