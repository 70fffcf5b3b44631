package formula

import (
	"regexp"
	"slices"
	"strings"

	"downhill/internal/problem"
)

// pair is what a formula calls x and y.
type pair [2]string

// variables holds the names that one formula may use.
type variables struct {
	letters []string
	pairs   []pair // in order of preference
}

func newVariables() variables {
	return variables{
		letters: []string{"x", "y", "w", "b", "θ", "theta"},
		pairs: []pair{
			{"x", "y"}, {"w", "b"}, {"θ", "b"},
			{"x1", "x2"}, {"w1", "w2"}, {"θ1", "θ2"}, {"x0", "x1"}, {"w0", "w1"}, {"θ0", "θ1"},
		},
	}
}

var parameters = regexp.MustCompile(`^ *(\pL) *(?:, *(\pL) *)?$`)

// declare adds the letters of a heading such as "f(u, v) =".
func (v *variables) declare(list string) {
	if match := parameters.FindStringSubmatch(list); match != nil {
		v.letters = append(v.letters, match[1:]...)
		v.pairs = append(v.pairs, pair(match[1:]))
	}
}

// prefix returns the variable's letter that text starts with, if any.
func (v *variables) prefix(text string) (longest string) {
	for _, letter := range v.letters {
		if strings.HasPrefix(text, letter) && len(letter) > len(longest) {
			longest = letter
		}
	}
	return longest
}

// variableName gives x_1, x_{1} and x[1] the one name x1.
var variableName = strings.NewReplacer("theta", "θ", "_", "", "{", "", "}", "", "[", "", "]", "").Replace

// assign decides which variable is x and which is y.
func (v *variables) assign(tokens []token) *problem.Error {
	used := slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return t.leaf == nil || t.leaf.op != opVariable })
	fitting := slices.Clone(v.pairs)
	for _, t := range used {
		lacks := func(p pair) bool { return !slices.Contains(p[:], t.leaf.name) }
		if len(slices.DeleteFunc(slices.Clone(v.pairs), lacks)) == 0 {
			return refuse(t.position, "unknown_variable", "found", problem.Quote(t.text))
		}
		if fitting = slices.DeleteFunc(fitting, lacks); len(fitting) == 0 {
			return refuse(t.position, "mixed_variables", "found", t.text, "first", used[0].text)
		}
	}
	for _, t := range used {
		t.leaf.value = float64(slices.Index(fitting[0][:], t.leaf.name))
	}
	// With no x1 in sight, x2 is most likely an x² that lost its exponent in pasting.
	if len(used) > 0 && !slices.ContainsFunc(used, func(t token) bool { return t.text != "x2" }) {
		return refuse(used[0].position, "lone_x2")
	}
	return nil
}
