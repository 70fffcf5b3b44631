package inspect

import (
	"fmt"
	"go/ast"
	"go/parser"
	"maps"
	"math"
	"strings"

	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
)

// Line is one line of an update rule, in TeX.
type Line struct {
	TeX string `json:"tex"`
	// X and Y are the same line with one coordinate's numbers put in. They are empty if the step did not get this far.
	X string `json:"x,omitempty"`
	Y string `json:"y,omitempty"`
}

// Rule returns a method's update rule as lines of TeX, from where g is taken to θ ← θ − Δ.
func Rule(settings *optim.Settings) []string {
	var lines []string
	for _, e := range equations(settings) {
		lines = append(lines, e.symbolic(&run.Spec{Config: run.Config{Settings: *settings}}))
	}
	return lines
}

// equation gives a term its value. That of g has no right side: it comes from the surface.
type equation struct {
	term    string
	right   ast.Expr
	updates bool // the term's old value is on the right
}

func equations(settings *optim.Settings) []equation {
	var all []equation
	if carry := settings.LookAhead(); carry != nil {
		all = append(all, parse("ahead = theta - "+carry.Key+"*v"))
	}
	all = append(all, equation{term: "g"})
	for _, text := range settings.Method.Equations(settings) {
		all = append(all, parse(text))
	}
	return append(all, parse("theta = theta - delta"))
}

func parse(text string) equation {
	term, source, _ := strings.Cut(text, " = ")
	right, err := parser.ParseExpr(source)
	if err != nil {
		panic(err) // Equations are constants, and a test typesets them all.
	}
	e := equation{term: term, right: right}
	for node := range ast.Preorder(right) {
		if name, ok := node.(*ast.Ident); ok && name.Name == term {
			e.updates = true
		}
	}
	return e
}

func (e equation) left() string {
	if e.updates {
		return symbol(e.term) + ` \leftarrow `
	}
	return symbol(e.term) + " = "
}

func (e equation) symbolic(spec *run.Spec) string {
	if e.right != nil {
		return e.left() + typesetter{}.expression(e.right).text
	}
	at := "theta"
	if spec.LookAhead() != nil {
		at = "ahead"
	}
	return e.left() + gradientTeX(spec, `\nabla`, symbol(at), `\sigma`)
}

// gradientTeX writes the gradient that a run sees: of the loss on the batch B, plus standard normal noise ξ.
func gradientTeX(spec *run.Spec, derivative, at, deviation string) string {
	loss, noise := "J", ""
	if spec.Batched() {
		loss = "J_B"
	}
	if spec.Noise > 0 {
		noise = " + " + deviation + `\,\xi`
	}
	return fmt.Sprintf(`%s %s(%s)%s`, derivative, loss, at, noise)
}

// lines returns the rule with a step's numbers.
func (s *step) lines() []Line {
	rule := equations(&s.before.Settings)
	xs, ys := s.worked(rule, 0), s.worked(rule, 1)
	lines := make([]Line, len(rule))
	for i, e := range rule {
		lines[i] = Line{e.symbolic(&s.before.Spec), xs[i], ys[i]}
	}
	return lines
}

// worked puts one coordinate's numbers into the rule. Results are read from the engine, not recomputed.
func (s *step) worked(rule []equation, axis int) []string {
	old, results := terms(&s.before.Optimizer, axis), terms(&s.after.Optimizer, axis)
	probe, from := s.before.Probe(), s.before.Pair()[axis]
	results["ahead"], results["delta"] = probe.Pair()[axis], s.delta.Pair()[axis]
	results["theta"] = from - results["delta"]

	// A term has its old value until its line is reached.
	t := typesetter{maps.Clone(results), digitsFor(from, results["delta"])}
	for _, e := range rule {
		t.values[e.term] = old[e.term]
	}
	t.values["theta"] = from

	lines := make([]string, len(rule))
	for i, e := range rule {
		var right string
		if e.right == nil {
			at := number(probe.X, shownDigits).text + ", " + number(probe.Y, shownDigits).text
			right = gradientTeX(&s.before.Spec, `\partial_`+"xy"[axis:axis+1], at, number(s.before.Noise, shownDigits).text)
			if !s.updated() {
				lines[i] = e.left() + right + " = " + number(math.NaN(), shownDigits).text
				break
			}
		} else {
			right = t.expression(e.right).text
		}
		t.values[e.term] = results[e.term]
		lines[i] = e.left() + right
		if result := t.term(e.term).text; result != right {
			lines[i] += " = " + result
		}
	}
	return lines
}

func terms(o *optim.Optimizer, axis int) map[string]float64 {
	return o.Terms([]*optim.Axis{&o.X, &o.Y}[axis])
}

// digitsFor returns the terms that four digits would misstate: β₂ = 0.99999 is not 1, and a small step does move θ.
func digitsFor(theta, delta float64) map[string]int {
	const most = 10
	digits := map[string]int{"t": most}
	for _, param := range []*optim.Param{optim.Gamma, optim.Rho, optim.Beta1, optim.Beta2} {
		digits[param.Key] = most
	}
	if decades := math.Log10(math.Abs(theta / delta)); plane.Finite(decades) {
		digits["theta"] = min(most, 3+int(decades))
	}
	return digits
}
