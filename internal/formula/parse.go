package formula

import (
	"downhill/internal/i18n"
	"downhill/internal/problem"
)

// How tightly each form binds, in parsing and in printing.
const (
	sumLevel = iota + 1
	productLevel
	signLevel
	powerLevel
	atomLevel
)

var infix = map[kind]struct {
	op    op
	level int
}{
	'+': {opAdd, sumLevel}, '-': {opSub, sumLevel},
	'*': {opMul, productLevel}, '/': {opDiv, productLevel},
	'^': {opPow, powerLevel},
}

var closers = map[kind]kind{'(': ')', '[': ']', '{': '}'}

// parser is a Pratt parser. After its first error it sees only the end, so every rule soon returns.
type parser struct {
	tokens  []token
	depth   int
	inBars  bool // the next | after an operand closes, not opens
	refusal *problem.Error
}

// formula = [heading] expression
func parse(text string) (*node, *problem.Error) {
	tokens, refusal := scan(text)
	if refusal != nil {
		return nil, refusal
	}
	p := parser{tokens: tokens}
	tree := p.expression(sumLevel)
	if p.peek().kind != end {
		p.expected("operator")
	}
	return tree, p.refusal
}

func (p *parser) peek() token { return p.tokens[0] }

func (p *parser) next() token {
	t := p.peek()
	if t.kind != end {
		p.tokens = p.tokens[1:]
	}
	return t
}

func (p *parser) accept(k kind) bool { return p.peek().kind == k && p.next().kind == k }

// fail keeps the first error, and returns a stand-in for what could not be read.
func (p *parser) fail(at token, message string, args ...any) *node {
	if p.refusal == nil {
		p.refusal = refuse(at.position, message, args...)
	}
	p.tokens = p.tokens[len(p.tokens)-1:]
	return number(0)
}

func (p *parser) expected(what string, args ...any) *node {
	t, wanted := p.peek(), i18n.Message{ID: "formula.wanted." + what, Args: args}
	if t.kind == end {
		return p.fail(t, "ends_early", "wanted", wanted)
	}
	return p.fail(t, "unexpected", "wanted", wanted, "found", problem.Quote(t.text))
}

// nested reads an expression one level deeper than the token that opens it.
func (p *parser) nested(opener token, level int) *node {
	if p.depth == MaxDepth {
		return p.fail(opener, "too_deep", "limit", MaxDepth)
	}
	p.depth++
	defer func() { p.depth-- }()
	return p.expression(level)
}

// expression = operand { [operator] operand }, over operators that bind at least as tightly as level.
// A product with no sign binds like one with it: 1/2x is (1/2)·x.
func (p *parser) expression(level int) *node {
	left := p.operand()
	for {
		operator, ok := infix[p.peek().kind]
		switch {
		case ok && operator.op == opPow:
			left = binary(opPow, left, p.nested(p.next(), powerLevel))
		case ok && operator.level >= level:
			p.next()
			left = binary(operator.op, left, p.expression(operator.level+1))
		case level <= productLevel && p.atFactor():
			left = binary(opMul, left, p.expression(powerLevel))
		case level <= productLevel && p.peek().kind == numeral: // (x + 1)2 could be a product or a power.
			return p.expected("operator_before_number")
		default:
			return left
		}
	}
}

// atFactor reports whether the next token can follow an operand as a factor.
func (p *parser) atFactor() bool {
	k := p.peek().kind
	return k == atom || k == name || k == fraction || k == '√' || closers[k] != 0 || k == '|' && !p.inBars
}

// operand = number | constant | variable | sign operand | group | bars | root | fraction | application
func (p *parser) operand() *node {
	switch p.peek().kind {
	case numeral, atom:
		return p.next().leaf
	case '+':
		return p.nested(p.next(), signLevel)
	case '-':
		return &node{op: opNeg, a: p.nested(p.next(), signLevel)}
	case '|':
		return p.bars()
	case '√':
		if root := p.next(); closers[p.peek().kind] == 0 {
			return call("sqrt", p.nested(root, powerLevel))
		}
		return call("sqrt", p.group(false)[0])
	case fraction:
		p.next()
		return binary(opDiv, p.group(false)[0], p.group(false)[0])
	case name:
		return p.application()
	case '(', '[', '{':
		return p.group(false)[0]
	default:
		return p.expected("operand")
	}
}

// group = "(" expression { "," expression } ")", in any kind of bracket; commas only in a list.
func (p *parser) group(list bool) []*node {
	closer := closers[p.peek().kind]
	if closer == 0 {
		return []*node{p.expected("bracket")}
	}
	opener, outer := p.next(), p.inBars
	p.inBars = false
	items := []*node{p.nested(opener, sumLevel)}
	for list && p.accept(',') {
		items = append(items, p.nested(opener, sumLevel))
	}
	p.inBars = outer
	p.close(opener, closer)
	return items
}

func (p *parser) close(opener token, closer kind) {
	if !p.accept(closer) {
		p.expected("closer", "closer", string(rune(closer)), "opener", opener.text, "position", opener.position)
	}
}

// bars = "|" expression "|"
func (p *parser) bars() *node {
	opener, outer := p.next(), p.inBars
	p.inBars = true
	inside := p.nested(opener, sumLevel)
	closer := p.peek()
	p.close(opener, '|')
	if inside.constant() && p.atFactor() { // |2|x| − 1| would otherwise be |2|·x·|−1|.
		return p.fail(closer, "unclear_bars")
	}
	p.inBars = outer
	return call("abs", inside)
}

// application = name ["^" exponent] (group | bare argument)
func (p *parser) application() *node {
	t := p.next()
	if p.peek().kind != '^' {
		return p.applied(t)
	}
	exponent := p.nested(p.next(), powerLevel)
	if exponent.op != opNumber { // sin^-1 means arcsin to some and 1/sin to others.
		return p.fail(t, "unclear_power", "name", t.text)
	}
	return binary(opPow, p.applied(t), exponent)
}

func (p *parser) applied(t token) *node {
	rule, ok := compounds[t.text]
	if !ok {
		rule = compound{1, func(a, _ *node) *node { return call(t.text, a) }}
	}
	if rule.arguments == 1 && closers[p.peek().kind] == 0 {
		return rule.build(p.bareArgument(t), nil)
	}
	arguments := p.group(true)
	switch count := len(arguments); {
	case rule.arguments == 1 && count == 1:
		return rule.build(arguments[0], nil)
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

// bareArgument reads the 2πx of "cos 2πx". Like a textbook, it stops at an operator or at the next
// function, and at a bracket once it has a variable: sin x cos y, sin x (1 + y), but cos 2π(x + 1).
func (p *parser) bareArgument(function token) *node {
	argument := p.nested(function, powerLevel)
	for p.peek().kind == atom || p.peek().kind != name && p.atFactor() && argument.constant() {
		argument = binary(opMul, argument, p.nested(function, powerLevel))
	}
	return argument
}
