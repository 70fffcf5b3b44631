package formula

import (
	"math"
	"sync"
)

// function is a function of one number.
type function struct {
	name  string // as NumPy and PyTorch spell it
	tex   string
	value func(float64) float64
	// slope is the derivative, with x for the argument and y for the function's own value.
	slope string
	// kink is nil for a smooth function.
	kink func(float64) bool
}

var functions = byName([]*function{
	{"sin", `\sin`, math.Sin, "cos(x)", nil},
	{"cos", `\cos`, math.Cos, "-sin(x)", nil},
	{"tan", `\tan`, math.Tan, "1 + y^2", nil},
	{"asin", `\arcsin`, math.Asin, "1/sqrt(1 - x^2)", nil},
	{"acos", `\arccos`, math.Acos, "-1/sqrt(1 - x^2)", nil},
	{"atan", `\arctan`, math.Atan, "1/(1 + x^2)", nil},
	{"sinh", `\sinh`, math.Sinh, "cosh(x)", nil},
	{"cosh", `\cosh`, math.Cosh, "sinh(x)", nil},
	{"tanh", `\tanh`, math.Tanh, "1 - y^2", nil},
	{"asinh", `\operatorname{arsinh}`, math.Asinh, "1/sqrt(x^2 + 1)", nil},
	{"acosh", `\operatorname{arcosh}`, math.Acosh, "1/sqrt(x^2 - 1)", nil},
	{"atanh", `\operatorname{artanh}`, math.Atanh, "1/(1 - x^2)", nil},
	{"exp", `\exp`, math.Exp, "y", nil},
	{"log", `\ln`, math.Log, "1/x", nil},
	{"log2", `\log_2`, math.Log2, "1/(x ln(2))", nil},
	{"log10", `\log_{10}`, math.Log10, "1/(x ln(10))", nil},
	{"sigmoid", `\sigma`, sigmoid, "y(1 - y)", nil},
	{"softplus", `\operatorname{softplus}`, softplus, "sigmoid(x)", nil},
	{"sqrt", `\sqrt`, math.Sqrt, "0.5/y", zero},
	{"abs", "", math.Abs, "sign(x)", zero},
	{"relu", `\operatorname{relu}`, relu, "sign(y)", zero},
	{"sign", `\operatorname{sign}`, sign, "0", zero},
	{"floor", "", math.Floor, "0", whole},
	{"ceil", "", math.Ceil, "0", whole},
})

// slopes holds each function's slope, parsed.
var slopes = sync.OnceValue(func() map[*function]*node {
	trees := map[*function]*node{}
	for _, fn := range functions {
		trees[fn], _, _ = parse(fn.slope) // A test differentiates every function.
	}
	return trees
})

// compound is a function that is written in terms of others, or takes several arguments.
type compound struct {
	arguments int // 0 for two or more, combined from the left
	build     func(a, b *node) *node
}

var compounds = map[string]compound{
	"min":     {0, func(a, b *node) *node { return binary(opMin, a, b) }},
	"max":     {0, func(a, b *node) *node { return binary(opMax, a, b) }},
	"pow":     {2, power},
	"cbrt":    {1, func(a, _ *node) *node { return nthRoot(a, number(3)) }},
	"nthroot": {2, nthRoot},
	"expm1":   {1, func(a, _ *node) *node { return binary(opSub, call("exp", a), number(1)) }},
	"hypot":   {2, func(a, b *node) *node { return call("sqrt", binary(opAdd, squared(a), squared(b))) }},
	"square":  {1, func(a, _ *node) *node { return squared(a) }},
	"log1p":   {1, func(a, _ *node) *node { return call("log", binary(opAdd, number(1), a)) }},
	"sec":     {1, reciprocal("cos")},
	"csc":     {1, reciprocal("sin")},
	"cot":     {1, reciprocal("tan")},
}

// aliases maps other spellings to the names above.
var aliases = map[string]string{
	"ln": "log", "lg": "log10", "log_2": "log2", "log_10": "log10", "log_{2}": "log2", "log_{10}": "log10",
	"arcsin": "asin", "arccos": "acos", "arctan": "atan", "arcsinh": "asinh", "arccosh": "acosh", "arctanh": "atanh",
	"fabs": "abs", "sgn": "sign", "σ": "sigmoid", "minimum": "min", "maximum": "max", "power": "pow",
	"absolute": "abs", "abs2": "square", "ceiling": "ceil", "fmin": "min", "fmax": "max", "sigma": "sigmoid", "expit": "sigmoid",
	"cuberoot": "cbrt", "surd": "nthroot", "arsinh": "asinh", "arcosh": "acosh", "artanh": "atanh",
}

var constants = map[string]*node{
	"e":  {op: opNumber, value: math.E, name: "e"},
	"pi": {op: opNumber, value: math.Pi, name: "pi"},
	"π":  {op: opNumber, value: math.Pi, name: "pi"},
}

func byName(list []*function) map[string]*function {
	named := map[string]*function{}
	for _, fn := range list {
		named[fn.name] = fn
	}
	return named
}

// power returns a^b. A fraction with an odd denominator is an odd root, which a negative has too.
func power(a, b *node) *node {
	top, bottom := b.fraction()
	switch {
	case math.Mod(bottom, 2) != 1 || whole(top/bottom):
		return binary(opPow, a, b)
	case math.Mod(top, 2) == 0:
		return binary(opPow, call("abs", a), b)
	}
	return binary(opOddPow, a, b)
}

func nthRoot(a, degree *node) *node {
	if degree.is(2) {
		return call("sqrt", a)
	}
	return power(a, binary(opDiv, number(1), degree))
}

func logarithm(a, base *node) *node {
	switch {
	case base.is(2):
		return call("log2", a)
	case base.is(10):
		return call("log10", a)
	}
	return binary(opDiv, call("log", a), call("log", base))
}

func squared(a *node) *node { return binary(opPow, a, number(2)) }

func reciprocal(name string) func(a, _ *node) *node {
	return func(a, _ *node) *node { return binary(opDiv, number(1), call(name, a)) }
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func softplus(x float64) float64 { return relu(x) + math.Log1p(math.Exp(-math.Abs(x))) }

func relu(x float64) float64 { return max(x, 0) }

func sign(x float64) float64 {
	if x == 0 || math.IsNaN(x) {
		return x
	}
	return math.Copysign(1, x)
}

func zero(x float64) bool { return x == 0 }

func whole(x float64) bool { return x == math.Floor(x) }
