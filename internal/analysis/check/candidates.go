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

// mistaken holds the method for each changed text. The texts come from built-in methods, so they are few.
var mistaken sync.Map

// plant makes the mistake in a run.
func (m mistake) plant(spec *run.Spec) bool {
	right := spec.Settings
	starts, step := equationsOf(&right)
	if step == nil {
		return false
	}
	equations := strings.Join(step, "\n")
	changed := m.edit(equations, &right)
	needsPlane := m.cause == "sequential" || m.cause == "swapped-gradient" || m.cause == "summed"
	if changed == equations || needsPlane && spec.Surface.Ignores != plane.NoAxis {
		return false
	}
	text := strings.Join(append(starts, changed), "\n")
	cached, ok := mistaken.Load(text)
	if !ok {
		method, err := optim.Typed(text, nil)
		if err != nil {
			panic(err) // A test plants every mistake in every method.
		}
		cached, _ = mistaken.LoadOrStore(text, method)
	}
	spec.Settings, _ = cached.(*optim.Method).Settings(optim.Textbook)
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
