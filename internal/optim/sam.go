package optim

// SAM (sharpness-aware minimization) is momentum on the gradient at the worst point nearby, from the same batch.
var SAM = &Method{
	ID:       "sam",
	Paper:    "Foret, Kleiner, Mobahi and Neyshabur, 2021",
	Defaults: []Default{{own(0, size("radius", "r", 1e-3, 10)), 0.05}, {Gamma, 0}},
	Equations: fixed(
		"ahead = theta + radius*g/norm(g)",
		"g = grad(ahead)",
		"v = gamma*v + lr*g",
		"delta = v",
	),
	Memory:  "v",
	Symbols: map[string]string{"radius": "r"},
}
