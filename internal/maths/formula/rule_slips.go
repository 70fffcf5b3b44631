package formula

import (
	"slices"
	"strings"

	"downhill/internal/base/problem"
)

// checkSlips looks for what is valid but unlikely to be meant. It refuses only a parameter that is
// one slip from a name whose value nothing uses, since then the slip is certain.
func (r *Rule) checkSlips() *problem.Error {
	all := slices.Concat(r.starts, r.steps)
	names := slices.Concat([]string{Theta, Gradient, Rate}, r.Parameters)
	for _, a := range all {
		names = append(names, a.name())
	}
	unused := func(name string) bool { return all.assigns(name) && !all.uses(name) && name != Theta }
	warn := func(position int, message string, args ...any) {
		r.Warnings = append(r.Warnings, r.locate(refuse(position, "rule."+message, args...)))
	}
	for place, name := range r.Parameters {
		t := all.first(name)
		// Of two parameters, the later is blamed.
		near := slices.DeleteFunc(slices.Clone(names), func(other string) bool {
			return !oneSlip(name, other) || slices.Contains(r.Parameters[place:], other)
		})
		if i := slices.IndexFunc(near, unused); i >= 0 {
			return refuse(t.position, "rule.misspelt", "found", problem.Quote(t.text), "name", problem.Quote(near[i]))
		} else if left, right := split(name, names); left != "" {
			warn(t.position, "run_together", "found", problem.Quote(t.text), "product", problem.Quote(left+"*"+right))
		} else if len(near) > 0 {
			warn(t.position, "near", "found", problem.Quote(t.text), "name", problem.Quote(near[0]))
		}
	}
	for i, a := range r.steps {
		later := r.steps[i+1:]
		switch _, isNumber := a.number(); {
		case a.target.position == 0:
		case isNumber && later.readsFirst(a.name()) && later.assigns(a.name()):
			warn(a.target.position, "reset", "name", problem.Quote(a.name()))
		case unused(a.name()) && r.steps.last(a.name()) == i:
			warn(a.target.position, "unused", "name", problem.Quote(a.target.text))
		case addsE(a.value):
			warn(a.target.position, "euler")
		}
	}
	return nil
}

// addsE reports whether a tree has e as a term, where ε is far likelier.
func addsE(tree *node) (adds bool) {
	tree.walk(func(n *node) { adds = adds || n.op == opAdd && (n.a == constants["e"] || n.b == constants["e"]) })
	return adds
}

// split returns two names that make up another, if there are any.
func split(whole string, names []string) (left, right string) {
	for _, left := range names {
		if right, ok := strings.CutPrefix(whole, left); ok && slices.Contains(names, right) {
			return left, right
		}
	}
	return "", ""
}

// oneSlip reports whether two names differ by case or underscores, or by one letter added, changed or swapped with the next.
// Names that differ as β₁ and β₂ do, or β and η, are meant to.
func oneSlip(name, other string) bool {
	plain := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	if name == other || plain(name) == plain(other) {
		return name != other
	}
	a, b := []rune(name), []rune(other)
	if shortest := min(len(a), len(b)); shortest < 2 || shortest == 2 && other != Rate && len(a) == len(b) {
		return false
	}
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) == 1 && len(b) == 1 && (allDigits(string(a)+string(b)) || strings.HasSuffix(name, "_"+string(a))) {
		return false
	}
	if hasLetter(name) && hasLetter(other) && name[0] != other[0] {
		return false
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
