package sweep

import (
	"math"
	"slices"
	"strings"

	"downhill/internal/base/problem"
	"downhill/internal/maths/param"
	"downhill/internal/optim"
	"downhill/internal/run"
)

// Name is how links and equations spell a parameter.
type Name struct {
	Key    string `json:"key"`
	Symbol string `json:"symbol"`
}

func nameOf(param *optim.Param) Name { return Name{param.Key, param.Symbol} }

// Axis is a parameter and the range that a map covers, from edge to edge.
type Axis struct {
	Name
	Scale param.Scale `json:"scale"`
	From  float64     `json:"from"`
	To    float64     `json:"to"`

	param *optim.Param
}

// At returns the value the given share of the way along.
func (a *Axis) At(share float64) float64 {
	between := func(from, to float64) float64 { return math.Pow(from, 1-share) * math.Pow(to, share) }
	switch a.Scale {
	case param.Log:
		return between(a.From, a.To)
	case param.NearOne:
		return 1 - between(1-a.From, 1-a.To)
	default:
		return a.From + share*(a.To-a.From)
	}
}

// shareOf undoes At on a logarithmic or near-one axis, as those of a fair race are. A value off the axis gets its nearer end.
func (a *Axis) shareOf(value float64) float64 {
	share := math.Log(value/a.From) / math.Log(a.To/a.From)
	if a.Scale == param.NearOne {
		share = math.Log((1-value)/(1-a.From)) / math.Log((1-a.To)/(1-a.From))
	}
	return min(max(share, 0), 1)
}

// Mappable returns the parameters that can be an axis of a method's map, the default pair first.
func Mappable(settings *optim.Settings) []*optim.Param {
	return slices.DeleteFunc(settings.Params(), func(p *optim.Param) bool { return p.Whole })
}

// chooseAxes looks up two keys. An empty one takes the first parameter that the other has not.
// A method with one parameter leaves y zero.
func chooseAxes(spec *run.Spec, xKey, yKey string) (x, y Axis, err error) {
	params := Mappable(&spec.Settings)
	if len(params) == 0 {
		return x, y, problem.New(problem.Invalid, "mapx", "sweep.no_parameters", "method", spec.Method.ID)
	}
	if len(params) < 2 && yKey != "" {
		return x, y, problem.New(problem.Invalid, "mapy", "sweep.one_parameter", "method", spec.Method.ID)
	}
	keys := make([]string, len(params))
	for i, param := range params {
		keys[i] = param.Key
	}
	choose := func(field, key, taken string) (Axis, error) {
		i := slices.IndexFunc(keys, func(k string) bool { return k == key || key == "" && k != taken })
		if i < 0 {
			return Axis{}, problem.New(problem.Invalid, field, "sweep.no_parameter",
				"method", spec.Method.ID, "key", problem.Quote(key), "keys", strings.Join(keys, ", "))
		}
		return usualAxis(spec, params[i]).including(params[i].Get(&spec.Settings)), nil
	}
	if x, err = choose("mapx", xKey, yKey); err != nil || len(params) < 2 {
		return x, y, err
	}
	if yKey == x.Key {
		return x, y, problem.New(problem.Invalid, "mapy", "sweep.same_parameter", "key", yKey)
	}
	y, err = choose("mapy", yKey, x.Key)
	return x, y, err
}

// usualAxis returns the range in which a parameter goes from too little to too much. It does not
// depend on the run's own values, so a map holds still while they are dragged across it.
func usualAxis(spec *run.Spec, p *optim.Param) Axis {
	a := Axis{nameOf(p), p.Slider.Scale, p.Slider.From, p.Slider.To, p}
	span := spec.Surface.Box.Include(spec.Start).Span()
	top, decades := 100.0, 4.0
	switch {
	case p == optim.Eps && p == spec.Method.StepSize():
		top, decades = span*span/10, 10 // ε is about the square of a step
	case p != optim.Rate:
		return a
	case spec.Unit() == optim.PerGradient:
		top = topRate(spec, span)
	case spec.Unit() == optim.Distance:
		top = 2 * span
	}
	if top > 1e-280 && top < 1e280 {
		a.To = param.Round(top, 1)
		a.From = param.Round(a.To/math.Pow(10, decades), 1)
	}
	return a
}

// topRate returns an η that is unstable for any γ: the limit is at most 4/λmax.
func topRate(spec *run.Spec, span float64) float64 {
	const pastTheLimit = 10
	surf := spec.Surface
	least, greatest := surf.Curvature(spec.Start).Eigenvalues()
	curvature := max(-least, greatest)
	if len(surf.Minima) > 0 {
		// The Hessian at a kink says nothing, so look just beside the minimum.
		const beside = 0.02
		minimum := surf.Minima[0]
		_, curvature = surf.Curvature(minimum.Add(spec.Start.Sub(minimum).Times(beside))).Eigenvalues()
	}
	// Where there is little curvature, too much is a first step that clears the viewport many times over.
	_, gradient := surf.LossGradient(spec.Start)
	if leap := pastTheLimit * span / gradient.Length(); !surf.Quadratic && !(curvature*leap > 1) {
		return leap
	}
	return pastTheLimit / curvature
}

// including widens the axis to show a value. No logarithmic axis can show 0.
func (a Axis) including(value float64) Axis {
	switch {
	case a.From <= value && value <= a.To, a.Scale == param.Log && value == 0:
	case a.Scale == param.Log:
		a.From, a.To = min(a.From, max(value/2, math.SmallestNonzeroFloat64)), max(a.To, min(value*2, math.MaxFloat64))
	case value == 1:
		a.Scale, a.To = param.Linear, 1
	default:
		a.To = value
	}
	return a
}
