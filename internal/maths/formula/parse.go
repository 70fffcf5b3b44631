package formula

import (
	"slices"
	"strconv"

	"downhill/internal/base/i18n"
	"downhill/internal/base/problem"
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

// fenced holds the brackets that are functions.
var fenced = map[kind]struct {
	closer   kind
	function string
}{leftBar: {rightBar, "abs"}, '⌊': {'⌋', "floor"}, '⌈': {'⌉', "ceil"}}

// parser is a Pratt parser. After its first error it sees only the end, so every rule soon returns.
type parser struct {
	tokens    []token
	variables *variables
	depth     int
	inBars    bool // the next | after an operand closes, not opens
	inNorm    bool // and so does the next ‖
	refusal   *problem.Error
}

// parse also reports which of x and y appear.
func parse(text string) (tree *node, appears [2]bool, refusal *problem.Error) {
	var p parser
	if p.tokens, p.variables, refusal = scan(text); refusal != nil {
		return nil, appears, refusal
	}
	if tree = p.expression(sumLevel); p.peek().kind != end {
		p.expected("operator")
	}
	if p.refusal != nil {
		return nil, appears, p.refusal
	}
	appears, refusal = p.variables.assign()
	return tree, appears, refusal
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
	for p.peek().kind == method {
		left = p.methodCall(left)
	}
	for {
		operator, ok := infix[p.peek().kind]
		switch {
		case ok && operator.op == opPow:
			left = p.raised(left)
		case ok && operator.level >= level:
			p.next()
			left = binary(operator.op, left, p.expression(operator.level+1))
		case level <= productLevel && p.atFactor():
			p.checkLabel()
			left = binary(opMul, left, p.expression(powerLevel))
		case level <= productLevel && p.peek().kind == numeral: // (x + 1)2 could be a product or a power.
			return p.expected("operator_before_number")
		default:
			return left
		}
	}
}

// raised = operand "^" power ["_" digits]. TeX lets a variable's index follow its exponent.
func (p *parser) raised(base *node) *node {
	exponent := p.nested(p.next(), powerLevel)
	if u := p.variables.plain(base); p.peek().kind == subscript && u != nil {
		u.index = p.next().index()
	}
	return power(base, exponent)
}

// atFactor reports whether the next token can follow an operand as a factor.
func (p *parser) atFactor() bool {
	return startsFactor(p.peek().kind) || p.peek().kind == '|' && !p.inBars || p.peek().kind == '‖' && !p.inNorm
}

func startsFactor(k kind) bool {
	return slices.Contains([]kind{atom, name, ruleFunction, fraction, '√', '∛', '∜'}, k) || closers[k] != 0 || fenced[k].closer != 0
}

// afterGroup returns the token after the first closer of the bracket that comes next, or the end.
func (p *parser) afterGroup() token {
	closer := closers[p.peek().kind]
	if i := slices.IndexFunc(p.tokens, func(t token) bool { return t.kind == closer }); i >= 0 && closer != 0 {
		return p.tokens[i+1]
	}
	return p.tokens[len(p.tokens)-1]
}

// operand = number | constant | variable | sign operand | group | bars | fence | root | fraction | application
func (p *parser) operand() *node {
	switch p.peek().kind {
	case numeral, atom:
		t := p.next()
		p.checkE(t)
		return t.leaf
	case '+':
		return p.nested(p.next(), signLevel)
	case '-':
		return &node{op: opNeg, a: p.nested(p.next(), signLevel)}
	case '|':
		return p.bars()
	case leftBar, '⌊', '⌈':
		fence := fenced[p.peek().kind]
		return call(fence.function, p.enclosed(fence.closer, false)[0])
	case '√', '∛', '∜':
		return p.root(p.next())
	case fraction:
		p.next()
		return binary(opDiv, p.texArgument(), p.texArgument())
	case ruleFunction:
		return p.ruleCall()
	case '‖':
		return p.norm()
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
	return p.enclosed(closer, list)
}

// enclosed reads from an opener to its closer.
func (p *parser) enclosed(closer kind, list bool) []*node {
	opener, outer := p.next(), p.inBars
	p.inBars = false
	items := []*node{p.nested(opener, sumLevel)}
	if p.accept(over) {
		items[0] = binary(opDiv, items[0], p.nested(opener, sumLevel))
	}
	for list && p.accept(',') {
		items = append(items, p.nested(opener, sumLevel))
	}
	p.inBars = outer
	p.close(opener, closer)
	return items
}

func (p *parser) close(opener token, closer kind) {
	if p.accept(closer) {
		return
	}
	if closer == rightBar {
		closer = '|'
	}
	p.expected("closer", "closer", string(rune(closer)), "opener", opener.text, "position", opener.position)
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

func numeralAt(text string, position int) token {
	value, _ := strconv.ParseFloat(text, 64) // It is part of a number that the scanner has checked.
	return token{kind: numeral, text: text, position: position, leaf: number(value)}
}
