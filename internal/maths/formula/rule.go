package formula

import (
	"slices"
	"strings"
	"unicode/utf8"

	"downhill/internal/base/i18n"
	"downhill/internal/base/problem"
)

// The names that every rule is given, and Delta, which it may assign in place of Theta.
const (
	Theta     = "theta"
	Gradient  = "g"
	Curvature = "h" // the Hessian's diagonal
	Time      = "t"
	Rate      = "lr"
	Delta     = "delta"
)

var given = []string{Theta, Gradient, Curvature, Time, Rate}

// The limits of a rule, besides MaxLength and MaxDepth.
const (
	MaxParameters = 12
	MaxOperations = 200
	MaxGradients  = 4
)

// Rule is an update rule: assignments that run in order, on all coordinates at once. It is safe for concurrent use.
//
// The stages are: source (lines of code or TeX to statements), simplify (to a step in the given names) and compile.
type Rule struct {
	// Parameters are the names that are never assigned, and State those that are read before they are.
	Parameters, State []string
	// Defaults holds the values that the text gives to parameters, as a function's head may.
	Defaults map[string]float64
	// Warnings point at what may be slips.
	Warnings []*problem.Error

	text          string
	starts, steps statements
	layout
}

// ParseRule reads a rule. An error is a *problem.Error that points at a character, and names its line.
func ParseRule(text string) (*Rule, error) {
	r := &Rule{text: text}
	refusal := checkLength(text)
	if refusal == nil {
		refusal = r.read()
	}
	if refusal != nil {
		return nil, r.locate(refusal)
	}
	return r, nil
}

// place returns the line of a position, and its character in that line.
func (r *Rule) place(position int) (line, character int) {
	typed := []rune(r.text)
	lines := strings.Split(string(typed[:min(len(typed), max(0, position-1))]), "\n")
	return len(lines), utf8.RuneCountInString(lines[len(lines)-1]) + 1
}

func (r *Rule) locate(refusal *problem.Error) *problem.Error {
	for pair := range slices.Chunk(refusal.Message.Args, 2) {
		// An open bracket's position is the last value of its message.
		if wanted, ok := pair[1].(i18n.Message); ok && wanted.ID == "formula.wanted.closer" {
			line, character := r.place(wanted.Args[len(wanted.Args)-1].(int))
			pair[1] = i18n.Message{ID: "formula.rule.closer", Args: append(wanted.Args, "line", line, "character", character)}
		}
	}
	line, character := r.place(refusal.Position)
	located := problem.New(refusal.Kind, "rule", "formula.rule.at", "line", line, "character", character, "fault", refusal.Message)
	located.Position = refusal.Position
	return located
}

// Refuse returns an error about the first place where the rule has one of its parameters.
func (r *Rule) Refuse(parameter, message string) error {
	t := slices.Concat(r.starts, r.steps).first(parameter)
	return r.locate(refuse(t.position, "rule."+message, "name", problem.Quote(t.text)))
}

func (r *Rule) read() *problem.Error {
	src, refusal := readSource(r.text)
	if refusal == nil {
		refusal = src.simplify()
	}
	if refusal != nil {
		return refusal
	}
	for _, a := range src.statements {
		if a.start {
			r.starts = append(r.starts, a)
		} else {
			r.steps = append(r.steps, a)
		}
	}
	r.Defaults = src.defaults
	for _, pass := range []func() *problem.Error{r.steps.checkTimes, r.sortNames, r.checkSlips, r.compile} {
		if refusal := pass(); refusal != nil {
			return refusal
		}
	}
	return nil
}

func variable(name string) *node { return &node{op: opVariable, name: name} }

// implied returns a statement that a rule leaves unsaid.
func implied(name string, value *node) assignment {
	a := assignment{target: token{leaf: variable(name)}, value: value}
	value.walk(func(n *node) {
		if n.op == opVariable {
			a.reads = append(a.reads, token{leaf: n})
		}
	})
	return a
}

// Reads reports whether a step uses the value that it is given under a name.
func (r *Rule) Reads(name string) bool { return r.steps.readsFirst(name) }

// sortNames finds the parameters and the state, and says where g comes from if the rule does not.
func (r *Rule) sortNames() *problem.Error {
	all := slices.Concat(r.starts, r.steps)
	for i, a := range all {
		for _, t := range a.reads {
			switch name := t.leaf.name; {
			case a.start && name != Theta && (slices.Contains(given, name) || all.assigns(name)):
				return refuse(t.position, "rule.start_reads", "name", problem.Quote(t.text))
			case !a.start && all[len(r.starts):i].assigns(name), slices.Contains(given, name):
			case slices.Contains(r.State, name), slices.Contains(r.Parameters, name):
			case all.assigns(name):
				r.State = append(r.State, name)
			case len(r.Parameters) == MaxParameters:
				return refuse(t.position, "rule.parameters", "limit", MaxParameters)
			default:
				r.Parameters = append(r.Parameters, name)
			}
		}
	}
	for _, name := range r.State {
		if value := r.Defaults[name]; value != 0 && !r.starts.assigns(name) {
			r.starts = append(r.starts, implied(name, number(value)))
		}
	}
	if r.Reads(Gradient) {
		r.steps = slices.Insert(r.steps, 0, implied(Gradient, &node{op: opGradient, a: variable(Theta)}))
	}
	return nil
}

// Share reports how a parameter is used as γ and β are: as the share of its old value that state keeps, and taken from 1.
func (r *Rule) Share(parameter string) (kept, fromOne bool) {
	scales := func(a, b *node) bool { return a.name == parameter && slices.Contains(r.State, b.name) }
	for _, a := range r.steps {
		moves := a.name() == Theta || a.name() == Delta && !slices.Contains(r.State, Delta)
		a.value.walk(func(n *node) {
			kept = kept || n.op == opMul && !moves && (scales(n.a, n.b) || scales(n.b, n.a))
			fromOne = fromOne || n.op == opSub && n.a.is(1) && n.b.name == parameter
		})
	}
	return kept, fromOne
}
