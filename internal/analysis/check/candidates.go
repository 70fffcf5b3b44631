package check

import (
	"slices"
	"strings"
	"sync"

	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/surface"
)

// Cause is what a student's code does in place of the method.
type Cause struct {
	Cause string `json:"cause,omitempty"`
	// As is the library of a convention. Key and Value are those of a parameter.
	As    optim.Convention `json:"as,omitempty"`
	Key   string           `json:"key,omitempty"`
	Value *float64         `json:"value,omitempty"`

	withDefaults bool // a convention brings the library's default values too
}

// candidate is a cause with what it does to a run. Its change reports false if it does not apply.
type candidate struct {
	Cause
	change func(spec *run.Spec) bool
}

func (c candidate) on(spec run.Spec) (run.Spec, bool) {
	ok := c.change(&spec)
	return spec, ok
}

var faultless = candidate{change: func(*run.Spec) bool { return true }}

// conventions returns the libraries' forms of the method, with the scene's values or with their own defaults.
func conventions(withDefaults bool) (all []candidate) {
	for _, convention := range optim.Conventions {
		all = append(all, candidate{Cause{Cause: "convention", As: convention, withDefaults: withDefaults}, func(spec *run.Spec) bool {
			library, ok := spec.Method.Settings(convention)
			if !ok || convention == spec.Convention || spec.Searches() {
				return false
			}
			before := spec.Settings
			if spec.Differences = library.Differences; !withDefaults {
				return spec.Differences != before.Differences
			}
			formOnly := spec.Settings
			for _, d := range slices.Concat(spec.Method.Libraries[before.Convention].Defaults, spec.Method.Libraries[convention].Defaults) {
				d.Param.Set(&spec.Settings, d.Param.Get(&library))
			}
			return spec.Settings != formOnly
		}})
	}
	return all
}

// slips are the mistakes: those in the equations, and those in the loop around them.
var slips = func() (all []candidate) {
	for _, m := range mistakes {
		all = append(all, candidate{Cause{Cause: m.cause}, m.plant})
	}
	return append(all,
		candidate{Cause{Cause: "ascent"}, func(spec *run.Spec) bool {
			spec.Rate = -spec.Rate
			return spec.Unit() != optim.NoRate && !spec.Searches()
		}},
		candidate{Cause{Cause: "no-schedule"}, func(spec *run.Spec) bool {
			varies := spec.Schedule.Varies()
			spec.Schedule = optim.Steady
			return varies
		}},
		candidate{Cause{Cause: "no-projection"}, func(spec *run.Spec) bool {
			within := spec.Region
			spec.Start, spec.Region = within.Project(spec.Start), nil
			return within != nil && !spec.Method.NeedsRegion
		}},
		candidate{Cause{Cause: "exact-gradient"}, func(spec *run.Spec) bool {
			random := spec.Random()
			spec.Batch, spec.Noise = 0, 0
			return random
		}},
	)
}()

// method returns a built-in method with the mistake in it, or nil if it does not apply.
func (m *mistake) method(right *optim.Settings) *optim.Method {
	type key struct {
		*mistake
		equations string
	}
	if right.Method.ID == optim.TypedID || right.Text() == "" {
		return nil
	}
	if known, ok := mistaken.Load(key{m, right.Text()}); ok {
		return known.(*optim.Method)
	}
	starts, step := equationsOf(right)
	equations := strings.Join(step, "\n")
	var method *optim.Method
	if changed := m.edit(equations, right); changed != equations {
		var err error
		if method, err = optim.Typed(strings.Join(append(starts, changed), "\n"), nil); err != nil {
			panic(err) // A test plants every mistake in every method.
		}
	}
	mistaken.Store(key{m, right.Text()}, method)
	return method
}

// mistaken remembers what mistake.method returns. Built-in methods have a few dozen texts.
var mistaken sync.Map

// plant makes the mistake in a run.
func (m *mistake) plant(spec *run.Spec) bool {
	right := spec.Settings
	method := m.method(&right)
	needsPlane := m.cause == "sequential" || m.cause == "swapped-gradient" || m.cause == "summed"
	if method == nil || needsPlane && spec.Surface.Ignores != plane.NoAxis {
		return false
	}
	spec.Settings, _ = method.Settings(optim.Textbook)
	spec.Rate = right.Rate
	for _, d := range spec.Method.Defaults {
		d.Param.Set(&spec.Settings, right.Method.Param(d.Param.Key).Get(&right))
	}
	if m.cause == "sequential" {
		marked := *spec.Surface
		marked.Function = markingX{marked.Function}
		spec.Surface = &marked
	}
	return true
}

// markingX is a loss whose Hessian's diagonal is (1, 0), which lets a rule tell x from y.
type markingX struct{ surface.Function }

func (markingX) Hessian(plane.Vec) plane.Hessian { return plane.Hessian{XX: 1} }

// withValue returns the candidate that a parameter has another value, whatever the scene says.
func withValue(p *optim.Param, value float64) candidate {
	return candidate{Cause{Cause: "parameter", Key: p.Key, Value: &value}, func(spec *run.Spec) bool {
		p.Set(&spec.Settings, value)
		return p.Allows(value)
	}}
}
