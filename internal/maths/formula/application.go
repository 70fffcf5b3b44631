package formula

import (
	"cmp"
	"strings"
)

// application = name ["_" base] ["^" exponent] (group | bare argument)
func (p *parser) application() *node {
	t := p.next()
	if t.text == "sqrt" && p.peek().kind == '[' && p.afterGroup().kind == '{' {
		return p.root(t)
	}
	var base, exponent *node
	if t.text == "log" && p.peek().kind == subscript {
		base = numeralAt(p.next().index(), t.position).leaf
	}
	if p.peek().kind == '^' {
		caret, first := p.next(), p.peek()
		if exponent = p.nested(caret, powerLevel); exponent.op != opNumber { // sin^-1 means arcsin to some and 1/sin to others.
			return p.fail(t, "unclear_power", "name", t.text)
		}
		// TeX raises one digit, so its sin^23x is sin²(3x).
		if first.kind == numeral && len(first.text) > 1 && allDigits(first.text) && closers[p.peek().kind] == 0 {
			return p.fail(first, unclearDigits, "name", t.text, "digits", first.text, "first", first.text[:1], "rest", first.text[1:])
		}
	}
	result := p.applied(t, nil)
	if base != nil {
		result = logarithm(result.a, base)
	}
	if exponent != nil {
		return power(result, exponent)
	}
	return result
}

// methodCall = operand "." name "(" [ expression { "," expression } ] ")"
func (p *parser) methodCall(receiver *node) *node {
	t := p.next()
	t.text = cmp.Or(aliases[t.text[1:]], t.text[1:])
	return p.applied(t, receiver)
}

// applied reads a function's arguments. A method already has the first.
func (p *parser) applied(t token, receiver *node) *node {
	rule, ok := compounds[t.text]
	if !ok {
		rule = compound{1, func(a, _ *node) *node { return call(t.text, a) }}
	}
	opener := p.peek().kind
	if rule.arguments == 1 && closers[opener] == 0 {
		return rule.build(p.bareArgument(t), nil)
	}
	var arguments []*node
	if receiver != nil {
		arguments = append(arguments, receiver)
	}
	if receiver != nil && opener == '(' && p.tokens[1].kind == ')' {
		p.tokens = p.tokens[2:]
	} else {
		arguments = append(arguments, p.group(true)...)
	}
	switch count := len(arguments); {
	case rule.arguments == 1 && count == 1:
		return rule.build(arguments[0], nil)
	case t.text == "log" && count == 2:
		return p.withBase(t, arguments[0], arguments[1], opener == '[')
	case rule.arguments == 1:
		return p.fail(t, "needs_one", "name", t.text)
	case rule.arguments == 2 && count != 2:
		return p.fail(t, "needs_two", "name", t.text)
	case count == 1:
		return p.fail(t, "needs_several", "name", t.text)
	}
	result := arguments[0]
	for _, argument := range arguments[1:] {
		result = rule.build(result, argument)
	}
	return result
}

// withBase reads log(a, b). Python puts the base second, and Julia and Mathematica first.
func (p *parser) withBase(t token, a, b *node, mathematica bool) *node {
	switch {
	case mathematica, a.constant() && !b.constant():
		return logarithm(b, a)
	case b.constant() && !a.constant():
		return logarithm(a, b)
	}
	return p.fail(t, "unclear_base")
}

// bareArgument reads the 2πx of "cos 2πx". Like a textbook, it stops at an operator or at the next
// function, and at a bracket once it has a variable: sin x cos y, sin x (1 + y), but cos 2π(x + 1).
func (p *parser) bareArgument(function token) *node {
	argument := p.nested(function, powerLevel)
	for p.peek().kind == atom || p.peek().kind != name && p.atFactor() && argument.constant() {
		argument = binary(opMul, argument, p.nested(function, powerLevel))
	}
	return argument
}

// root = ("√" | "∛" | "∜" | "\sqrt" ["[" expression "]"]) (group | power)
func (p *parser) root(sign token) *node {
	degree := number(max(2, float64(sign.kind-'√'+2)))
	if after := p.afterGroup(); strings.HasSuffix(sign.text, "sqrt") && p.peek().kind == '[' && (after.kind == numeral || startsFactor(after.kind)) {
		degree = p.group(false)[0]
	}
	if closers[p.peek().kind] == 0 {
		return nthRoot(p.nested(sign, powerLevel), degree)
	}
	return nthRoot(p.group(false)[0], degree)
}

// texArgument = group | digit | constant | variable, so that \frac12 is a half.
func (p *parser) texArgument() *node {
	t := p.peek()
	if t.kind == numeral && len(t.text) > 1 && allDigits(t.text[:2]) {
		p.tokens[0] = numeralAt(t.text[1:], t.position+1)
		return numeralAt(t.text[:1], t.position).leaf
	}
	if t.kind == numeral || t.kind == atom {
		return p.next().leaf
	}
	return p.group(false)[0]
}

func allDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }
