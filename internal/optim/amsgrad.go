package optim

// AMSGrad is Adam with the running maximum of u in place of u, so that forgetting cannot raise the rate.
var AMSGrad = &Method{
	ID:        "amsgrad",
	Paper:     "Reddi, Kale and Kumar, 2018",
	Unit:      Distance,
	Defaults:  adamDefaults,
	Rule:      amsgrad,
	Equations: func(s *Settings) []string { return adamEquations(s, "u_max", "u_max = max(u_max, u)") },
	Libraries: map[Convention]Library{
		PyTorch: {Rate: 0.001, Call: "Adam([theta], lr={lr}, betas=({beta1}, {beta2}), eps={eps}, amsgrad=True)"},
	},
}

func amsgrad(s *Step, a *Axis) float64 {
	updateMoments(s, a)
	a.UMax = max(a.UMax, a.U)
	return adamStep(s, a, a.UMax)
}
