package optim

// Sophia divides an average of the gradient by one of the Hessian's diagonal, and limits each coordinate's step to η.
// The paper estimates the diagonal every few steps; here it is exact.
var Sophia = &Method{
	ID:          "sophia",
	Paper:       "Liu, Li, Hall, Liang and Ma, 2023",
	Unit:        Distance,
	Defaults:    []Default{{lionBeta1, 0.96}, {lionBeta2, 0.99}, {own(0, size("clip", "c", 1e-3, 100)), 0.01}, {Eps, 1e-12}},
	UsesHessian: true,
	Equations: fixed(
		firstMoment,
		"h_bar = beta2*h_bar + (1 - beta2)*h",
		"d = m/max(clip*h_bar, eps)",
		"delta = lr*min(max(d, -1), 1)",
	),
	Memory:  "m",
	Symbols: map[string]string{"clip": "c"},
}
