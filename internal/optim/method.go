// Package optim holds the optimizers, a file per method, with their line searches and learning-rate schedules.
//
// A method is given θ and a problem that it may evaluate. It updates state of its own and gives Δ;
// the caller then takes θ ← θ − Δ. State starts at 0 and t counts from 1.
package optim

import (
	"cmp"
	"slices"

	"downhill/internal/maths/formula"
)

// Classics is the default race.
var Classics = []*Method{Momentum, Nesterov, Adagrad, RMSProp, Adadelta, Adam}

// Family is a group of methods in the menu.
type Family struct {
	ID      string
	Methods []*Method
}

// Families is the catalogue, in the order that the menu shows.
var Families = []Family{
	{"classic", append([]*Method{Descent}, Classics...)},
	{"second_order", []*Method{Newton, BFGS, LBFGS, Trust}},
	{"direction", []*Method{Conjugate, Coordinate, FrankWolfe}},
	{"variant", []*Method{AdamW, AMSGrad, Adamax, NAdam, RAdam, Yogi}},
	{"recent", []*Method{Lion, Muon, SAM, Sophia, Prodigy}},
	{"notes", []*Method{Combined, VSGD}},
}

// Methods lists every family's methods.
var Methods = func() (all []*Method) {
	for _, family := range Families {
		all = append(all, family.Methods...)
	}
	return all
}()

// Find returns the method with an id, or nil.
func Find(id string) *Method {
	if id == "sgd" {
		return Descent
	}
	if i := slices.IndexFunc(Methods, func(m *Method) bool { return m.ID == id }); i >= 0 {
		return Methods[i]
	}
	return nil
}

// RateUnit says what η measures, which tells the tuner where to look.
type RateUnit int

// The units of η.
const (
	PerGradient RateUnit = iota // η multiplies the gradient
	Distance                    // the gradient is normalised, so η is about a step's length
	Unitless                    // the method finds its own step length; η is 1 unless set
	NoRate                      // the method has no η
)

// Method describes one optimizer. It has a state, a direction to search along, or only its Equations.
type Method struct {
	ID    string
	Paper string
	Unit  RateUnit
	// Defaults lists the parameters besides η.
	Defaults []Default
	// Size is the parameter that sets how long the steps are, where that is not η.
	Size *Param
	// LookAhead is the parameter c of a method that takes its gradient at θ − c·v.
	LookAhead *Param
	// UsesHessian and PlaneOnly both keep a method to problems with two parameters.
	UsesHessian, PlaneOnly bool
	// ComparesLosses says that the method needs J to agree with g, as it does not under added noise.
	ComparesLosses bool
	NeedsRegion    bool
	// ExtraCost is how much longer the rule takes than Adam's, in the units of run.Spec.StepCost.
	ExtraCost int

	// Equations spells the rule in the formula language. The inspector typesets them, the NumPy script and
	// the rule editor start from them, and a test holds them against the method's own code.
	Equations func(s *Settings) []string
	// Memory is the state in Equations that remembers past directions, and Symbols the TeX of any odd names.
	Memory  string
	Symbols map[string]string
	// NumPy is for a method that Equations cannot spell.
	NumPy Python

	// StableBelow returns the bound on η·λmax for convergence on a quadratic, where theory gives one.
	StableBelow func(s *Settings) float64
	// BestOnQuadratic returns the η and γ that converge fastest, given the least and greatest curvature.
	BestOnQuadratic func(s *Settings, least, greatest float64) (rate, gamma float64)
	Libraries       map[Convention]Library

	state     func() stepper
	direction func() director
	typed     *formula.Rule
}

// Python is a method's lines in a NumPy script: before the loop, at each step, and to forget its past.
// Step has g and the parameters. It gives delta or, for a method that searches, the direction p.
type Python struct{ Setup, Step, Forget string }

func (s *Settings) newState() stepper {
	switch m := s.Method; {
	case m.direction != nil && (s.Searches() || m.state == nil):
		return &lineMethod{director: m.direction()}
	case m.state != nil:
		return m.state()
	}
	return &interpreted{}
}

// Param returns the method's parameter with a key, or nil.
func (m *Method) Param(key string) *Param {
	if key == Rate.Key && m.Unit != NoRate {
		return Rate
	}
	for _, d := range m.Defaults {
		if d.Param.Key == key {
			return d.Param
		}
	}
	return nil
}

// Default returns the textbook's value of one of the method's parameters.
func (m *Method) Default(p *Param) float64 {
	if i := slices.IndexFunc(m.Defaults, func(d Default) bool { return d.Param == p }); i >= 0 {
		return m.Defaults[i].Value
	}
	return 1
}

// StepSize returns the parameter that sets how long the steps are, or nil if there is none.
func (m *Method) StepSize() *Param { return cmp.Or(m.Size, m.Param(Rate.Key)) }

// Params returns η and the method's other parameters.
func (m *Method) Params() []*Param {
	params := make([]*Param, 0, 1+len(m.Defaults))
	if m.Unit != NoRate {
		params = append(params, Rate)
	}
	for _, d := range m.Defaults {
		params = append(params, d.Param)
	}
	return params
}

// Settings returns the method's defaults under a convention, with η at 1.
// It reports false if that library has no such method.
func (m *Method) Settings(convention Convention) (Settings, bool) {
	library, ok := m.Libraries[convention]
	s := Settings{Method: m, Convention: convention, Differences: library.Differences, Rate: 1}
	for _, defaults := range [][]Default{m.Defaults, library.Defaults} {
		for _, d := range defaults {
			d.Param.Set(&s, d.Value)
		}
	}
	return s, ok || convention == Textbook
}
