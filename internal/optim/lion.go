package optim

import (
	"cmp"
	"math"
)

// Lion steps the same distance along each axis, in the direction of a blend of momentum and gradient.
//
//	Δ = η(sign(β₁m + (1 − β₁)g) + λθ)
//	m ← β₂m + (1 − β₂)g
var Lion = &Method{
	ID:       "lion",
	Paper:    "Chen et al., 2023",
	Unit:     Distance,
	Defaults: []Default{{lionBeta1, 0.9}, {lionBeta2, 0.99}, {Decay, 0}},
	Equations: fixed(
		"d = sign(beta1*m + (1 - beta1)*g)",
		"m = beta2*m + (1 - beta2)*g",
		"delta = lr*(d + decay*theta)",
	),
	Libraries: map[Convention]Library{
		Keras: {Rate: 0.001, Call: "Lion(learning_rate={lr}, beta_1={beta1}, beta_2={beta2}, weight_decay={decay})"},
	},
	Memory:  "m",
	Symbols: adamSymbols,
	state:   eachCoordinate(lion),
}

func lion(s *Step, a *struct{ m float64 }, g float64) (delta, scale float64) {
	blend := average(a.m, g, s.Beta1)
	a.m = average(a.m, g, s.Beta2)
	_, scale = scaled(blend, s.Eta, math.Abs(blend)) // Taking the sign divides the blend by its own size.
	return s.Eta * (float64(cmp.Compare(blend, 0)) + s.Decay*s.theta()), scale
}
