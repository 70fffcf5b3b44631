package formula

import (
	"slices"
	"strings"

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
type Rule struct {
	// Parameters are the names that are never assigned, and State those that are read before they are.
	Parameters, State []string
	// Warnings point at names that may be slips.
	Warnings []*problem.Error

	text          string
	starts, steps []assignment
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

func (r *Rule) locate(refusal *problem.Error) error {
	typed := []rune(r.text)
	lines := strings.Split(string(typed[:min(len(typed), refusal.Position-1)]), "\n")
	located := problem.New(refusal.Kind, "rule", "formula.rule.at",
		"line", len(lines), "character", len([]rune(lines[len(lines)-1]))+1, "fault", refusal.Message)
	located.Position = refusal.Position
	return located
}

// Refuse returns an error about the first place where the rule reads a name.
func (r *Rule) Refuse(name, message string) error {
	for _, a := range slices.Concat(r.starts, r.steps) {
		if i := slices.IndexFunc(a.reads, func(t token) bool { return t.leaf.name == name }); i >= 0 {
			return r.locate(refuse(a.reads[i].position, "rule."+message, "name", problem.Quote(a.reads[i].text)))
		}
	}
	return nil
}

func (r *Rule) read() *problem.Error {
	s := newRuleScanner(r.text)
	all := s.assignments()
	if s.refusal != nil {
		return s.refusal
	}
	for _, a := range all {
		switch name := a.name(); {
		case name == Time, a.start && slices.Contains(given, name):
			return refuse(a.target.position, "rule.given", "name", problem.Quote(a.target.text))
		case a.start:
			r.starts = append(r.starts, a)
		default:
			r.steps = append(r.steps, a)
		}
	}
	if !assigns(r.steps, Theta) && !assigns(r.steps, Delta) {
		return refuse(s.position(), "rule.no_update")
	}
	if !assigns(r.steps, Theta) || assigns(r.steps, Delta) && !r.Reads(Delta) {
		r.steps = append(r.steps, implied(Theta, binary(opSub, variable(Theta), variable(Delta))))
	}
	if refusal := r.sortNames(); refusal != nil {
		return refusal
	}
	if refusal := checkTimes(r.steps); refusal != nil {
		return refusal
	}
	return r.compile()
}

func variable(name string) *node { return &node{op: opVariable, name: name} }

// implied returns a statement that a rule leaves unsaid.
func implied(name string, value *node) assignment {
	return assignment{target: token{leaf: variable(name)}, value: value}
}

func assigns(statements []assignment, name string) bool {
	return slices.ContainsFunc(statements, func(a assignment) bool { return a.name() == name })
}

func (a *assignment) readsName(name string) bool {
	return slices.ContainsFunc(a.reads, func(t token) bool { return t.leaf.name == name })
}

// Reads reports whether any step uses a name.
func (r *Rule) Reads(name string) bool {
	return slices.ContainsFunc(r.steps, func(a assignment) bool { return a.readsName(name) })
}

// sortNames finds the parameters and the state, and says where g comes from if the rule does not.
func (r *Rule) sortNames() *problem.Error {
	all, readsGradient := slices.Concat(r.starts, r.steps), false
	for i, a := range all {
		for _, t := range a.reads {
			switch name := t.leaf.name; {
			case a.start && name != Theta && (slices.Contains(given, name) || assigns(all, name)):
				return refuse(t.position, "rule.start_reads", "name", problem.Quote(t.text))
			case !a.start && assigns(all[len(r.starts):i], name), slices.Contains(r.State, name), slices.Contains(r.Parameters, name):
			case slices.Contains(given, name):
				readsGradient = readsGradient || name == Gradient
			case assigns(all, name):
				r.State = append(r.State, name)
			case len(r.Parameters) == MaxParameters:
				return refuse(t.position, "rule.parameters", "limit", MaxParameters)
			default:
				r.Parameters = append(r.Parameters, name)
			}
		}
	}
	if readsGradient {
		r.steps = slices.Insert(r.steps, 0, implied(Gradient, &node{op: opGradient, a: variable(Theta)}))
	}
	return nil
}

// checkTimes refuses a subscript such as that of m_{t-1} where the name no longer has, or never had, that step's value.
func checkTimes(steps []assignment) *problem.Error {
	times := map[string]string{Gradient: "t"}
	for _, a := range steps {
		for _, t := range a.reads {
			if now := times[t.leaf.name]; now == "" {
				times[t.leaf.name] = t.time
			} else if t.time != "" && t.time != now {
				return refuse(t.position, "rule.other_step", "found", problem.Quote(t.text), "name", t.leaf.name)
			}
		}
		if a.target.position > 0 {
			times[a.name()] = a.target.time
		}
	}
	return nil
}

// IsShare reports whether a parameter is used as γ and β are: taken from 1, or as the share of its old value that state keeps.
func (r *Rule) IsShare(parameter string) (share bool) {
	for _, a := range r.steps {
		a.value.walk(func(n *node) {
			share = share || n.op == opSub && n.a.is(1) && n.b.name == parameter ||
				n.op == opMul && n.a.name == parameter && n.b.name == a.name() && slices.Contains(r.State, a.name())
		})
	}
	return share
}
