package optim

import "math"

// VSGD is the diagonal-Hessian rule that Adadelta approximates, here with a fixed averaging rate.
//
//	v ← ρv + (1 − ρ)g
//	G ← ρG + (1 − ρ)g²
//	Δ = η · v²/(G + ε) · g/(|Hⱼⱼ| + ε)
var VSGD = &Method{
	ID:          "vsgd",
	Paper:       "Schaul, Zhang and LeCun, 2013",
	Unit:        Unitless,
	Defaults:    []Default{{Rho, 0.9}, {Eps, 1e-8}},
	UsesHessian: true,
	Equations:   fixed(averageGradient, averageSquare, "delta = lr*(v^2/(G + eps))*(g/(abs(h) + eps))"),
	Memory:      "v",
	state:       eachCoordinate(vsgd),
}

func vsgd(s *Step, a *struct{ v, G float64 }, g float64) (delta, scale float64) {
	a.v = average(a.v, g, s.Rho)
	a.G = average(a.G, g*g, s.Rho)
	agreement, _ := scaled(a.v*a.v, 1, a.G+s.Eps) // near 1 while gradients agree, near 0 in noise
	return scaled(g, s.Eta*agreement, math.Abs(s.curvature()[s.j])+s.Eps)
}
