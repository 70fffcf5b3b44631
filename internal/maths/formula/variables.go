package formula

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"downhill/internal/base/problem"
)

// pair is what a formula calls x and y.
type pair [2]string

var usualPairs = []pair{{"x", "y"}, {"w", "b"}, {"θ", "b"}}

// greek gives TeX's names to the letters that are common as variables.
var greek = map[string]string{"theta": "θ", "beta": "β", "alpha": "α", "mu": "μ", "sigma": "σ", "phi": "φ"}

func isGreek(text string) bool { return greek[text] != "" || text == "σ" }

// use is one appearance of a variable.
type use struct {
	token
	stem, index string
	bracket     int // the position of the ( in x(1), which could also be a product; else 0
}

func (u *use) name() string { return u.stem + u.index }

// variables holds the names that one formula may use, and those that it does.
type variables struct {
	stems    []string // names without their indices
	declared []string // by a head, in order
	uses     []*use
}

func newVariables() *variables {
	return &variables{stems: []string{"x", "y", "w", "b", "θ", "theta", "β", "beta"}}
}

var (
	numbered = regexp.MustCompile(`^(.*?)_?(\d*)$`)
	// entry matches Python's [0] and Mathematica's [[1]], and called matches MATLAB's (1).
	entry  = startsWith(` *\[ *(\d+) *\]`, ` *\[\[ *(\d+) *\]\]`, ` *⟦(\d+)⟧`)
	called = startsWith(` *(?:\\left)?\( *(\d+) *(?:\\right)?\)`)
	index  = startsWith(`(\d+)`, ` *_ *(\d+)`, ` *_ *\{ *(\d+) *\}`)
	// vector matches a name that no head declares, which its index shows to be one.
	vector = startsWith(`(\pL+)\[\[?\d\]`, `(\pL|alpha|mu|phi)(?:_\{?\d|\(\d\))`)
)

// declare adds the names in a head such as "f(u, v) =".
func (v *variables) declare(names []string) {
	v.declared = nil
	for _, text := range names {
		match := numbered.FindStringSubmatch(text)
		stem := cmp.Or(greek[match[1]], match[1])
		v.stems, v.declared = append(v.stems, match[1], stem), append(v.declared, stem+match[2])
	}
}

// stem returns the variable's name that text starts with, if any.
func (v *variables) stem(text string) string {
	stem := longestPrefix(text, v.stems)
	if match := vector.FindStringSubmatch(text); match != nil {
		whole := match[1] + match[2]
		// In sinx[0] the vector is x.
		if !slices.ContainsFunc(words, func(w string) bool { return w == whole || len(w) > 1 && strings.Contains(whole, w) }) {
			return whole
		}
	}
	return stem
}

// variable = stem [ digits | "_" digits | "[" digits "]" | "(" digits ")" ]
func (s *scanner) variable(stem string) token {
	numerator := strings.HasSuffix(strings.TrimRight(s.text[:s.offset], ` \`), "frac") // \frac x2
	u := &use{token: s.take(atom, stem, &node{op: opVariable}), stem: cmp.Or(greek[stem], stem)}
	scalar := len(s.variables.declared) > 1 && slices.Contains(s.variables.declared, u.stem)
	for _, form := range []*regexp.Regexp{index, entry, called} {
		match := form.FindStringSubmatch(s.rest())
		if match == nil || numerator || form != index && scalar {
			continue
		}
		if form == called {
			u.bracket = s.positions[s.offset+strings.IndexAny(match[0], `\(`)]
		}
		u.text, u.index = u.text+match[0], strings.Join(match[1:], "")
		s.offset += len(match[0])
		break
	}
	s.variables.uses = append(s.variables.uses, u)
	return u.token
}

// plain returns the use of a variable that has no index yet, or nil.
func (v *variables) plain(leaf *node) *use {
	if i := slices.IndexFunc(v.uses, func(u *use) bool { return u.leaf == leaf && u.index == "" }); i >= 0 {
		return v.uses[i]
	}
	return nil
}

// unpack returns the entries of the vector in "x, y = p", or nil if the tokens are anything else.
func (v *variables) unpack(tokens []token) (entries [][]token) {
	if len(tokens) != 1 || v.plain(tokens[0].leaf) == nil {
		return nil
	}
	first := v.plain(tokens[0].leaf)
	second := *first
	first.index, second.index, second.leaf = "0", "1", &node{op: opVariable}
	v.uses = append(v.uses, &second)
	return [][]token{{first.token}, {second.token}}
}

// pairs returns the names that x and y may have beside one use, in order of preference.
func (v *variables) pairs(u *use) []pair {
	var declared pair
	copy(declared[:], v.declared)
	all := slices.Concat([]pair{declared}, usualPairs)
	// Digits straight after y or b are more likely an exponent that was lost in pasting.
	if u.text != u.name() || u.stem != "y" && u.stem != "b" {
		all = append(all, pair{u.stem + "1", u.stem + "2"}, pair{u.stem + "0", u.stem + "1"})
	}
	return slices.DeleteFunc(all, func(p pair) bool { return !slices.Contains(p[:], u.name()) })
}

// assign decides which variable is x and which is y, and reports which of the two appear.
func (v *variables) assign() (appears [2]bool, refusal *problem.Error) {
	if len(v.uses) == 0 {
		return appears, nil
	}
	first := v.uses[0]
	fitting := v.pairs(first)
	for _, u := range v.uses {
		own := v.pairs(u)
		if fitting = slices.DeleteFunc(fitting, func(p pair) bool { return !slices.Contains(own, p) }); len(fitting) == 0 {
			return appears, v.misfit(u, len(own) == 0)
		}
	}
	for _, u := range v.uses {
		axis := slices.Index(fitting[0][:], u.name())
		u.leaf.value, appears[axis] = float64(axis), true
	}
	if !appears[0] && !slices.Contains(v.declared, first.name()) {
		switch {
		case first.bracket != 0:
			return appears, v.misfit(first, true)
		case first.text == first.stem+"2" && !slices.Contains([]string{"w", "θ"}, first.stem):
			// With no x1 in sight, x2 is most likely an x² that lost its exponent in pasting.
			return appears, refuse(first.position, "lone_second", "name", first.stem)
		}
	}
	return appears, nil
}

func (v *variables) misfit(u *use, alone bool) *problem.Error {
	if i := slices.IndexFunc(v.uses, func(u *use) bool { return u.bracket != 0 }); i >= 0 {
		if u.bracket == 0 {
			u = v.uses[i]
		}
		return refuse(u.bracket, unclearIndex, "name", u.stem, "index", problem.Quote(u.index))
	}
	switch found := problem.Quote(u.text); {
	case slices.Index(v.declared, u.name()) > 1:
		return refuse(u.position, "third_variable", "found", found)
	case alone:
		return refuse(u.position, "unknown_variable", "found", found)
	default:
		return refuse(u.position, "mixed_variables", "found", found, "first", problem.Quote(v.uses[0].text))
	}
}
