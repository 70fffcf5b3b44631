package optim

import "math"

// director is the state of a method that chooses a direction, and leaves the length of the step to a search.
type director interface {
	start(s *Step)
	// direction writes over the last step's p.
	direction(s *Step, p []float64)
	forget()
}

type memoryless struct{}

func (memoryless) start(*Step) {}
func (memoryless) forget()     {}

// lineMethod takes θ ← θ + sp.
type lineMethod struct {
	director
	ray
	stuck bool
}

func (m *lineMethod) start(s *Step) {
	n := len(s.Theta)
	m.stuck = false
	m.ray = ray{p: zeros(m.p, n), point: zeros(m.point, n), gradient: zeros(m.gradient, n)}
	m.director.start(s)
}

func (m *lineMethod) step(s *Step) {
	still := s.counted
	if still && !s.known { // θ is the last search's last trial.
		copy(s.Grad, m.gradient)
		s.loss, s.known = m.last.Loss, true
	}
	s.atTheta()
	g := s.Grad
	if s.NoGradient {
		return
	}
	if m.stuck && still {
		s.NoStep, s.counted = true, true // The same search would end the same way.
		s.note(`\Delta`, "", s.Delta...)
		return
	}
	m.direction(s, m.p)
	// Plain Newton goes to saddles and maxima as well, which is worth seeing.
	if !(dot(g, m.p) < 0) && (s.Searches() || !s.Method.UsesHessian) {
		m.restart(s, `-g \quad (g^\top p \ge 0)`)
	}
	length, name := s.Eta, `-\eta p`
	if s.Searches() {
		length, name = m.search(s), `-sp`
		if s.NoStep && dot(g, m.p) != -dot(g, g) {
			m.restart(s, `-g`)
			length = m.search(s)
		}
		m.stuck = s.NoStep
		s.note("s", "", length)
	}
	for j, p := range m.p {
		s.Delta[j] = -length * p
	}
	s.scaleByGradient()
	s.note(`\Delta`, name, s.Delta...)
}

func (m *lineMethod) restart(s *Step, why string) {
	m.forget()
	against(m.p, s.Grad)
	s.note("p", why, m.p...)
}

// against writes −g.
func against(p, g []float64) {
	for j := range p {
		p[j] = -g[j]
	}
}

// scaleByGradient gives each coordinate the learning rate that would have made its Δ from its g.
func (s *Step) scaleByGradient() {
	for j, g := range s.Grad {
		if s.Scale[j] = 0; g != 0 {
			s.Scale[j] = math.Abs(s.Delta[j] / g)
		}
	}
}
