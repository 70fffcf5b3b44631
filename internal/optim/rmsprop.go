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
	Memory: "v",
	state:  eachCoordinate(rmsprop),
}

func rmsprop(s *Step, a *struct{ G, v float64 }, g float64) (delta, scale float64) {
	if s.T == 1 && s.Differences.Has(AverageStartsAtOne) {
		a.G = 1
	}
	inside, outside := s.splitRate()
	a.G = average(a.G, g*g, s.Rho)
	push, scale := scaled(g, inside, s.root(a.G))
	a.v = s.Gamma*a.v + push
	return outside * a.v, outside * scale
}

func rmspropEquations(s *Settings) []string {
	equations, push := []string{averageSquare}, "g/"+s.rootEquation()
	if s.Differences.Has(AverageStartsAtOne) {
		equations = []string{"start G = 1", averageSquare}
	}
	if s.Gamma == 0 {
		return append(equations, "delta = lr*"+push)
	}
	return append(equations, s.velocityEquations(push)...)
}
