// Package optim holds the update rules and learning-rate schedules, a file per method.
//
// A rule works on one coordinate. It reads the gradient g, updates its named state and returns Δ;
// the caller then takes θ ← θ − Δ. State starts at 0 and t counts from 1.
package optim

import (
	"cmp"
	"slices"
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
	{"second_order", []*Method{Newton}},
	{"variant", []*Method{AdamW, AMSGrad, Adamax, NAdam, RAdam, Lion}},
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
)

// Method describes one optimizer.
type Method struct {
	ID    string
	Paper string
	Unit  RateUnit
	// Defaults lists the parameters besides η.
	Defaults []Default
	// Size is the parameter that sets how long the steps are, where that is not η.
	Size *Param
	// LookAhead is the parameter c of a method that takes its gradient at θ − c·v.
	LookAhead   *Param
	UsesHessian bool
	// ExtraCost is how much longer the rule takes than Adam's, in the units of run.Spec.StepCost.
	ExtraCost int
	Rule      func(s *Step, a *Axis) (delta float64)
	// Equations spells Rule for people, as assignments that end with delta. The inspector typesets
	// them, the NumPy script runs them, and a test holds them against Rule.
	Equations func(s *Settings) []string
	// StableBelow returns the bound on η·λmax for convergence on a quadratic, where theory gives one.
	StableBelow func(s *Settings) float64
	// BestOnQuadratic returns the η and γ that converge fastest, given the least and greatest curvature.
	BestOnQuadratic func(least, greatest float64) (rate, gamma float64)
	Libraries       map[Convention]Library
}

// Param returns the method's parameter with a key, or nil.
func (m *Method) Param(key string) *Param {
	if key == Rate.Key {
		return Rate
	}
	for _, d := range m.Defaults {
		if d.Param.Key == key {
			return d.Param
		}
	}
	return nil
}

// StepSize returns the parameter that sets how long the steps are.
func (m *Method) StepSize() *Param { return cmp.Or(m.Size, Rate) }

// Params returns η and the method's other parameters.
func (m *Method) Params() []*Param {
	params := append(make([]*Param, 0, 1+len(m.Defaults)), Rate)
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

// fixed is the Equations of a method that reads the same under every setting.
func fixed(equations ...string) func(*Settings) []string {
	return func(*Settings) []string { return equations }
}
