package optim

import (
	"slices"

	"downhill/internal/maths/formula"
	"downhill/internal/maths/param"
)

// Settings is a method with a value for each of its parameters.
type Settings struct {
	Method      *Method
	Convention  Convention
	Differences Difference

	Rate    float64 // η before any schedule
	Gamma   float64 // γ, the share of velocity carried over
	Rho     float64 // ρ, the decay of a running average
	Beta1   float64 // β₁, the decay of the first moment
	Beta2   float64 // β₂, the decay of the second moment
	Eps     float64 // ε, which keeps a denominator off zero
	EpsRoot float64 // an ε under Adam's root
	Init    float64 // where Adagrad's sum starts
	Decay   float64 // weight decay
	Debias  float64 // 1 to correct Adam's moments for starting at 0, else 0

	// own holds the parameters that a method declares in its own file.
	own [formula.MaxParameters]float64
}

// Param is one value of Settings.
type Param struct {
	param.Param
	// Choices are the words that a link uses in place of 0, 1, 2, …
	Choices []string
	// Optional says that a link leaves the parameter out while it and its default are 0.
	Optional bool

	field   func(*Settings) *float64
	applies func(*Settings) bool // nil if it always does
}

// own returns a parameter that one method declares. Each of a method's has a place of its own, counted from 0.
func own(place int, p param.Param) *Param {
	return &Param{Param: p, field: func(s *Settings) *float64 { return &s.own[place] }}
}

// choice returns a parameter of one method that is one of some words.
func choice(place int, key string, words ...string) *Param {
	p := own(place, param.Param{Key: key, Max: float64(len(words) - 1), Whole: true})
	p.Choices = words
	return p
}

// Params returns the parameters that affect the run. Those of a search that it does not use are left out.
func (s *Settings) Params() []*Param {
	return slices.DeleteFunc(s.Method.Params(), func(p *Param) bool { return p.applies != nil && !p.applies(s) })
}

// Carry returns the c of a run that takes its gradient at θ − c·v, and otherwise 0.
func (s *Settings) Carry() float64 {
	if p := s.LookAhead(); p != nil {
		return p.Get(s)
	}
	return 0
}

// LookAhead returns the parameter c if the gradient is taken at θ − c·v, else nil.
func (s *Settings) LookAhead() *Param {
	if s.Differences.Has(NoLookAhead) {
		return nil
	}
	return s.Method.LookAhead
}

// StableBelow returns the bound on η·λmax for convergence on a quadratic, or 0 where theory gives none.
func (s *Settings) StableBelow() float64 {
	if s.Method.StableBelow == nil || s.Searches() {
		return 0
	}
	return s.Method.StableBelow(s)
}

// Unit returns what η measures in this run.
func (s *Settings) Unit() RateUnit {
	if s.Searches() {
		return Unitless
	}
	return s.Method.Unit
}

// IsSwitch reports whether the parameter is on or off.
func (p *Param) IsSwitch() bool { return p.Whole && p.Max == 1 && p.Choices == nil }

// Spell writes the parameter's value as a link does.
func (p *Param) Spell(s *Settings) string {
	if p.Choices != nil {
		return p.Choices[int(p.Get(s))]
	}
	return param.Format(p.Get(s))
}

// Get returns the parameter's value.
func (p *Param) Get(s *Settings) float64 { return *p.field(s) }

// Set changes the parameter's value.
func (p *Param) Set(s *Settings, value float64) { *p.field(s) = value }

// Default is the value that a parameter has when a link leaves it out.
type Default struct {
	Param *Param
	Value float64
}

// The parameters.
var (
	Rate    = magnitude("lr", "η", 1e-5, 10, func(s *Settings) *float64 { return &s.Rate })
	Eps     = magnitude("eps", "ε", 1e-12, 1, func(s *Settings) *float64 { return &s.Eps })
	EpsRoot = magnitude("epsroot", "ε′", 1e-12, 1, func(s *Settings) *float64 { return &s.EpsRoot })
	Init    = magnitude("init", "G₀", 1e-3, 100, func(s *Settings) *float64 { return &s.Init })
	Decay   = magnitude("decay", "λ", 1e-4, 1, func(s *Settings) *float64 { return &s.Decay })
	Gamma   = fraction("gamma", "γ", 0.995, func(s *Settings) *float64 { return &s.Gamma })
	Rho     = fraction("rho", "ρ", 0.999, func(s *Settings) *float64 { return &s.Rho })
	Beta1   = belowOne(lionBeta1) // At 1, bias correction would divide by zero.
	Beta2   = belowOne(lionBeta2)
	Debias  = &Param{Param: param.Param{Key: "debias", Max: 1, Whole: true}, field: func(s *Settings) *float64 { return &s.Debias }}

	lionBeta1 = fraction("beta1", "β₁", 0.995, func(s *Settings) *float64 { return &s.Beta1 })
	lionBeta2 = fraction("beta2", "β₂", 0.9999, func(s *Settings) *float64 { return &s.Beta2 })
)

func magnitude(key, symbol string, from, to float64, field func(*Settings) *float64) *Param {
	return &Param{Param: size(key, symbol, from, to), field: field}
}

// size describes a number that is 0 or more, with a logarithmic slider.
func size(key, symbol string, from, to float64) param.Param {
	return param.Param{Key: key, Symbol: symbol, Max: param.Unbounded, Slider: param.Slider{Scale: param.Log, From: from, To: to}}
}

func fraction(key, symbol string, to float64, field func(*Settings) *float64) *Param {
	return &Param{Param: param.Param{Key: key, Symbol: symbol, Max: 1, Slider: param.Slider{Scale: param.NearOne, To: to}}, field: field}
}

func belowOne(p *Param) *Param {
	open := *p
	open.BelowMax = true
	return &open
}
