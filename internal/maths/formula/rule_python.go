package formula

import (
	"regexp"
	"slices"
)

// RuleCode is a rule in NumPy.
type RuleCode struct {
	// Gradient writes the gradient at a point.
	Gradient func(at string) string
	// Guarded prints each division as a call of divide, for a run that divides by 0, which Python's own numbers refuse to.
	Guarded bool
	// Setup and Update are the lines before the loop and inside it.
	Setup, Update []string

	arrays map[string]bool // the names that are known to have a number for each coordinate
}

// taken matches the names that Python or a script has another use for.
var taken = regexp.MustCompile(`^(?:a\d+|np|torch|functional|loss|parts|shapes|first_weights|X2?|Y|rows|gradient|hessian|rate|draws|batch|noise|divide|project|print|range|next|len|float|abs|min|max|list|` +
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
	code.arrays = map[string]bool{Theta: true, Curvature: true}
	for i, name := range r.Parameters {
		code.Setup = append(code.Setup, pythonName(name)+" = "+parameters[i])
	}
	for _, name := range r.State {
		if !r.starts.assigns(name) {
			code.Setup = append(code.Setup, pythonName(name)+" = np.zeros(2)")
		}
	}
	for _, a := range r.starts {
		code.Setup = append(code.Setup, code.lines(a, true)...)
	}
	for _, name := range r.State {
		code.arrays[name] = true
	}
	for _, a := range r.steps {
		code.Update = append(code.Update, code.lines(a, a.name() == Theta || slices.Contains(r.State, a.name()))...)
	}
}

const ones = "np.ones(2)"

func (c *RuleCode) isArray(n *node) bool {
	switch n.op {
	case opVariable:
		return c.arrays[n.name] || n.name == ones
	case opGradient:
		return true
	case opSum, opNorm:
		return false
	}
	return slices.ContainsFunc(n.operands(), c.isArray)
}

// asArray repeats a plain number for each coordinate.
func (c *RuleCode) asArray(n *node) *node {
	if c.isArray(n) {
		return n
	}
	return binary(opMul, n, variable(ones))
}

// withArrays copies a tree, with an array in every sum, norm and gradient.
func (c *RuleCode) withArrays(tree *node) *node {
	return replace(tree, func(n *node) *node {
		if !n.op.joinsCoordinates() {
			return nil
		}
		return &node{op: n.op, a: c.asArray(c.withArrays(n.a))}
	})
}

func (c *RuleCode) lines(a assignment, array bool) []string {
	tree := c.withArrays(a.value)
	if array {
		tree = c.asArray(tree)
	}
	c.arrays[a.name()] = c.isArray(tree)
	p := printer{module: NumPy, rule: c, pieces: map[*node]piece{}}
	value := p.print(tree).text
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
	return map[op]string{opSum: "np.sum(", opNorm: "np.linalg.norm("}[n.op] + a.text + ")", atomLevel
}
