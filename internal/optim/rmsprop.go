package optim

// RMSProp is Adagrad with an average that forgets, and optional extra momentum.
//
//	G ← ρG + (1 − ρ)g²
//	v ← γv + ηg/√(G + ε)
//	Δ = v
//
// PyTorch adds ε outside the root and keeps η outside v. TensorFlow starts G at 1.
var RMSProp = &Method{
	ID:        "rmsprop",
	Paper:     "Tieleman and Hinton, 2012",
	Unit:      Distance,
	Defaults:  []Default{{Rho, 0.9}, {Gamma, 0}, {Eps, 1e-8}},
	Rule:      rmsprop,
	Equations: rmspropEquations,
	Libraries: map[Convention]Library{
		PyTorch: {
			Differences: EpsOutsideRoot | RateOutsideVelocity, Defaults: []Default{{Rho, 0.99}}, Rate: 0.01,
			Call: "RMSprop([theta], lr={lr}, alpha={rho}, momentum={gamma}, eps={eps})",
		},
		TensorFlow: {
			Differences: AverageStartsAtOne, Defaults: []Default{{Eps, 1e-10}},
			Call: "RMSPropOptimizer({lr}, decay={rho}, momentum={gamma}, epsilon={eps})",
		},
		Keras: {
			Defaults: []Default{{Eps, 1e-7}}, Rate: 0.001,
			Call: "RMSprop(learning_rate={lr}, rho={rho}, momentum={gamma}, epsilon={eps})",
		},
	},
}

func rmsprop(s *Step, a *Axis) float64 {
	inside, outside := s.splitRate()
	a.G = average(a.G, a.Grad*a.Grad, s.Rho)
	a.V = s.Gamma*a.V + a.scaled(a.Grad, inside, s.root(a.G))
	a.Scale *= outside
	return outside * a.V
}

func rmspropEquations(s *Settings) []string {
	push := "g/" + s.rootEquation()
	if s.Gamma == 0 {
		return []string{averageSquare, "delta = lr*" + push}
	}
	return append([]string{averageSquare}, s.velocityEquations(push)...)
}
