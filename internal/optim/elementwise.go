package optim

// rule takes one coordinate's gradient and state, and returns its Δ and its effective learning rate.
type rule[State any] func(s *Step, a *State, g float64) (delta, scale float64)

// elementwise is a method that treats each coordinate by itself. State starts at 0.
type elementwise[State any] struct {
	rule rule[State]
	// velocity returns v, for a method that can take its gradient at θ − c·v.
	velocity func(*State) float64
	states   []State
}

func eachCoordinate[State any](r rule[State]) func() stepper { return lookingAhead(r, nil) }

func lookingAhead[State any](r rule[State], velocity func(*State) float64) func() stepper {
	return func() stepper { return &elementwise[State]{rule: r, velocity: velocity} }
}

func (e *elementwise[State]) start(s *Step) { e.states = zeros(e.states, len(s.Theta)) }

func (e *elementwise[State]) step(s *Step) {
	if e.velocity == nil || s.Carry() == 0 {
		s.atTheta()
	} else {
		carry := s.Carry()
		for j := range e.states {
			s.Probe[j] = s.Theta[j] - e.velocity(&e.states[j])*carry
		}
		s.GradientAt(s.Probe, s.Grad)
	}
	states, rule := e.states, e.rule
	if len(states) == 2 { // On a surface, the loop below would take a tenth of the step.
		gradient, delta, scale := (*[2]float64)(s.Grad), (*[2]float64)(s.Delta), (*[2]float64)(s.Scale)
		s.j = 0
		delta[0], scale[0] = rule(s, &states[0], gradient[0])
		s.j = 1
		delta[1], scale[1] = rule(s, &states[1], gradient[1])
		return
	}
	gradient, delta, scale := s.Grad[:len(states)], s.Delta[:len(states)], s.Scale[:len(states)]
	for j := range states {
		s.j = j
		delta[j], scale[j] = rule(s, &states[j], gradient[j])
	}
}

// theta returns the coordinate of θ that a rule is on.
func (s *Step) theta() float64 { return s.Theta[s.j] }
