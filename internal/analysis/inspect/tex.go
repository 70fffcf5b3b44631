package inspect

import (
	"fmt"
	"go/ast"
	"go/token"
	"math"
	"strconv"
	"strings"
)

// tex is typeset mathematics that knows when it needs brackets.
type tex struct {
	text  string
	binds binding
}

// binding says how tightly a piece of mathematics holds together.
type binding int

const (
	sum     binding = iota // also a negative number
	product                // also a fraction or a power
	atom
)

// within returns the text, in brackets if it is looser than its place needs.
func (t tex) within(place binding) string {
	switch {
	case t.binds >= place:
		return t.text
	case strings.Contains(t.text, `\frac`) || strings.Contains(t.text, `\sqrt`):
		return `\left(` + t.text + `\right)`
	default: // Stretching brackets take more room, even where they do not stretch.
		return "(" + t.text + ")"
	}
}

// symbols holds the terms that are not typeset as they are spelled.
var symbols = map[string]string{
	"lr": `\eta`, "gamma": `\gamma`, "rho": `\rho`, "beta1": `\beta_1`, "beta2": `\beta_2`,
	"eps": `\varepsilon`, "epsroot": `\varepsilon'`, "decay": `\lambda`,
	"theta": `\theta`, "ahead": `\tilde{\theta}`, "delta": `\Delta`, "h": `H_{jj}`, "newton": `H^{-1}g`,
	"m_hat": `\hat{m}`, "u_hat": `\hat{u}`, "u_max": `u_{\max}`, "mu": `\mu_t`, "mu_next": `\mu_{t+1}`,
}

func symbol(term string) string {
	if s, ok := symbols[term]; ok {
		return s
	}
	return term
}

// number typesets a value to some significant digits.
func number(value float64, digits int) tex {
	switch {
	case math.IsNaN(value):
		return tex{`\text{?}`, atom}
	case value < 0:
		return tex{"-" + number(-value, digits).text, sum}
	case math.IsInf(value, 1):
		return tex{`\infty`, atom}
	}
	mantissa, exponent, scientific := strings.Cut(strconv.FormatFloat(math.Abs(value), 'g', digits, 64), "e")
	if !scientific {
		return tex{mantissa, atom}
	}
	power, _ := strconv.Atoi(exponent)
	if mantissa == "1" {
		return tex{fmt.Sprintf(`10^{%d}`, power), product}
	}
	return tex{fmt.Sprintf(`%s{\times}10^{%d}`, mantissa, power), product}
}

// typesetter writes the expressions of optim.Method.Equations.
type typesetter struct {
	// values are put in place of the terms; nil keeps their symbols.
	values map[string]float64
	digits map[string]int // for the terms that need more than shownDigits
}

const shownDigits = 4

func (t typesetter) term(name string) tex {
	if t.values == nil {
		return tex{symbol(name), atom}
	}
	return number(t.values[name], max(shownDigits, t.digits[name]))
}

func (t typesetter) expression(e ast.Expr) tex {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return t.term(e.Name)
	case *ast.BasicLit:
		return tex{e.Value, atom}
	case *ast.BinaryExpr:
		return t.operation(t.expression(e.X), e.Op, t.expression(e.Y))
	case *ast.CallExpr:
		return t.call(e.Fun.(*ast.Ident).Name, e.Args)
	default:
		panic(fmt.Sprintf("inspect: cannot typeset a %T", e))
	}
}

func (t typesetter) operation(left tex, operator token.Token, right tex) tex {
	switch operator {
	case token.ADD, token.SUB:
		return tex{left.text + " " + operator.String() + " " + right.within(product), sum}
	case token.MUL:
		times := " "
		if t.values != nil || '0' <= right.text[0] && right.text[0] <= '9' {
			times = ` \cdot `
		}
		return tex{left.within(product) + times + right.within(product), product}
	case token.QUO:
		return tex{`\frac{` + left.text + `}{` + right.text + `}`, product}
	default:
		panic("inspect: cannot typeset " + operator.String())
	}
}

func (t typesetter) call(function string, args []ast.Expr) tex {
	if function == "when" {
		return t.cases(args[0].(*ast.BinaryExpr), args[1], args[2])
	}
	first, last := t.expression(args[0]), t.expression(args[len(args)-1])
	switch function {
	case "pow":
		return tex{first.within(atom) + `^{` + last.text + `}`, product}
	case "sqrt":
		return tex{`\sqrt{` + first.text + `}`, product}
	case "abs":
		return tex{`\left|` + first.text + `\right|`, atom}
	case "max":
		return tex{`\max\left(` + first.text + ", " + last.text + `\right)`, atom}
	case "sign":
		return tex{`\operatorname{sign}\left(` + first.text + `\right)`, atom}
	default:
		panic("inspect: cannot typeset " + function)
	}
}

// cases typesets when(term <= bound, then, otherwise). With numbers, only the case that applies is shown.
func (t typesetter) cases(condition *ast.BinaryExpr, then, otherwise ast.Expr) tex {
	term, bound := condition.X.(*ast.Ident).Name, condition.Y.(*ast.BasicLit).Value
	if t.values != nil {
		if limit, _ := strconv.ParseFloat(bound, 64); t.values[term] <= limit {
			return t.expression(then)
		}
		return t.expression(otherwise)
	}
	return tex{fmt.Sprintf(`\begin{cases} %s & %s \le %s \\ \displaystyle %s & %[2]s > %[3]s \end{cases}`,
		t.expression(then).text, symbol(term), bound, t.expression(otherwise).text), sum}
}
