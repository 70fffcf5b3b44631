package task

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"downhill/internal/base/problem"
	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/scene"
)

// A typed rule is held against its method from a few starts, so that one that only suits the scene's start fails.
const (
	comparedStarts = 4
	comparedSteps  = 200
	// samePath is how far apart two paths may be, as a share of the way from the start.
	samePath = 1e-6
)

// sharedKeys are the keys of the scene's run that the method and the typed rule both get, besides their parameters.
var sharedKeys = []string{"batch", "sampling", "noise", "schedule", "every", "factor", "over", "warmup"}

// target returns the text of the run that a typed rule has to match: the method, with the first run's values.
func (t *Task) target() string {
	first := &t.Scene.Runs[0]
	if first.Method == t.Method {
		return first.Text
	}
	return withValues(t.Method.ID, slices.DeleteFunc(valuesOf(first.Text), func(pair scene.Pair) bool {
		return t.Method.Param(pair.Key) == nil && !slices.Contains(sharedKeys, pair.Key)
	}))
}

// Starter returns the rule that a student begins with: the first run's, if that is a typed one.
func (t *Task) Starter() string {
	if number := t.Scene.Runs[0].RuleNumber; number > 0 && t.Kind == Write {
		rules := slices.DeleteFunc(t.Scene.Link(), func(pair scene.Pair) bool { return pair.Key != scene.RuleKey })
		return rules[number-1].Value
	}
	return ""
}

// race returns the scene of the method and a typed rule, side by side.
func (j Judge) race(t *Task, link scene.Link, rule string) (*scene.Scene, error) {
	typed, err := optim.Typed(rule, nil)
	if err != nil {
		return nil, err
	}
	link = link.Without(scene.RuleKey, scene.DraftKey).With("run", t.target())
	alone, err := j.Parser.ParseWith(link, t.table)
	if err != nil {
		return nil, err
	}
	method := &alone.Runs[0]
	values := slices.DeleteFunc(valuesOf(method.Text), func(pair scene.Pair) bool { return !slices.Contains(sharedKeys, pair.Key) })
	// The method's values come last, and so prevail. A rule may spell their names in its own way.
	offered := valuesOf(t.Scene.Runs[0].Text)
	for _, p := range t.Method.Params() {
		offered = append(offered, scene.Pair{Key: p.Key, Value: p.Spell(&method.Settings)})
	}
	for _, pair := range offered {
		if key := typed.Key(pair.Key); typed.Param(key) != nil {
			values = values.With(key, pair.Value)
		}
	}
	settings, _ := typed.Settings(optim.Textbook)
	for _, name := range settings.Rule().Parameters {
		if _, hasDefault := settings.Rule().Defaults[name]; !hasDefault && values.Get(strings.ToLower(name)) == "" {
			return nil, invalid("task.unknown_name", "name", problem.Quote(name), "names", strings.Join(t.Given(), ", "))
		}
	}
	link = append(link.With(scene.RuleKey, rule), scene.Pair{Key: "run", Value: withValues(optim.TypedID, values)})
	return j.Parser.ParseWith(link, t.table)
}

// Given returns the names of the parameters that a typed rule gets.
func (t *Task) Given() (names []string) {
	for _, pair := range valuesOf(t.target()) {
		if p := t.Method.Param(pair.Key); p != nil && p.Choices == nil && !p.IsSwitch() {
			names = append(names, pair.Key)
		}
	}
	return names
}

func (j Judge) rule(ctx context.Context, t *Task, start plane.Vec, answer string, v *Verdict) error {
	s, err := j.race(t, v.Link, answer)
	if err != nil {
		return err
	}
	v.Link = s.Link()
	for i := range comparedStarts {
		begin, message := start, "task.differs"
		if i > 0 {
			begin, message = t.startNear(start, strconv.Itoa(i)), "task.differs_elsewhere"
		}
		step, gap, err := j.compare(ctx, s.Spec(0), s.Spec(1), begin)
		if err != nil || step > 0 {
			v.Message = say(message, "step", step, "gap", param.Brief(gap), "start", t.Scene.Surface.SpellPoint(begin, param.Brief))
			if !plane.Finite(gap) {
				v.Message = say("task.failed", "step", step)
			}
			return err
		}
	}
	v.Right, v.Message = true, say("task.same_path", "starts", comparedStarts)
	return nil
}

// compare returns the first step at which a rule leaves a method's path, or 0, and by how far.
// It stops where the method's own path starts to depend on rounding, since an equal rule may round otherwise.
func (j Judge) compare(ctx context.Context, method, rule run.Spec, start plane.Vec) (step int, gap float64, err error) {
	steps := min(method.Steps, comparedSteps)
	if comparedStarts*steps*rule.StepCost() > MaxCost {
		return 0, 0, invalid("task.costly")
	}
	var paths [3][]run.Point
	for i, spec := range []run.Spec{method, rule, method} {
		if spec.Start, spec.Tolerance = start, 0; i == 2 {
			spec.Start = nudged(start)
		}
		trace := run.NewTrace(spec, make([]run.Point, 0, steps+1))
		if err := trace.AdvanceIn(ctx, j.Workers, steps); err != nil {
			return 0, 0, err
		}
		paths[i] = trace.Points
	}
	want, got, twin := paths[0], paths[1], paths[2]
	allowed := 1e-12 * start.Length()
	for step := 1; step < min(len(want), len(twin)); step++ {
		allowed = max(allowed, samePath*want[step].Sub(start).Length())
		if step > 1 && want[step].Sub(twin[step].Vec).Length() > allowed/1e5+1e-13*start.Length() {
			break
		}
		if step >= len(got) {
			return step, math.Inf(1), nil
		}
		if gap := want[step].Sub(got[step].Vec).Length(); gap > allowed {
			return step, gap, nil
		}
	}
	return 0, 0, nil
}
