package optim

import (
	"math"

	"downhill/internal/maths/plane"
)

// Step is what both coordinates share during one step.
type Step struct {
	Settings
	T              float64 // t
	Eta            float64 // η at this step, after the schedule
	Beta1T, Beta2T float64 // β₁ᵗ and β₂ᵗ
}

// Axis is one coordinate's inputs and state.
type Axis struct {
	Theta      float64 // θ before the step
	Grad       float64 // g
	Curvature  float64 // this coordinate's entry on the Hessian's diagonal
	NewtonStep float64 // this coordinate of H⁻¹g

	V    float64 // velocity
	M    float64 // average of g
	G    float64 // sum or average of g²
	D    float64 // average of d²
	U    float64 // Adam's average of g²
	UMax float64 // the largest u so far

	MHat, UHat float64 // m and u without their bias toward 0
	Move       float64 // d, Adadelta's step before η
	// Mu and MuNext are NAdam's μₜ and μₜ₊₁, and MuProduct is μ₁…μₜ.
	Mu, MuNext, MuProduct float64
	// Length and LongestLength are RAdam's r and R: how many gradients u averages, now and in the limit.
	Length, LongestLength float64

	Scale float64 // the effective learning rate: what multiplies the gradient, or its average
}

// Optimizer is a method in motion. Copying it copies its whole state.
type Optimizer struct {
	Step
	X, Y Axis
}

// New returns an optimizer before its first step.
func New(settings Settings) Optimizer {
	start := Axis{G: settings.Init, MuProduct: 1}
	if settings.Differences.Has(AverageStartsAtOne) {
		start.G = 1
	}
	return Optimizer{Step{Settings: settings, Beta1T: 1, Beta2T: 1}, start, start}
}

// LookAhead returns the parameter c if the gradient is taken at θ − c·v, else nil.
func (s *Settings) LookAhead() *Param {
	if s.Differences.Has(NoLookAhead) {
		return nil
	}
	return s.Method.LookAhead
}

// Velocity returns v.
func (o *Optimizer) Velocity() plane.Vec { return plane.Vec{X: o.X.V, Y: o.Y.V} }

// Forget drops the memory of past directions and keeps that of past magnitudes.
// The difference that this makes to a step is the part of it that was carried over.
func (o *Optimizer) Forget() { o.X.V, o.Y.V, o.X.M, o.Y.M = 0, 0, 0, 0 }

// Observe gives a second-order method the Hessian for its next update.
func (o *Optimizer) Observe(hessian plane.Hessian, gradient plane.Vec) {
	step, ok := hessian.Solve(gradient)
	if !ok {
		step = plane.Vec{X: math.NaN(), Y: math.NaN()}
	}
	o.X.Curvature, o.X.NewtonStep = hessian.XX, step.X
	o.Y.Curvature, o.Y.NewtonStep = hessian.YY, step.Y
}

// Update takes one step's gradient and learning rate and returns Δ, which is NaN where the rule has no value.
func (o *Optimizer) Update(theta, gradient plane.Vec, eta float64) plane.Vec {
	o.T++
	o.Eta = eta
	o.Beta1T, o.Beta2T = nextPower(o.Beta1T, o.Beta1), nextPower(o.Beta2T, o.Beta2)
	o.X.Theta, o.X.Grad = theta.X, gradient.X
	o.Y.Theta, o.Y.Grad = theta.Y, gradient.Y
	return plane.Vec{X: o.Method.Rule(&o.Step, &o.X), Y: o.Method.Rule(&o.Step, &o.Y)}
}

// Overflowed reports whether an accumulator is infinite, which would otherwise pass for a step of 0.
func (o *Optimizer) Overflowed() bool {
	return !plane.Finite(o.X.G + o.Y.G + o.X.U + o.Y.U)
}

// nextPower stops short of subnormal numbers, which are slow on some processors.
func nextPower(power, base float64) float64 {
	if power < 1e-200 {
		return 0
	}
	return power * base
}

// Terms returns everything that an equation can name, for one coordinate.
func (s *Step) Terms(a *Axis) map[string]float64 {
	terms := map[string]float64{
		"t": s.T, "theta": a.Theta, "g": a.Grad, "h": a.Curvature, "newton": a.NewtonStep,
		"v": a.V, "m": a.M, "G": a.G, "D": a.D, "u": a.U, "u_max": a.UMax,
		"m_hat": a.MHat, "u_hat": a.UHat, "d": a.Move,
		"mu": a.Mu, "mu_next": a.MuNext, "P": a.MuProduct, "r": a.Length, "R": a.LongestLength,
	}
	for _, param := range s.Method.Params() {
		terms[param.Key] = param.Get(&s.Settings)
	}
	terms[Rate.Key] = s.Eta
	return terms
}
