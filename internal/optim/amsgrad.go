package optim

// AMSGrad is Adam with the running maximum of u in place of u, so that forgetting cannot raise the rate.
var AMSGrad = &Method{
	ID:        "amsgrad",
	Paper:     "Reddi, Kale and Kumar, 2018",
	Unit:      Distance,
	Defaults:  adamDefaults,
	Equations: func(s *Settings) []string { return adamEquations(s, "u_max", "u_max = max(u_max, u)") },
	Libraries: map[Convention]Library{
		PyTorch: {Rate: 0.001, Call: "Adam([theta], lr={lr}, betas=({beta1}, {beta2}), eps={eps}, amsgrad=True)"},
	},
	Memory:  "m",
	Symbols: adamSymbols,
	state:   eachCoordinate(amsgrad),
}

type amsgradState struct {
	moments
	uMax float64
}

func amsgrad(s *Step, a *amsgradState, g float64) (delta, scale float64) {
	a.update(s, g)
	a.uMax = max(a.uMax, a.u)
	return adamStep(s, a.m, a.uMax)
}
