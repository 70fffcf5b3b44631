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
	Rule:      adamW,
	Equations: adamWEquations,
	Libraries: map[Convention]Library{
		PyTorch: {Rate: 0.001, Call: "AdamW([theta], lr={lr}, betas=({beta1}, {beta2}), eps={eps}, weight_decay={decay})"},
	},
}

func adamW(s *Step, a *Axis) float64 { return adam(s, a) + s.Eta*s.Decay*a.Theta }

func adamWEquations(s *Settings) []string {
	equations := adamEquations(s, "u")
	equations[len(equations)-1] += " + lr*decay*theta"
	return equations
}
