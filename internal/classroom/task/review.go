package task

import (
	"context"
	"math"
	"strconv"
	"strings"

	"downhill/internal/base/i18n"
	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
	"downhill/internal/maths/random"
	"downhill/internal/run"
	"downhill/internal/scene"
)

// Finding is something that a task's author should know.
type Finding struct {
	Warning bool
	Message i18n.Message
}

const (
	// reviewedStudents is how many varied starts a review tries.
	reviewedStudents = 12
	// A search for values that meet a goal has this many trials, if the review's work allows them.
	searchTrials = 1500
	reviewCost   = 10 * MaxCost
)

// Review tries a task as its students would.
func (j Judge) Review(ctx context.Context, t *Task) ([]Finding, error) {
	starts := []plane.Vec{t.Scene.Start}
	for i := 0; t.Varies && i < reviewedStudents; i++ {
		starts = append(starts, t.Start("student "+strconv.Itoa(i)))
	}
	switch t.Kind {
	case Goal:
		return j.reviewGoal(ctx, t, starts)
	case Number:
		return j.reviewNumber(ctx, t, starts)
	}
	return j.reviewRule(ctx, t)
}

func warning(id string, args ...any) Finding { return Finding{true, say(id, args...)} }
func remark(id string, args ...any) Finding  { return Finding{false, say(id, args...)} }

func (j Judge) reviewRule(ctx context.Context, t *Task) ([]Finding, error) {
	alone, err := j.Parser.ParseWith(t.Scene.Link().With("run", t.target()), t.table)
	if err != nil {
		return nil, err
	}
	own, err := j.Judge(ctx, t, "", alone.Runs[0].Settings.Text())
	if err != nil || !own.Right {
		return []Finding{warning("review.unwritable", "cause", own.Message)}, err
	}
	findings := []Finding{remark("review.writable")}
	// With γ = 0, say, plain descent passes for Momentum.
	for _, easy := range []string{t.Starter(), "theta -= lr*g"} {
		v, err := j.Judge(ctx, t, "", easy)
		if err != nil || v.Right && (t.Method.ID != "gd" || easy == t.Starter()) {
			return append(findings, warning("review.trivial_rule", "rule", easy)), err
		}
	}
	return findings, nil
}

func (j Judge) reviewNumber(ctx context.Context, t *Task, starts []plane.Vec) (findings []Finding, err error) {
	var first float64
	same, fragile := 0, false
	for i, start := range starts {
		value, err := j.expected(ctx, t, start)
		if err != nil || !plane.Finite(value) {
			return []Finding{warning("task.no_value", "step", t.Step)}, err
		}
		twin, err := j.expected(ctx, t, nudged(start))
		if err != nil {
			return nil, err
		}
		fragile = fragile || math.Abs(value) < 1e-9 || !(math.Abs(twin-value) <= Tolerance/10*math.Abs(value))
		if i == 0 {
			first = value
		} else if math.Abs(value-first) <= Tolerance*math.Abs(value) {
			same++
		}
	}
	findings = append(findings, remark("review.answer", "value", param.Format(param.Round(first, 6))))
	if fragile {
		findings = append(findings, warning("review.rounding"))
	}
	if spec := t.Scene.Spec(0); spec.Random() {
		findings = append(findings, warning("review.random"))
	}
	return append(findings, copying(same, len(starts)-1)...), nil
}

// copying warns if one answer serves for most of the varied starts.
func copying(same, of int) []Finding {
	if 2*same > of {
		return []Finding{warning("review.copyable", "count", same, "starts", of)}
	}
	return nil
}

func (j Judge) reviewGoal(ctx context.Context, t *Task, starts []plane.Vec) (findings []Finding, err error) {
	s := search{Judge: j, task: t, ctx: ctx, trials: max(1, min(searchTrials, reviewCost/len(starts)/t.Cost()))}
	var first scene.Link
	var solved, already, same int
	var fragile bool
	for i, start := range starts {
		if s.try(start, nil) < t.Below {
			already++
		}
		values, reached := first, math.Inf(1)
		if first != nil {
			reached = s.try(start, first)
		}
		if reached < t.Below {
			same++
		} else {
			values, reached = s.solve(start)
		}
		if i == 0 && !(reached < t.Below) {
			return []Finding{warning("review.unmet", "trials", s.trials, "value", param.Brief(reached))}, s.err
		}
		if i == 0 {
			first = values
		}
		if reached < t.Below {
			solved++
			// The verdict hangs on rounding if a few roundings move the result by much of its margin.
			fragile = fragile || !(math.Abs(s.try(nudged(start), values)-reached) <= (t.Below-reached)/10)
		}
	}
	findings = append(findings, remark("review.solved", "values", strings.ReplaceAll(withValues("", first)[1:], ",", ", ")))
	if varied := len(starts) - 1; solved < len(starts) {
		findings = append(findings, warning("review.unmet_varied", "count", len(starts)-solved, "starts", varied))
	} else if varied > 0 {
		findings = append(findings, remark("review.solved_varied", "starts", varied))
	}
	if already == len(starts) {
		findings = append(findings, warning("review.already"))
	} else if already > 0 {
		findings = append(findings, warning("review.already_some", "count", already, "starts", len(starts)))
	}
	// Below this only rounding tells a result from 0.
	floor := map[string]float64{"loss": 1e-28, "distance": 1e-14, "gradient": 1e-14}[t.Quantity]
	if fragile || t.Below > 0 && t.Below < floor {
		findings = append(findings, warning("review.rounding"))
	}
	return append(findings, copying(same, len(starts)-1)...), s.err
}

// search looks for values that meet a goal. It keeps the first error, after which every trial fails.
type search struct {
	Judge
	task   *Task
	ctx    context.Context
	trials int
	err    error
}

// try returns what the run reaches with some values, or +Inf if it fails or they are refused.
func (s *search) try(start plane.Vec, values scene.Link) float64 {
	if s.err != nil {
		return math.Inf(1)
	}
	t := s.task
	shown, err := s.Parser.ParseWith(from(t.Scene.Link(), start).With("run", withValues(t.Scene.Runs[0].Text, values)), t.table)
	if err == nil {
		var r *run.Run
		if r, err = s.finish(s.ctx, shown.Spec(0)); err == nil {
			return t.measure(r)
		}
	}
	if !isRefusal(err) {
		s.err = err
	}
	return math.Inf(1)
}

// solve spends a third of its trials all over the sliders, and the rest ever closer to the best so far.
func (s *search) solve(start plane.Vec) (best scene.Link, reached float64) {
	draws, settings := random.Source(1), s.task.Change
	centre, shares := make([]float64, len(settings)), make([]float64, len(settings))
	reached = math.Inf(1)
	for trial := 0; trial < s.trials && !(reached < s.task.Below); trial++ {
		progress := 1.5*float64(trial)/float64(s.trials) - 0.5
		var values scene.Link
		for i, setting := range settings {
			if shares[i] = draws.Uniform(); progress > 0 {
				shares[i] = min(max(centre[i]+(shares[i]-0.5)*0.3*math.Pow(0.01, progress), 0), 1)
			}
			values = append(values, scene.Pair{Key: setting.Key, Value: setting.at(shares[i])})
		}
		if value := s.try(start, values); value < reached {
			best, reached = values, value
			copy(centre, shares)
		}
	}
	return best, reached
}

// at spells the value at a share of the setting's slider.
func (s Setting) at(share float64) string {
	if words := s.Choices(); words != nil {
		return words[min(int(share*float64(len(words))), len(words)-1)]
	}
	low, high := s.Slider.From, s.Slider.To
	if s.Slider == (param.Slider{}) {
		low, high = s.Min, s.Max
	}
	value := param.Round(low+share*(high-low), 3)
	switch s.Slider.Scale {
	case param.Log:
		value = param.Round(low*math.Pow(high/low, share), 3)
	case param.NearOne:
		value = param.Round(1-param.Round((1-low)*math.Pow((1-high)/(1-low), share), 3), 10)
	}
	if s.Whole {
		value = math.Round(value)
	}
	return param.Format(value)
}
