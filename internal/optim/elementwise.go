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
	if e.velocity == nil {
		s.atTheta()
	} else {
		e.lookAhead(s)
	}
	if len(e.states) == 2 { // On a surface, the loop below would take a tenth of the step.
		s.j = 0
		s.Delta[0], s.Scale[0] = e.rule(s, &e.states[0], s.Grad[0])
		s.j = 1
		s.Delta[1], s.Scale[1] = e.rule(s, &e.states[1], s.Grad[1])
		return
	}
	states, rule := e.states, e.rule
	gradient, delta, scale := s.Grad[:len(states)], s.Delta[:len(states)], s.Scale[:len(states)]
	for j := range states {
		s.j = j
		delta[j], scale[j] = rule(s, &states[j], gradient[j])
	}
}

func (e *elementwise[State]) lookAhead(s *Step) {
	carry := s.Carry()
	if carry == 0 {
		s.atTheta()
		return
	}
	for j := range e.states {
		s.Probe[j] = s.Theta[j] - e.velocity(&e.states[j])*carry
	}
	s.GradientAt(s.Probe, s.Grad)
}

// theta returns the coordinate of θ that a rule is on.
func (s *Step) theta() float64 { return s.Theta[s.j] }
