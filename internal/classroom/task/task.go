// Package task reads the tasks in lessons, and judges an answer by replaying it.
//
// A task is about its scene's first run, and is one of three kinds:
//
//	goal: loss < 1e-6      answer: x at 2      write: momentum
//	change: lr, gamma
//
// Any can also have "points: 2" and "vary: start".
package task

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"downhill/internal/base/problem"
	"downhill/internal/maths/param"
	"downhill/internal/optim"
	"downhill/internal/scene"
)

// Kind says what a student gives. It is the word that begins the task's main line.
type Kind string

// The kinds of task.
const (
	Goal   Kind = "goal"   // values for some keys of the run
	Number Kind = "answer" // a number worked out by hand
	Write  Kind = "write"  // a typed rule
)

const (
	// MaxCost limits one replay, in the units of run.Spec.StepCost: about a fifth of a second.
	MaxCost = 20_000_000
	// MaxAnswerBytes limits an answer, and the text of a task.
	MaxAnswerBytes = 4096
)

// Task is a checked task.
type Task struct {
	Text   string // as written
	Kind   Kind
	Points float64
	Varies bool // each student has a start of their own

	Quantity string        // of a Goal or a Number
	Below    float64       // of a Goal
	Change   []Setting     // of a Goal
	Step     int           // of a Number
	Method   *optim.Method // to Write

	Scene *scene.Scene
	table string // the text of the scene's own table, which the parser may have forgotten by the next replay
}

// Setting is a value of the run that a student may change. It is one of a method's parameters, or an option.
type Setting struct {
	*param.Param
	OfMethod *optim.Param
	Option   *scene.Option
}

// Choices returns the words that the setting takes, or nil if it is a number.
func (s Setting) Choices() []string {
	if s.OfMethod == nil {
		return nil
	}
	return s.OfMethod.Choices
}

// LineError is a fault in a task's text.
type LineError struct {
	Line int // from 1; 0 for the task as a whole
	Err  error
}

func (e *LineError) Error() string { return e.Err.Error() }
func (e *LineError) Unwrap() error { return e.Err }

func invalid(messageID string, args ...any) error {
	return problem.New(problem.Invalid, "task", messageID, args...)
}

var (
	pointsParam = &param.Param{Key: "points", AboveMin: true, Max: 1000}
	goalForm    = regexp.MustCompile(`^(loss|distance|gradient)\s*<\s*(\S+)$`)
	numberForm  = regexp.MustCompile(`^(x|y|loss)\s+at\s+(?:step\s+)?(\S+)$`)
)

// Parse reads a task about a scene, whose own table, if it has one, is given as text. Any error is a *LineError.
func Parse(text string, about *scene.Scene, table string) (*Task, error) {
	if len(text) > MaxAnswerBytes {
		return nil, &LineError{0, invalid("task.too_long", "max", MaxAnswerBytes)}
	}
	if about.Network != nil {
		return nil, &LineError{0, invalid("task.network")}
	}
	t := &Task{Text: text, Points: 1, Scene: about, table: table}
	seen := map[string]bool{}
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(strings.ToLower(param.Narrow(line)), "#")
		if strings.TrimSpace(line) == "" {
			continue
		}
		key, value, _ := strings.Cut(line, ":")
		if key = strings.TrimSpace(key); seen[key] {
			return nil, &LineError{i + 1, invalid("error.twice", "key", key)}
		}
		seen[key] = true
		if err := t.set(key, strings.TrimSpace(value)); err != nil {
			return nil, &LineError{i + 1, err}
		}
	}
	switch {
	case t.Kind == "":
		return nil, &LineError{0, invalid("task.one_kind")}
	case (t.Kind == Goal) != (t.Change != nil):
		return nil, &LineError{0, invalid("task.goal_and_change")}
	case t.Cost() > MaxCost:
		return nil, &LineError{0, invalid("task.costly")}
	}
	return t, nil
}

func (t *Task) set(key, value string) (err error) {
	read, isKind := map[Kind]func(string) error{Goal: t.setGoal, Number: t.setNumber, Write: t.setMethod}[Kind(key)]
	switch {
	case isKind && t.Kind != "":
		return invalid("task.one_kind")
	case isKind:
		t.Kind = Kind(key)
		return read(value)
	case key == "change":
		return t.setChange(value)
	case key == "points":
		t.Points, err = pointsParam.Parse("task", value)
		return err
	case key == "vary" && value == "start":
		t.Varies = true
		return nil
	case key == "vary":
		return invalid("error.choice", "key", key, "value", problem.Quote(value), "choices", "start")
	}
	return invalid("task.unknown_line", "key", problem.Quote(key))
}

func (t *Task) setGoal(value string) (err error) {
	parts := goalForm.FindStringSubmatch(value)
	if parts == nil {
		return invalid("task.goal_form")
	}
	if t.Quantity = parts[1]; t.Quantity == "distance" && len(minima(t.Scene.Spec(0))) == 0 {
		return invalid("task.no_minimum")
	}
	t.Below, err = (&param.Param{Key: "goal", Min: -param.Unbounded, Max: param.Unbounded}).Parse("task", parts[2])
	return err
}

func (t *Task) setNumber(value string) error {
	parts := numberForm.FindStringSubmatch(value)
	if parts == nil {
		return invalid("task.answer_form")
	}
	step, err := (&param.Param{Key: "step", Max: float64(t.Scene.Steps), Whole: true}).Parse("task", parts[2])
	t.Quantity, t.Step = parts[1], int(step)
	return err
}

func (t *Task) setMethod(id string) error {
	if t.Method = optim.Find(id); t.Method == nil || t.Method.Equations == nil {
		var ids []string
		for _, method := range optim.Methods {
			if method.Equations != nil {
				ids = append(ids, method.ID)
			}
		}
		return invalid("error.choice", "key", "write", "value", problem.Quote(id), "choices", strings.Join(ids, ", "))
	}
	if t.Scene.Runs[0].Searches() {
		return invalid("task.searches")
	}
	return nil
}

func (t *Task) setChange(list string) error {
	var offered []Setting
	var keys []string
	for _, p := range t.Scene.Runs[0].Params() {
		offered = append(offered, Setting{Param: &p.Param, OfMethod: p})
	}
	for _, option := range t.options() {
		offered = append(offered, Setting{Param: &option.Param, Option: option})
	}
	for _, setting := range offered {
		keys = append(keys, setting.Key)
	}
	for _, name := range strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(", \t、", r) }) {
		i := named(offered, name)
		if i < 0 {
			return invalid("error.choice", "key", "change", "value", problem.Quote(name), "choices", strings.Join(keys, ", "))
		}
		if named(t.Change, name) < 0 {
			t.Change = append(t.Change, offered[i])
		}
	}
	return nil
}

// options returns those that would have an effect on the run.
func (t *Task) options() []*scene.Option {
	first := t.Scene.Spec(0)
	options := []*scene.Option{scene.Noise, scene.Warmup}
	if first.Surface.Fit != nil {
		options = append(options, scene.Batch)
	}
	if first.Schedule.Shape.UsesEvery() {
		options = append(options, scene.Every)
	}
	if first.Schedule.Shape.UsesFactor() {
		options = append(options, scene.Factor)
	}
	if first.Schedule.Shape == optim.Cosine {
		options = append(options, scene.Over)
	}
	return options
}

// named returns the place of the setting that a key or a letter such as η names, or −1.
func named(settings []Setting, name string) int {
	name = norm.NFKC.String(strings.TrimSpace(name))
	return slices.IndexFunc(settings, func(s Setting) bool {
		return name == s.Key || name != "" && name == norm.NFKC.String(s.Symbol)
	})
}

// Cost estimates the work of judging one answer.
func (t *Task) Cost() int {
	spec := t.Scene.Spec(0)
	switch t.Kind {
	case Number:
		return t.Step * spec.StepCost()
	case Write:
		return 3 * comparedStarts * min(spec.Steps, comparedSteps) * spec.StepCost()
	}
	return spec.Steps * spec.StepCost()
}

// Question spells what is asked. It leaves out the points and the goal's number, which a teacher may adjust afterwards.
func (t *Task) Question() string {
	question := fmt.Sprintln(t.Kind, t.Quantity, t.Step, t.Varies, t.Scene.Link().Only(scene.OnSurface, scene.OnPaths))
	if t.Varies {
		question += " " + t.Scene.Link().Get("box") // It sets how far the starts vary.
	}
	for _, setting := range t.Change {
		question += " " + setting.Key
	}
	if t.Method != nil {
		question += " " + t.Method.ID
	}
	return question
}

// Opening returns the scene that the task's page opens with. The runs would give a Number away, so they are hidden.
func (t *Task) Opening() scene.Link {
	link := t.Scene.Link().Without("tab", "open", "focus", "stage")
	for i, pair := range link {
		if pair.Key == "run" && t.Kind == Number {
			link[i].Value = withValues(pair.Value, scene.Link{{Key: "hide", Value: "1"}})
		}
	}
	return link
}

// isRefusal tells what is wrong with an answer from what stops the server judging it.
func isRefusal(err error) bool {
	refusal, ok := errors.AsType[*problem.Error](err)
	return ok && (refusal.Kind == problem.Invalid || refusal.Kind == problem.TooBig)
}
