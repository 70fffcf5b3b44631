package optim

import "downhill/internal/maths/param"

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
}

// Param is a dial on one field of Settings.
type Param struct {
	param.Param
	field func(*Settings) *float64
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
	Debias  = &Param{param.Param{Key: "debias", Max: 1, Whole: true}, func(s *Settings) *float64 { return &s.Debias }}

	lionBeta1 = fraction("beta1", "β₁", 0.995, func(s *Settings) *float64 { return &s.Beta1 })
	lionBeta2 = fraction("beta2", "β₂", 0.9999, func(s *Settings) *float64 { return &s.Beta2 })
)

func magnitude(key, symbol string, from, to float64, field func(*Settings) *float64) *Param {
	slider := param.Slider{Scale: param.Log, From: from, To: to}
	return &Param{param.Param{Key: key, Symbol: symbol, Max: param.Unbounded, Slider: slider}, field}
}

func fraction(key, symbol string, to float64, field func(*Settings) *float64) *Param {
	return &Param{param.Param{Key: key, Symbol: symbol, Max: 1, Slider: param.Slider{Scale: param.NearOne, To: to}}, field}
}

func belowOne(p *Param) *Param {
	open := *p
	open.BelowMax = true
	return &open
}
