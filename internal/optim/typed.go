package optim

import (
	"math"
	"slices"
	"strings"

	"downhill/internal/maths/formula"
	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
)

// TypedID is the id of every method that a user has typed.
const TypedID = "custom"

// familiar gives a typed rule's parameter the slider and the default that its name has elsewhere.
var familiar = []Default{{Gamma, 0.9}, {Rho, 0.9}, {lionBeta1, 0.9}, {lionBeta2, 0.999}, {Eps, 1e-8}, {EpsRoot, 0}, {Init, 0}, {Decay, 0.01}}

// Typed returns the method of a rule that a user has written. No parameter may have one of the taken keys.
func Typed(text string, taken []string) (*Method, error) {
	rule, err := formula.ParseRule(text)
	if err != nil {
		return nil, err
	}
	m := &Method{ID: TypedID, Equations: fixed(text), UsesHessian: rule.Reads(formula.Curvature), Symbols: adamSymbols, typed: rule}
	for place, name := range rule.Parameters {
		key := strings.ToLower(name)
		if m.Param(key) != nil || slices.Contains(taken, key) {
			return nil, rule.Refuse(name, "reserved_name")
		}
		kept, fromOne := rule.Share(name)
		d := typedParam(place, key, name, kept || fromOne)
		if value, given := rule.Defaults[name]; given && d.Param.Allows(value) {
			d.Value = value
		} else if given {
			return nil, rule.Refuse(name, "bad_default")
		}
		m.Defaults = append(m.Defaults, d)
	}
	m.Unit = m.guessUnit()
	return m, nil
}

func typedParam(place int, key, name string, share bool) Default {
	for _, d := range familiar {
		// A γ that is no share of anything may well be above 1.
		// Nor is every decay a weight decay: RMSProp's is a share.
		if d.Param.Key == key && (share || d.Param.Slider.Scale != param.NearOne) && (!share || d.Param != Decay) {
			return d
		}
	}
	d := Default{own(place, size(key, formula.Letter(name), 1e-4, 100)), 1}
	d.Param.Min = -param.Unbounded
	switch {
	case key == "weight_decay" || key == "wd" || key == "lambda":
		d.Value = 0.01
	case share:
		d.Param.Slider, d.Value = param.Slider{Scale: param.NearOne, To: 0.999}, 0.9
	}
	return d
}

// Key returns the key that sets a name of a typed rule, however the name is spelled.
func (m *Method) Key(name string) string { return m.typed.Key(name) }

// MomentumParam returns the parameter that says how much velocity carries over, or nil if the method is not built on one.
func (m *Method) MomentumParam() *Param {
	if m.Param(Gamma.Key) == Gamma && m.Default(Gamma) > 0 {
		return Gamma
	}
	if m.typed == nil {
		return nil
	}
	for i, name := range m.typed.Parameters {
		if kept, fromOne := m.typed.Share(name); kept && !fromOne {
			return m.Defaults[i].Param
		}
	}
	return nil
}

// guessUnit sees whether a step grows with the gradient.
func (m *Method) guessUnit() RateUnit {
	if !m.typed.Reads(formula.Rate) {
		return NoRate
	}
	settings, _ := m.Settings(Textbook)
	firstStep := func(slope slope) float64 {
		var o Optimizer
		o.Start(&settings, Setup{Problem: slope}, []float64{0, 0})
		o.Update(1)
		return math.Abs(o.Delta[0])
	}
	if firstStep(1e4) < 10*firstStep(10) {
		return Distance
	}
	return PerGradient
}

// slope is a problem with the same gradient everywhere.
type slope float64

func (s slope) Evaluate(_, gradient []float64) float64 {
	fill(gradient, float64(s))
	return 0
}

func (slope) Hessian([]float64) plane.Hessian { return plane.Hessian{XX: 1, YY: 1} }

// RuleCost returns how much longer the method's own sums take than Adam's, in the units of run.Spec.StepCost.
func (s *Settings) RuleCost() int {
	if s.Method.state == nil && s.Method.direction == nil {
		return s.Rule().Cost()
	}
	return s.Method.ExtraCost
}
