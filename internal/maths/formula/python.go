package formula

import (
	"fmt"
	"math"

	"downhill/internal/maths/param"
)

// Module is the Python module whose functions a printed formula calls.
type Module string

// The modules, as scripts import them. Every printed formula may also use np.pi and np.e.
const (
	NumPy      Module = "np"
	Torch      Module = "torch"
	TensorFlow Module = "tf.math"
)

// Code is Python in x and y: statements to run first, then an expression for each result.
type Code struct{ Statements, Results []string }

// PythonLoss prints J from the parsed tree, so nothing of the typed text reaches a script.
func (f *Formula) PythonLoss(module Module) Code {
	code := python(module, []*node{f.tree})
	if f.tree.constant() {
		code.Results[0] += " + 0*x" // A library differentiates only what involves its variables.
	}
	return code
}

// PythonGradient prints Jx and Jy for NumPy.
func (f *Formula) PythonGradient() Code { return python(NumPy, f.derivatives[1:3]) }

// PythonHessian prints Jxx, Jxy and Jyy for NumPy.
func (f *Formula) PythonHessian() Code { return python(NumPy, f.derivatives[3:]) }

// spellings holds the functions that are not just module.name(argument).
var spellings = map[Module]map[string]string{
	NumPy: {
		"sigmoid": "(1/(1 + np.exp(-(%s))))", "softplus": "np.logaddexp(0, %s)", "relu": "np.maximum(%s, 0)",
		"asin": "np.arcsin(%s)", "acos": "np.arccos(%s)", "atan": "np.arctan(%s)",
		"asinh": "np.arcsinh(%s)", "acosh": "np.arccosh(%s)", "atanh": "np.arctanh(%s)",
	},
	Torch: {"softplus": "torch.logaddexp(torch.tensor(0.0), %s)"},
	TensorFlow: {
		"relu": "tf.nn.relu(%s)", "log2": "(tf.math.log(%s)/np.log(2))", "log10": "(tf.math.log(%s)/np.log(10))",
	},
}

// A part gets a name of its own if it is longer than this, which also keeps within Python's limits on nesting.
const (
	longestPart     = 90
	longestRepeated = 8
)

// piece is a printed node.
type piece struct {
	text     string
	level    int
	constant bool
	value    float64
}

func (p piece) at(level int) string {
	if p.level < level {
		return "(" + p.text + ")"
	}
	return p.text
}

type printer struct {
	Code
	module Module
	rule   *RuleCode // nil unless it prints a rule
	uses   map[*node]int
	pieces map[*node]piece
}

func python(module Module, results []*node) Code {
	p := printer{module: module, uses: countUses(results), pieces: map[*node]piece{}}
	for _, result := range results {
		p.Results = append(p.Results, p.print(result).text)
	}
	return p.Code
}

// operand prints n, through a name if it is long or repeated.
func (p *printer) operand(n *node) piece {
	if n == nil {
		return piece{constant: true}
	}
	part := p.print(n)
	if len(part.text) > longestPart || p.uses[n] > 1 && len(part.text) > longestRepeated && !part.constant {
		name := fmt.Sprint("a", len(p.Statements)+1)
		p.Statements = append(p.Statements, name+" = "+part.text)
		part.text, part.level = name, atomLevel
		p.pieces[n] = part
	}
	return part
}

func (p *printer) print(n *node) piece {
	if part, ok := p.pieces[n]; ok {
		return part
	}
	switch {
	case n.op == opVariable && n.name != "":
		return piece{text: pythonName(n.name), level: atomLevel}
	case n.op == opVariable:
		return piece{text: axis(n), level: atomLevel}
	case n.op == opNumber && n.name != "":
		return piece{"np." + n.name, atomLevel, true, n.value}
	case n.op == opNumber:
		return literal(n.value)
	}
	a, b, c := p.operand(n.a), p.operand(n.b), p.operand(n.c)
	part := piece{constant: a.constant && b.constant && c.constant && !n.op.joinsCoordinates(), value: apply(n.op, n.fn, a.value, b.value, c.value)}
	// Library functions refuse plain numbers, and Python's own arithmetic refuses 1/0 and has whole numbers of any size.
	if part.constant && (n.op >= opPow || !(math.Abs(part.value) < 1e15)) {
		part = literal(part.value)
	} else {
		part.text, part.level = p.spell(n, a, b, c)
	}
	p.pieces[n] = part
	return part
}

func literal(value float64) piece {
	part := piece{level: atomLevel, constant: true, value: value}
	switch {
	case math.IsNaN(value):
		part.text = "np.nan"
	case value < 0:
		part.text, part.level = "-"+literal(-value).text, signLevel
	case math.IsInf(value, 1):
		part.text = "np.inf"
	default:
		part.text = param.Format(value)
	}
	return part
}

func (p *printer) spell(n *node, a, b, c piece) (string, int) {
	switch n.op {
	case opAdd:
		return a.text + " + " + b.at(productLevel), sumLevel
	case opSub:
		return a.text + " - " + b.at(productLevel), sumLevel
	case opMul:
		return a.at(productLevel) + "*" + b.at(powerLevel), productLevel
	case opLess, opAtMost, opWhere, opGradient, opSum, opNorm:
		return p.rule.spell(n, a, b, c)
	case opDiv:
		if p.rule != nil && p.rule.Guarded {
			return "divide(" + a.text + ", " + b.text + ")", atomLevel
		}
		return a.at(productLevel) + "/" + b.at(powerLevel), productLevel
	case opNeg:
		return "-" + a.at(powerLevel), signLevel
	case opPow:
		return a.at(atomLevel) + "**" + b.at(atomLevel), powerLevel
	case opOddPow:
		return fmt.Sprintf("%[1]s.sign(%[2]s)*%[1]s.abs(%[2]s)**%[3]s", p.module, a.text, b.at(atomLevel)), productLevel
	case opCall:
		if format, ok := spellings[p.module][n.fn.name]; ok {
			return fmt.Sprintf(format, a.text), atomLevel
		}
		return fmt.Sprintf("%s.%s(%s)", p.module, n.fn.name, a.text), atomLevel
	case opPick:
		return fmt.Sprintf("(%[1]s if %[3]s > 0 else %[2]s if %[3]s < 0 else (%[1]s + %[2]s)/2)", a.text, b.text, c.text), atomLevel
	default:
		if a.constant { // The first argument decides the precision.
			a, b = b, a
		}
		if b.constant && p.module == Torch {
			b.text = "torch.tensor(" + b.text + ")"
		}
		name := map[op]string{opMin: "minimum", opMax: "maximum"}[n.op]
		return fmt.Sprintf("%s.%s(%s, %s)", p.module, name, a.text, b.text), atomLevel
	}
}
