package formula

import (
	"strconv"
	"strings"
)

// TeX returns the formula as it was read, with its variables named x and y as on the plot's axes.
func (f *Formula) TeX() string { return tex(f.tree, sumLevel) }

// dotted is the name of a product that is typeset with its sign.
const dotted = "·"

// fences holds the functions that are written around their argument.
var fences = map[string][2]string{
	"sqrt":  {`\sqrt{`, `}`},
	"abs":   {`\left|`, `\right|`},
	"floor": {`\left\lfloor `, `\right\rfloor `},
	"ceil":  {`\left\lceil `, `\right\rceil `},
}

// tex typesets n, in brackets if it binds less tightly than needed.
func tex(n *node, needed int) string {
	text, level := bareTeX(n)
	if level < needed {
		return bracket(text)
	}
	return text
}

// bracket uses stretching brackets only where they have something to stretch over.
func bracket(text string) string {
	if strings.ContainsAny(text, `^(`) || strings.Contains(text, `\frac`) || strings.Contains(text, `\sqrt`) {
		return `\left(` + text + `\right)`
	}
	return "(" + text + ")"
}

// afterOperator brackets a sum or a leading minus sign.
func afterOperator(n *node) string {
	text := tex(n, productLevel)
	if text[0] == '-' {
		return bracket(text)
	}
	return text
}

func bareTeX(n *node) (string, int) {
	switch n.op {
	case opNumber:
		return numberTeX(n)
	case opVariable:
		return axis(n), atomLevel
	case opTeX:
		return n.name, int(n.value)
	case opSum:
		return `\sum` + bracket(tex(n.a, sumLevel)), atomLevel
	case opNorm:
		return `\left\|` + tex(n.a, sumLevel) + `\right\|`, atomLevel
	case opLess, opAtMost:
		return tex(n.a, sumLevel) + map[op]string{opLess: " < ", opAtMost: ` \le `}[n.op] + tex(n.b, sumLevel), sumLevel
	case opWhere:
		return `\begin{cases} ` + tex(n.a, sumLevel) + " & " + tex(n.c, sumLevel) +
			` \\ \displaystyle ` + tex(n.b, sumLevel) + ` & \text{otherwise} \end{cases}`, sumLevel
	case opAdd:
		return tex(n.a, sumLevel) + " + " + afterOperator(n.b), sumLevel
	case opSub:
		return tex(n.a, sumLevel) + " - " + afterOperator(n.b), sumLevel
	case opNeg:
		return "-" + afterOperator(n.a), signLevel
	case opMul:
		right, sign := afterOperator(n.b), " "
		// 2 3 would read as 23, and 2 ½ as two and a half.
		if n.name == dotted || '0' <= right[0] && right[0] <= '9' || strings.HasPrefix(right, `\frac`) {
			sign = ` \cdot `
		}
		return tex(n.a, productLevel) + sign + right, productLevel
	case opDiv:
		return `\frac{` + tex(n.a, sumLevel) + "}{" + tex(n.b, sumLevel) + "}", powerLevel
	case opPow, opOddPow:
		if n.b.op == opDiv && n.b.a.is(1) && n.b.b.op == opNumber && whole(n.b.b.value) && n.b.b.value > 2 {
			return `\sqrt[` + tex(n.b.b, sumLevel) + "]{" + tex(n.a, sumLevel) + "}", atomLevel
		}
		return tex(n.a, atomLevel) + "^{" + tex(n.b, sumLevel) + "}", powerLevel
	case opCall:
		if fence, ok := fences[n.fn.name]; ok {
			return fence[0] + tex(n.a, sumLevel) + fence[1], atomLevel
		}
		return n.fn.tex + bracket(tex(n.a, sumLevel)), atomLevel
	default:
		return map[op]string{opMin: `\min`, opMax: `\max`}[n.op] + bracket(listTeX(n)), atomLevel
	}
}

// listTeX gives max(max(a, b), c) back its single list of arguments.
func listTeX(n *node) string {
	if n.a.op == n.op {
		return listTeX(n.a) + ", " + tex(n.b, sumLevel)
	}
	return tex(n.a, sumLevel) + ", " + tex(n.b, sumLevel)
}

func numberTeX(n *node) (string, int) {
	if n.name != "" {
		return map[string]string{"e": "e", "pi": `\pi`}[n.name], atomLevel
	}
	mantissa, exponent, scientific := strings.Cut(strconv.FormatFloat(n.value, 'g', -1, 64), "e")
	if !scientific {
		return mantissa, atomLevel
	}
	power, _ := strconv.Atoi(exponent)
	if mantissa == "1" {
		return "10^{" + strconv.Itoa(power) + "}", powerLevel
	}
	return mantissa + ` \times 10^{` + strconv.Itoa(power) + "}", productLevel
}

func axis(variable *node) string { return [2]string{"x", "y"}[int(variable.value)] }
