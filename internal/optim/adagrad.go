package optim

// Adagrad divides each coordinate's rate by the root of all its squared gradients so far.
//
//	G ← G + g²
//	Δ = ηg/√(G + ε)
//
// PyTorch adds ε outside the root. TensorFlow has no ε, and starts G at 0.1, as Keras does.
var Adagrad = &Method{
	ID:       "adagrad",
	Paper:    "Duchi, Hazan and Singer, 2011",
	Unit:     Distance,
	Defaults: []Default{{Eps, 1e-8}, {Init, 0}},
	Equations: func(s *Settings) []string {
		return []string{"start G = init", "G = G + g^2", "delta = lr*g/" + s.rootEquation()}
	},
	Libraries: map[Convention]Library{
		PyTorch: {
			Differences: EpsOutsideRoot, Defaults: []Default{{Eps, 1e-10}}, Rate: 0.01,
			Call: "Adagrad([theta], lr={lr}, initial_accumulator_value={init}, eps={eps})",
		},
		TensorFlow: {
			Defaults: []Default{{Eps, 0}, {Init, 0.1}},
			Call:     "AdagradOptimizer({lr}, initial_accumulator_value={init})",
		},
		Keras: {
			Defaults: []Default{{Eps, 1e-7}, {Init, 0.1}}, Rate: 0.001,
			Call: "Adagrad(learning_rate={lr}, initial_accumulator_value={init}, epsilon={eps})",
		},
	},
	state: eachCoordinate(adagrad),
}

func adagrad(s *Step, a *struct{ G float64 }, g float64) (delta, scale float64) {
	if s.T == 1 {
		a.G = s.Init
	}
	a.G += g * g
	return scaled(g, s.Eta, s.root(a.G))
}
