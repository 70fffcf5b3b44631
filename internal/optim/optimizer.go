package optim

import (
	"math"
	"slices"

	"downhill/internal/maths/formula"
	"downhill/internal/maths/plane"
	"downhill/internal/maths/region"
)

// Problem is the loss that a method may evaluate during a step: on that step's batch, with its noise.
type Problem interface {
	// Evaluate returns J at theta, and writes its gradient.
	Evaluate(theta, gradient []float64) float64
	// Hessian is asked only of a problem in the plane.
	Hessian(theta []float64) plane.Hessian
}

// Block is a consecutive part of θ: a matrix, row by row, or with no Columns a vector of biases.
type Block struct{ Rows, Columns int }

// Size returns how many of θ's numbers the block holds.
func (b Block) Size() int { return b.Rows * max(1, b.Columns) }

// Setup is what stays the same through a run.
type Setup struct {
	Problem Problem
	Blocks  []Block
	Region  *region.Region // nil unless θ is kept within one
}

// stepper is a method's state. Each step reads s.Theta, evaluates what it needs, and writes s.Delta and s.Scale.
type stepper interface {
	start(s *Step)
	step(s *Step)
}

// Step is what a method sees of the step that it is taking.
type Step struct {
	Settings
	Setup
	T              float64 // t
	Eta            float64 // η at this step, after the schedule
	Beta1T, Beta2T float64 // β₁ᵗ and β₂ᵗ

	// Theta is θ, which the caller moves between steps, and Delta is Δ. Δ is NaN where the rule has no value.
	Theta, Delta []float64
	// Grad is the gradient that the step followed. Probe is where that was taken, if Probed, and otherwise it was at θ.
	Grad, Probe []float64
	Probed      bool
	// Scale is each coordinate's effective learning rate: what multiplies the gradient, or its average.
	Scale []float64
	// NoGradient says that the loss or its gradient had no finite value where the method needed one.
	// NoStep says that a search found nowhere lower to go.
	NoGradient, NoStep bool
	// Record is nil unless Explain was called.
	Record *Record

	loss        float64 // at θ
	known       bool    // loss and Grad are those at θ
	counted     bool    // θ is among the evaluations
	evaluations int
	diagonal    [2]float64 // of the Hessian
	diagonalAt  float64    // the step that it is for
	j           int        // the coordinate that a per-coordinate rule is on
}

// Optimizer is a method in motion. It must not be copied.
type Optimizer struct {
	Step
	state  stepper
	memory []float64
}

// Start puts the optimizer at theta, before its first step. In the plane it allocates nothing if its last run had the same method.
func (o *Optimizer) Start(settings *Settings, setup Setup, theta []float64) {
	if _, wasVector := o.state.(*vectorAdam); settings.suitsVectorAdam(len(theta)) {
		o.state = &vectorAdam{}
	} else if wasVector || o.Record != nil || o.Method != settings.Method || o.Searches() != settings.Searches() {
		o.state = settings.newState()
	}
	n := len(theta)
	o.memory = zeros(o.memory, 5*n)
	part := func(i int) []float64 { return o.memory[i*n : (i+1)*n] }
	o.Step = Step{
		Settings: *settings, Setup: setup, Beta1T: 1, Beta2T: 1,
		Theta: part(0), Delta: part(1), Grad: part(2), Probe: part(3), Scale: part(4),
	}
	copy(o.Theta, theta)
	o.state.start(&o.Step)
}

// Know spares the next step an evaluation that the caller has made at θ, in the plane.
func (o *Optimizer) Know(loss float64, gradient plane.Vec) {
	o.loss, o.known = loss, true
	gradient.Put(o.Grad)
}

// Forget says that what the last step found at θ no longer holds, because θ or the problem has changed.
func (o *Optimizer) Forget() { o.known, o.counted = false, false }

// Update works out the next step's Δ at a learning rate.
func (o *Optimizer) Update(eta float64) {
	o.advance(eta)
	o.state.step(&o.Step)
	o.known = false
}

func (s *Step) advance(eta float64) {
	s.T, s.Eta = s.T+1, eta
	s.Beta1T, s.Beta2T = formula.NextPower(s.Beta1T, s.Beta1), formula.NextPower(s.Beta2T, s.Beta2)
}

// Evaluations returns how many points the method has needed J or g at, the one that it has reached among them.
func (s *Step) Evaluations() int {
	if s.counted {
		return s.evaluations
	}
	return s.evaluations + 1
}

// atTheta puts g at θ in Grad, and J in loss.
func (s *Step) atTheta() {
	if !s.known {
		s.evaluateTheta()
	}
	if !s.counted {
		s.evaluations++
	}
	s.counted = false
}

func (s *Step) evaluateTheta() {
	s.loss, s.known = s.Problem.Evaluate(s.Theta, s.Grad), true
	s.NoGradient = s.NoGradient || !finite(s.loss, s.Grad)
}

// evaluate returns J at a point other than θ, and writes its gradient.
func (s *Step) evaluate(theta, gradient []float64) float64 {
	s.evaluations++
	return s.Problem.Evaluate(theta, gradient)
}

// GradientAt writes the gradient at a point away from θ, which becomes the one that the step follows.
func (s *Step) GradientAt(theta, gradient []float64) {
	if s.NoGradient {
		return // Probe stays where it first went wrong.
	}
	copy(s.Probe, theta)
	s.Probed, s.known = true, false
	// ln x has a slope of 1/x at x < 0 only on paper, so the loss must have a value too.
	if !finite(s.evaluate(theta, gradient), gradient) {
		s.NoGradient = true
		fill(gradient, math.NaN())
	}
	copy(s.Grad, gradient)
}

// curvature returns the Hessian's diagonal at θ.
func (s *Step) curvature() [2]float64 {
	if s.diagonalAt != s.T {
		h := s.Problem.Hessian(s.Theta)
		s.diagonal, s.diagonalAt = [2]float64{h.XX, h.YY}, s.T
	}
	return s.diagonal
}

func finite(loss float64, gradient []float64) bool {
	for ; len(gradient) >= 4; gradient = gradient[4:] { // One chain of additions would take three times as long.
		loss += (0*gradient[0] + 0*gradient[1]) + (0*gradient[2] + 0*gradient[3])
	}
	for _, g := range gradient {
		loss += 0 * g // NaN unless g is finite
	}
	return plane.Finite(loss)
}

// zeros returns n zeros, in the memory of old if there is room.
func zeros[T any](old []T, n int) []T {
	old = slices.Grow(old[:0], n)[:n]
	clear(old)
	return old
}

func fill(values []float64, value float64) {
	for j := range values {
		values[j] = value
	}
}

func dot(a, b []float64) (sum float64) {
	for j := range a {
		sum += a[j] * b[j]
	}
	return sum
}

// addTimes adds k·b to a.
func addTimes(a []float64, k float64, b []float64) {
	b = b[:len(a)]
	for j := range a {
		a[j] += k * b[j]
	}
}
