package optim

import "slices"

// AdamW is Adam with weight decay that bypasses the moments.
//
//	Δ = Adam's Δ + ηλθ
var AdamW = &Method{
	ID:        "adamw",
	Paper:     "Loshchilov and Hutter, 2019",
	Unit:      Distance,
	Defaults:  slices.Concat(adamDefaults, []Default{{Decay, 0.01}}),
	Equations: adamWEquations,
	Libraries: map[Convention]Library{
		PyTorch: {Rate: 0.001, Call: "AdamW([theta], lr={lr}, betas=({beta1}, {beta2}), eps={eps}, weight_decay={decay})"},
	},
	Memory:  "m",
	Symbols: adamSymbols,
	state:   eachCoordinate(adamW),
}

func adamW(s *Step, a *moments, g float64) (delta, scale float64) {
	delta, scale = adam(s, a, g)
	return delta + s.Eta*s.Decay*s.theta(), scale
}

func adamWEquations(s *Settings) []string {
	equations := adamEquations(s, "u")
	equations[len(equations)-1] += " + lr*decay*theta"
	return equations
}
