package optim

import (
	"math"
	"strings"
	"sync"

	"downhill/internal/maths/formula"
)

// fixed is the Equations of a method that reads the same under every setting.
func fixed(equations ...string) func(*Settings) []string {
	return func(*Settings) []string { return equations }
}

// parsedEquations holds the rule for each text of a built-in method, of which there are a few dozen.
var parsedEquations sync.Map

// Text returns the method's equations as a user would type them, or "" if it has none.
func (s *Settings) Text() string {
	if s.Method.Equations == nil || s.Searches() {
		return ""
	}
	return strings.Join(s.Method.Equations(s), "\n")
}

// Rule returns the method's equations, or nil if it works on θ as a whole.
func (s *Settings) Rule() *formula.Rule {
	if s.Method.typed != nil {
		return s.Method.typed
	}
	text := s.Text()
	if text == "" {
		return nil
	}
	if rule, ok := parsedEquations.Load(text); ok {
		return rule.(*formula.Rule)
	}
	rule, err := formula.ParseRule(text)
	if err != nil {
		panic(err) // Equations are constants, and a test reads them all.
	}
	parsedEquations.Store(text, rule)
	return rule
}

// Values returns the value of each of a rule's parameters, after any that are given.
func (s *Settings) Values(values []float64, rule *formula.Rule) []float64 {
	for _, name := range rule.Parameters {
		values = append(values, s.Method.Param(strings.ToLower(name)).Get(s))
	}
	return values
}

// interpreted is a method that has nothing but its equations.
type interpreted struct {
	formula.Machine
	readsGradient bool
}

func (e *interpreted) start(s *Step) {
	var values [formula.MaxParameters]float64
	rule := s.Rule()
	e.Start(rule, s.Theta, s.Values(values[:0], rule))
	e.readsGradient = rule.ReadsGradient
}

func (e *interpreted) step(s *Step) {
	if e.readsGradient {
		s.atTheta()
	}
	e.run(s, s)
	for j := range s.Delta {
		s.Delta[j], s.Scale[j] = e.Delta[j], e.Scale(j, s.Grad[j])
	}
	if e.Overflowed() {
		fill(s.Delta, math.Inf(1))
	}
}

func (e *interpreted) run(s *Step, problem formula.Evaluator) {
	for j := range s.Theta {
		e.Theta[j], e.Gradient[j] = s.Theta[j], s.Grad[j]
	}
	if s.Method.UsesHessian {
		diagonal := s.curvature()
		copy(e.Curvature, diagonal[:])
	}
	e.Step(s.T, s.Eta, problem)
}
