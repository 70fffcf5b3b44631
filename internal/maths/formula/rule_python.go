package formula

import (
	"regexp"
	"slices"
	"strings"
)

// RuleCode is a rule in NumPy.
type RuleCode struct {
	// Gradient writes the gradient at a point.
	Gradient func(at string) string
	// Guarded prints each division as a call of divide, for a run that meets 0/0.
	Guarded bool
	// Setup and Update are the lines before the loop and inside it.
	Setup, Update []string
}

// taken matches the names that Python or a script has another use for.
var taken = regexp.MustCompile(`^(?:a\d+|np|X2?|Y|rows|gradient|hessian|rate|draws|batch|noise|divide|project|print|range|next|len|float|abs|min|max|list|` +
	`divmod|(?:low|high)_edge|edge_(?:normal|offset)|region_(?:centre|radius)|` +
	`False|None|True|and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|` +
	`lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield)$`)

func pythonName(name string) string {
	if taken.MatchString(name) {
		return name + "_"
	}
	return name
}

// Python fills in the code from the parsed tree, so nothing of the typed text but its names reaches a script.
func (r *Rule) Python(code *RuleCode, parameters []string) {
	for i, name := range r.Parameters {
		code.Setup = append(code.Setup, pythonName(name)+" = "+parameters[i])
	}
	for _, name := range r.State {
		if !assigns(r.starts, name) {
			code.Setup = append(code.Setup, pythonName(name)+" = np.zeros(2)")
		}
	}
	for _, a := range r.starts {
		if !a.readsName(Theta) {
			a.value = binary(opMul, a.value, variable("np.ones(2)"))
		}
		code.Setup = append(code.Setup, code.lines(a)...)
	}
	for _, a := range r.steps {
		code.Update = append(code.Update, code.lines(a)...)
	}
}

func (c *RuleCode) lines(a assignment) []string {
	p := printer{module: NumPy, rule: c, pieces: map[*node]piece{}}
	value := p.print(a.value).text
	return append(slices.Clone(p.Statements), pythonName(a.name())+" = "+value)
}

func (c *RuleCode) spell(n *node, a, b, condition piece) (string, int) {
	switch n.op {
	case opLess:
		return a.text + " < " + b.text, sumLevel
	case opAtMost:
		return a.text + " <= " + b.text, sumLevel
	case opWhere:
		return "np.where(" + condition.text + ", " + a.text + ", " + b.text + ")", atomLevel
	case opGradient:
		return c.Gradient(a.text), sumLevel
	}
	// A plain number has to count once for each coordinate.
	if !strings.Contains(a.text, Theta) && a.text != Gradient {
		a.text = a.at(productLevel) + "*np.ones(2)"
	}
	return map[op]string{opSum: "np.sum(", opNorm: "np.linalg.norm("}[n.op] + a.text + ")", atomLevel
}
