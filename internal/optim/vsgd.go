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
	Rule:        vsgd,
	Equations:   fixed(averageGradient, averageSquare, "delta = lr*(pow(v, 2)/(G + eps))*(g/(abs(h) + eps))"),
}

func vsgd(s *Step, a *Axis) float64 {
	a.V = average(a.V, a.Grad, s.Rho)
	a.G = average(a.G, a.Grad*a.Grad, s.Rho)
	agreement := a.scaled(a.V*a.V, 1, a.G+s.Eps) // near 1 while gradients agree, near 0 in noise
	return a.scaled(a.Grad, s.Eta*agreement, math.Abs(a.Curvature)+s.Eps)
}
