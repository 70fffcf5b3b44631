package check

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"downhill/internal/analysis/inspect"
	"downhill/internal/base/i18n"
	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
)

// Result is the outcome of a check. Say fills in its words.
type Result struct {
	Verdict string `json:"verdict"` // matches or differs
	// Step is the first that differs. It is 0 if the start does.
	Step *int `json:"step,omitempty"`
	Cause
	Message string `json:"message"`
	// Summary is Message without the line to look at, for a page that typesets that.
	Summary string   `json:"summary"`
	Notes   []string `json:"notes,omitempty"`
	// Expected and Got are θ after that step, where they are finite.
	Expected *inspect.Pair `json:"expected,omitempty"`
	Got      *inspect.Pair `json:"got,omitempty"`
	// Line is the equation to look at, and LineTeX the same typeset.
	Line    string `json:"line,omitempty"`
	LineTeX string `json:"lineTeX,omitempty"`
	// Alike lists the other causes that reproduce the path: for one that matches, the mistakes that the scene hides.
	// Offer is the link of a scene that tells them apart.
	Alike []Cause `json:"alike,omitempty"`
	Offer string  `json:"offer,omitempty"`

	// Steps is the path's last step, Points its finite points as step, x, y and in one dimension J,
	// and Path its spelling in a link.
	Steps  int         `json:"steps"`
	Points [][]float64 `json:"points"`
	Path   string      `json:"path"`
	// Plausible says that the numbers look like a path of this scene, as against a table of data.
	Plausible bool `json:"plausible"`

	sentences, notes []i18n.Message
}

func message(id string, args ...any) i18n.Message { return i18n.Message{ID: "check." + id, Args: args} }

func (f *finding) result(printed printout) *Result {
	r := &Result{
		Verdict: "matches", Cause: f.cause.Cause, Alike: f.rivals, Offer: f.offer,
		Steps: f.student.last(), Points: f.student.rows(&f.spec), Path: f.student.spell(f.step), Plausible: f.plausible(printed),
	}
	method := i18n.Message{ID: "method." + f.spec.Method.ID + ".short"}
	if r.notes = f.notes(); !f.differs {
		r.sentences = []i18n.Message{message("matches", "method", method, "step", f.step)}
		return r
	}
	r.Verdict, r.Step, r.Expected, r.Got = "differs", &f.step, pair(f.expected), pair(f.got.Vec)
	r.sentences = []i18n.Message{message("differs", "method", method, "step", f.step), f.explanation()}
	if line, index := f.line(); index >= 0 {
		r.Line, r.LineTeX = line, inspect.Rule(&f.spec.Settings)[index]
		r.sentences = append(r.sentences, message("look", "line", line))
	}
	return r
}

// rows returns the points that can be drawn, from the start, as Result.Points has them.
func (p path) rows(spec *run.Spec) [][]float64 {
	points, student := [][]float64{}, p
	if student[0].step > 0 {
		student = append(path{{Vec: spec.Start}}, student...)
	}
	for _, q := range student {
		row := []float64{float64(q.step), q.X, q.Y}
		if spec.Surface.Ignores != plane.NoAxis {
			row = append(row, spec.Surface.Loss(q.Vec))
		}
		if q.Finite() && plane.Finite(row[len(row)-1]) {
			points = append(points, row)
		}
	}
	return points
}

func pair(v plane.Vec) *inspect.Pair {
	if !v.Finite() {
		return nil
	}
	return new(v.Pair())
}

func (f *finding) plausible(printed printout) bool {
	switch first := f.student[0]; {
	case printed.python || first.step == 0:
		return true
	case f.cause.Cause.Cause != "unknown" || len(f.misses) > 1:
		// Something explains the first point, which says little if it was printed as whole numbers.
		return first.slack.Length() < 0.1 && len(f.misses) > 0
	case first.step > 1: // A column of years rises as steps do.
		return false
	}
	reach := min(3*f.expected.Sub(f.spec.Start).Length(), f.spec.Surface.Box.Span()/10)
	return f.got.Sub(f.spec.Start).Length() <= reach
}

func (f *finding) explanation() i18n.Message {
	switch c := f.cause.Cause; {
	case c.Cause == "parameter":
		p := f.spec.Method.Param(c.Key)
		theirs, _ := f.cause.on(f.spec)
		return message("cause.parameter.says", "key", cmp.Or(p.Symbol, p.Key), "value", p.Spell(&theirs.Settings), "scene", p.Spell(&f.spec.Settings))
	case c.withDefaults:
		return message("with_defaults", "library", library(c.As))
	case c.Cause == "convention":
		return message("cause.convention.says", "library", library(c.As))
	case c.Cause == "unknown" && !f.got.Finite():
		return message("no_value")
	}
	return message("cause." + f.cause.Cause.Cause + ".says")
}

func library(c optim.Convention) i18n.Message { return message("library." + string(c)) }

func (f *finding) notes() (notes []i18n.Message) {
	add := func(wanted bool, id string, args ...any) {
		if wanted {
			notes = append(notes, message("note."+id, args...))
		}
	}
	unknown := f.cause.Cause.Cause == "unknown"
	_, equations := equationsOf(&f.spec.Settings)
	add(!f.differs && f.chaoticFrom > 0, "chaotic", "step", f.chaoticFrom)
	add(!f.differs && f.roughFrom > 0, "rough", "step", f.roughFrom)
	add(!f.differs && f.blewUp, "blew_up", "step", f.step)
	add(f.cut, "cut", "step", f.spec.Steps)
	add(unknown && f.spec.Random(), "random")
	add(unknown && f.spec.Searches(), "search")
	add(unknown && equations == nil, "no_list")
	return notes
}

// line returns the first equation that the cause changes, and its place; −1 if there is none.
func (f *finding) line() (string, int) {
	_, right := equationsOf(&f.spec.Settings)
	if right == nil || f.cause.change == nil {
		return "", -1
	}
	containing := func(pattern string) int { return slices.IndexFunc(right, regexp.MustCompile(pattern).MatchString) }
	theirs, _ := f.cause.on(f.spec)
	index := -1
	switch c := f.cause.Cause; c.Cause {
	case "parameter":
		index = containing(`\b` + c.Key + `\b`)
	case "ascent", "no-projection":
		index = len(right) - 1
	case "sequential":
		index = containing(`grad\(`)
	case "state-reset":
		index = containing(`^(` + strings.Join(f.spec.Rule().State, "|") + `) =`)
	default:
		wrong := strings.Split(theirs.Text(), "\n")
		if theirs.Method.ID != optim.TypedID {
			_, wrong = equationsOf(&theirs.Settings)
		}
		wrong = slices.DeleteFunc(wrong, func(line string) bool { return strings.HasPrefix(line, "start ") })
		for i := min(len(right), len(wrong)) - 1; i >= 0; i-- {
			if right[i] != wrong[i] {
				index = i
			}
		}
	}
	if index < 0 {
		return "", -1
	}
	return right[index], index
}

// name is the cause in a few words.
func (c Cause) name() i18n.Message {
	if c.Value != nil {
		return message("cause.parameter.name", "key", c.Key, "value", param.Format(*c.Value))
	}
	return message("cause."+c.Cause+".name", "library", library(c.As))
}

// joined makes one message of several, in the way that a text such as check.list joins two.
func joined(id string, parts []i18n.Message) i18n.Message {
	all := parts[0]
	for _, part := range parts[1:] {
		all = message(id, "before", all, "after", part)
	}
	return all
}

// Say puts the result in a language.
func (r *Result) Say(language *i18n.Language) {
	r.Message, r.Notes = language.Say(joined("sentences", r.sentences)), nil
	r.Summary = language.Say(joined("sentences", r.sentences[:min(2, len(r.sentences))]))
	for _, note := range r.notes {
		r.Notes = append(r.Notes, language.Say(note))
	}
	var names []i18n.Message
	for _, c := range r.Alike {
		names = append(names, c.name())
	}
	if names != nil {
		r.Notes = append(r.Notes, language.Say(message("alike."+r.Verdict, "causes", joined("list", names))))
	}
}
