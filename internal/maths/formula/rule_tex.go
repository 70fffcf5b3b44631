package formula

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
)

// Style says how to typeset a rule.
type Style struct {
	Symbols map[string]string // for names that are not written as they are spelled
	// Gradient writes the gradient at a point, or with Worked one coordinate of it.
	Gradient func(at string) string
	// Ignores is the coordinate that a loss in one variable lacks.
	Ignores plane.Axis
}

// Point writes a point of the plane as the arguments of J.
func (s Style) Point(p []float64) string {
	x, y := NumberTeX(p[0], ShownDigits), NumberTeX(p[1], ShownDigits)
	return [...]string{plane.NoAxis: x + ", " + y, plane.AxisX: y, plane.AxisY: x}[s.Ignores]
}

var ownSymbols = map[string]string{
	Rate: `\eta`, "eps": `\varepsilon`, Delta: `\Delta`, Curvature: `H_{jj}`, "ahead": `\tilde{\theta}`, "max": `\max`,
	"Delta": `\Delta`, change: `\Delta\theta`, "E_g": `E[g^2]`, "E_delta_theta": `E[\Delta\theta^2]`, Rate + "_t": `\eta_t`,
}

// hasLetter reports whether a name is a Greek letter's, with or without a subscript.
func hasLetter(name string) bool {
	stem, _, _ := strings.Cut(name, "_")
	return slices.Contains(slices.Collect(maps.Values(letters)), strings.TrimRight(stem, "0123456789"))
}

// Symbol typesets a name: beta1 as β₁, m_hat as m̂ and u_max with its subscript.
func (s Style) Symbol(name string) string {
	if symbol := cmp.Or(s.Symbols[name], ownSymbols[name]); symbol != "" {
		return symbol
	}
	stem, suffix, _ := strings.Cut(name, "_")
	if bare := strings.TrimRight(stem, "0123456789"); suffix == "" {
		stem, suffix = bare, stem[len(bare):]
	}
	short := utf8.RuneCountInString(stem) == 1
	switch {
	case strings.Contains(suffix, "_"), !short && (!hasLetter(stem) || strings.ContainsAny(stem, "0123456789")):
		return `\mathit{` + strings.ReplaceAll(name, "_", `\_`) + "}"
	case stem == "eps":
		stem = ownSymbols[stem]
	case !short:
		stem = `\` + stem
	}
	switch {
	case suffix == "":
		return stem
	case suffix == "hat" || suffix == "bar" || suffix == "tilde":
		return `\` + suffix + "{" + stem + "}"
	case len(suffix) == 1:
		return stem + "_" + suffix
	}
	return stem + "_{" + cmp.Or(ownSymbols[suffix], `\mathrm{`+suffix+"}") + "}"
}

func typeset(text string, level int) *node {
	return &node{op: opTeX, name: text, value: float64(level)}
}

// replace copies a tree, with other nodes wherever swap gives one.
func replace(n *node, swap func(*node) *node) *node {
	if n == nil {
		return nil
	}
	if swapped := swap(n); swapped != nil {
		return swapped
	}
	made := *n
	made.a, made.b, made.c = replace(n.a, swap), replace(n.b, swap), replace(n.c, swap)
	return &made
}

func (s Style) symbolic(n *node) *node {
	switch n.op {
	case opVariable:
		return typeset(s.Symbol(n.name), atomLevel)
	case opGradient:
		return gradientTeX(s.Gradient(tex(replace(n.a, s.symbolic), sumLevel)))
	case opMul:
		// Words side by side would run together.
		left, right := replace(n.a, s.symbolic), replace(n.b, s.symbolic)
		if strings.HasPrefix(left.lastFactor(), `\mathit`) || strings.HasPrefix(right.name, `\mathit`) {
			return &node{op: opMul, name: dotted, a: left, b: right}
		}
		return binary(opMul, left, right)
	}
	return nil
}

func (n *node) lastFactor() string {
	if n.op == opMul {
		return n.b.name
	}
	return n.name
}

func gradientTeX(text string) *node {
	if strings.HasSuffix(text, ")") {
		return typeset(text, productLevel)
	}
	return typeset(text, sumLevel) // Noise is added to it.
}

func (s Style) left(a *assignment) string {
	sign := " = "
	a.value.walk(func(n *node) {
		if n.op == opVariable && n.name == a.name() {
			sign = ` \leftarrow `
		}
	})
	return s.Symbol(a.name()) + sign
}

// styled writes a parameter called delta as δ, since it is not the step.
func (r *Rule) styled(style Style) Style {
	if slices.Contains(r.Parameters, Delta) {
		symbols := map[string]string{Delta: `\delta`}
		maps.Copy(symbols, style.Symbols)
		style.Symbols = symbols
	}
	return style
}

// TeX returns a line for each statement of a step, from where g is taken to where θ moves.
func (r *Rule) TeX(style Style) []string {
	lines, style := make([]string, len(r.steps)), r.styled(style)
	for i, a := range r.steps {
		lines[i] = style.left(&a) + tex(replace(a.value, style.symbolic), sumLevel)
	}
	return lines
}

// ShownDigits is how many digits of a number a worked line shows, unless that would mislead.
const ShownDigits = 4

// NumberTeX typesets a value to some significant digits.
func NumberTeX(value float64, digits int) string { return shown(value, digits).name }

func shown(value float64, digits int) *node {
	switch {
	case math.IsNaN(value):
		return typeset(`\text{?}`, atomLevel)
	case value < 0:
		return typeset("-"+NumberTeX(-value, digits), sumLevel)
	case math.IsInf(value, 1):
		return typeset(`\infty`, atomLevel)
	}
	text, level := numberTeX(number(param.Round(value, digits) + 0))
	return typeset(strings.Replace(text, ` \times `, `{\times}`, 1), level)
}

const mostDigits = 10

// DigitsOf returns how many digits of a coordinate show that a step moves it.
func DigitsOf(theta, delta float64) int {
	if decades := math.Log10(math.Abs(theta / delta)); plane.Finite(decades) {
		return min(max(3+int(decades), ShownDigits), mostDigits)
	}
	return ShownDigits
}

// Worked returns the lines of TeX with the last step's numbers for coordinate j. Those after a gradient with no value are empty.
func (m *Machine) Worked(style Style, j int) []string {
	digits := func(name string) int {
		switch {
		case name == Theta:
			return DigitsOf(m.Theta[j], m.Delta[j])
		case name == Time || slices.Contains(m.rule.Parameters, name): // β₂ = 0.99999 is not 1.
			return mostDigits
		}
		return ShownDigits
	}
	var numeric func(n *node) *node
	numeric = func(n *node) *node {
		switch {
		case n.op == opVariable || n.op.joinsCoordinates():
			return shown(m.at(m.rule.values[n])[j], digits(n.name))
		case n.op == opMul:
			return &node{op: opMul, name: dotted, a: replace(n.a, numeric), b: replace(n.b, numeric)}
		case n.op == opWhere && m.at(m.rule.values[n.c])[j] == 1:
			return replace(n.a, numeric)
		case n.op == opWhere:
			return replace(n.b, numeric)
		}
		return nil
	}
	lines := make([]string, len(m.rule.steps))
	for i, a := range m.rule.steps {
		value, right := m.at(m.rule.results[i])[j], tex(replace(a.value, numeric), sumLevel)
		if a.value.op == opGradient {
			right = style.Gradient(m.point(style, a.value.a))
		}
		lines[i] = style.left(&a) + right
		if result := NumberTeX(value, digits(a.name())); result != right {
			lines[i] += " = " + result
		}
		if a.value.op == opGradient && !plane.Finite(value) {
			break
		}
	}
	return lines
}

// point writes where a gradient is taken: in numbers if it is a named point in the plane.
func (m *Machine) point(style Style, at *node) string {
	if at.op != opVariable || m.n != 2 {
		return tex(replace(at, style.symbolic), sumLevel)
	}
	return style.Point(m.at(m.rule.values[at]))
}
