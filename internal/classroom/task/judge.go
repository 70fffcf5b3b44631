package task

import (
	"context"
	"math"
	"slices"
	"strings"

	"downhill/internal/base/i18n"
	"downhill/internal/base/pool"
	"downhill/internal/base/problem"
	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
	"downhill/internal/run"
	"downhill/internal/scene"
)

// Parser is a scene.Parser, or a wrapper that makes costly links queue.
type Parser interface {
	ParseWith(link scene.Link, table string) (*scene.Scene, error)
}

// Judge replays answers. It is safe for concurrent use.
type Judge struct {
	Parser  Parser
	Workers *pool.Pool
}

// Verdict is what became of an answer.
type Verdict struct {
	Right   bool
	Message i18n.Message // has no ID if there was no answer
	// Link is the student's scene, with the answer in it if that could be read.
	Link scene.Link
}

// Tolerance is the share by which a Number may be off.
const Tolerance = 0.005

func say(id string, args ...any) i18n.Message { return i18n.Message{ID: id, Args: args} }

// Judge returns the verdict on an answer. An answer that cannot be read is wrong, and the verdict says why.
// An error means that it was not judged.
func (j Judge) Judge(ctx context.Context, t *Task, student, answer string) (Verdict, error) {
	start := t.Start(student)
	v := Verdict{Link: from(t.Opening(), start)}
	var err error
	switch {
	case strings.TrimSpace(answer) == "":
	case len(answer) > MaxAnswerBytes:
		err = invalid("task.too_long", "max", MaxAnswerBytes)
	case t.Kind == Goal:
		err = j.goal(ctx, t, answer, &v)
	case t.Kind == Number:
		err = j.number(ctx, t, start, answer, &v)
	default:
		err = j.rule(ctx, t, start, answer, &v)
	}
	if isRefusal(err) {
		v.Message, err = problem.From(err).Message, nil
	}
	return v, err
}

// finish runs a spec to its end.
func (j Judge) finish(ctx context.Context, spec run.Spec) (*run.Run, error) {
	if spec.Steps*spec.StepCost() > MaxCost {
		return nil, invalid("task.costly")
	}
	r := run.Begin(spec)
	return r, r.Walk(ctx, j.Workers, spec.Steps, nil)
}

func (j Judge) goal(ctx context.Context, t *Task, answer string, v *Verdict) error {
	values, err := t.readValues(answer)
	if err != nil {
		return err
	}
	s, err := j.Parser.ParseWith(withFirstRun(v.Link, withValues(t.Scene.Runs[0].Text, values)), t.table)
	if err != nil {
		return err
	}
	v.Link = s.Link()
	r, err := j.finish(ctx, s.Spec(0))
	if err != nil {
		return err
	}
	reached := t.measure(r)
	args := []any{"quantity", say("task.quantity." + t.Quantity), "value", param.Brief(reached), "step", r.EndStep}
	switch v.Right = reached < t.Below; {
	case v.Right:
		v.Message = say("task.met", args...)
	case r.Status.Failed():
		v.Message = say("task.failed", "step", r.EndStep)
	case t.Below > 0 && reached >= 2*t.Below:
		v.Message = say("task.times_above", append(args, "times", param.Brief(param.Round(reached/t.Below, 2)))...)
	default:
		v.Message = say("task.above", append(args, "gap", param.Brief(reached-t.Below))...)
	}
	return nil
}

// readValues reads "lr:0.3, gamma:0.5".
func (t *Task) readValues(answer string) (values scene.Link, err error) {
	for entry := range strings.SplitSeq(strings.ReplaceAll(param.Narrow(answer), "=", ":"), ",") {
		name, value, isPair := strings.Cut(strings.ToLower(entry), ":")
		key, value := strings.TrimSpace(name), strings.TrimSpace(value)
		allowed := named(t.Change, key)
		if allowed >= 0 {
			key = t.Change[allowed].Key
		}
		switch {
		case key == "" && !isPair:
			continue
		case !isPair || value == "":
			return nil, invalid("error.run_pair", "value", problem.Quote(entry))
		case allowed < 0:
			return nil, invalid("task.fixed_key", "key", problem.Quote(key))
		case values.Get(key) != "":
			return nil, invalid("error.twice", "key", key)
		case strings.Trim(value, " +\t\r\n") == "auto":
			return nil, invalid("task.no_tuner", "key", key)
		}
		values = append(values, scene.Pair{Key: key, Value: value})
	}
	return values, nil
}

// measure returns the task's quantity at a run's last point, or +Inf if the run failed.
func (t *Task) measure(r *run.Run) float64 {
	if r.Status.Failed() {
		return math.Inf(1)
	}
	switch t.Quantity {
	case "x":
		return r.X
	case "y":
		return r.Y
	case "gradient":
		return r.Gradient.Length()
	case "distance":
		distance := math.Inf(1)
		for _, minimum := range minima(r.Spec) {
			distance = min(distance, r.Sub(minimum).Without(r.Surface.Ignores).Length())
		}
		return distance
	}
	return r.Loss
}

func minima(spec run.Spec) []plane.Vec {
	return slices.DeleteFunc(slices.Clone(spec.Surface.Minima), func(p plane.Vec) bool { return !spec.Region.Contains(p) })
}

// expected returns a Number's right answer.
func (j Judge) expected(ctx context.Context, t *Task, start plane.Vec) (float64, error) {
	spec := t.Scene.Spec(0)
	spec.Start, spec.Tolerance = start, 0
	r := run.Begin(spec)
	err := r.Walk(ctx, j.Workers, t.Step, nil)
	return t.measure(r), err
}

func (j Judge) number(ctx context.Context, t *Task, start plane.Vec, answer string, v *Verdict) error {
	// People write "x = −4,05".
	typed := param.Narrow(answer)
	given, ok := param.Number(strings.Replace(strings.TrimSpace(typed[strings.LastIndex(typed, "=")+1:]), ",", ".", 1))
	if !ok {
		return invalid("task.not_number", "value", problem.Quote(answer))
	}
	want, err := j.expected(ctx, t, start)
	if err != nil {
		return err
	}
	if !plane.Finite(want) {
		return invalid("task.no_value", "step", t.Step)
	}
	// How far off is told in bands, since the exact share would give the answer.
	const zero = 1e-12
	within := func(value, share float64) bool { return math.Abs(value-want) <= share*math.Abs(want)+zero }
	switch v.Right = within(given, Tolerance); {
	case v.Right:
		v.Message = say("task.right_number", "value", param.Format(param.Round(want, 6)))
		v.Link = from(t.Scene.Link(), start).Without("play").With("step", param.Format(float64(t.Step)))
	case within(-given, Tolerance):
		v.Message = say("task.wrong_sign")
	case within(given, 0.05):
		v.Message = say("task.close")
	case within(given, 0.5):
		v.Message = say("task.off")
	default:
		v.Message = say("task.far_off")
	}
	return nil
}

// valuesOf returns the keys and values in a run's canonical text.
func valuesOf(text string) (values scene.Link) {
	for _, entry := range strings.Split(text, ",")[1:] {
		key, value, _ := strings.Cut(entry, ":")
		values = append(values, scene.Pair{Key: key, Value: value})
	}
	return values
}

// withValues returns a run's text with some values set.
func withValues(text string, values scene.Link) string {
	spelled, _, _ := strings.Cut(text, ",")
	for _, pair := range valuesOf(text).Overridden(values) {
		spelled += "," + pair.Key + ":" + pair.Value
	}
	return spelled
}

func withFirstRun(link scene.Link, text string) scene.Link {
	link = slices.Clone(link)
	link[slices.IndexFunc(link, func(pair scene.Pair) bool { return pair.Key == "run" })].Value = text
	return link
}
