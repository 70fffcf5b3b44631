package formula

import (
	"slices"
	"strings"

	"downhill/internal/base/problem"
)

// assignment is one statement of a rule.
type assignment struct {
	target token
	start  bool // it gives state its first value
	value  *node
	reads  []token // the variables in value
}

func (a *assignment) name() string { return a.target.leaf.name }

var (
	startWord = startsWith(`start +[\\\pL]`)
	assign    = startsWith(`(?:\[:\] *)?(?:([-+*/])?=|:=|[←≔]|<-|\\(?:leftarrow|gets|coloneqq))`)
)

// assignments = assignment { (";" | new line) assignment }
func (s *scanner) assignments() (all []assignment) {
	for s.skip(); !s.finished(); s.skip() {
		all = append(all, s.assignment())
	}
	return all
}

// assignment = ["start"] name ("=" | "←" | "+=" | "-=" | "*=" | "/=") expression
func (s *scanner) assignment() (a assignment) {
	if a.start = startWord.MatchString(s.rest()); a.start {
		s.offset += len("start")
		s.skip()
	}
	position := s.position()
	target := s.next()
	sign := s.read(assign)
	if len(target) != 1 || sign == nil {
		s.fail(position, "rule.not_assignment")
		return a
	}
	if a.target = target[0]; a.target.kind != atom || a.target.leaf.op != opVariable {
		s.fail(position, "rule.reserved_name", "name", problem.Quote(a.target.text))
		return a
	}
	if a.value, a.reads = s.ruleExpression(); sign[1] != "" {
		old := a.target
		old.time = ""
		a.value, a.reads = binary(infix[kind(sign[1][0])].op, old.leaf, a.value), slices.Insert(a.reads, 0, old)
	}
	return a
}

// ruleExpression reads to the end of a statement: a semicolon, or a new line outside brackets that no operator carries on from.
func (s *scanner) ruleExpression() (*node, []token) {
	var tokens []token
	depth, last := 0, s.position()
	for {
		newLine := s.skip()
		unfinished := len(tokens) > 0 && infix[tokens[len(tokens)-1].kind].level > 0 || strings.IndexAny(s.rest(), "+-*/") == 0
		if s.rest() == "" || s.rest()[0] == ';' || newLine && (depth <= 0 && !unfinished || s.atAssignment()) {
			break
		}
		for _, t := range s.next() {
			if tokens, last = append(tokens, t), s.position(); closers[t.kind] != 0 {
				depth++
			} else if strings.ContainsRune(")]}", rune(t.kind)) {
				depth--
			}
		}
	}
	if n := len(tokens) - 1; n > 0 && (tokens[n].kind == ',' || tokens[n].kind == '.') {
		tokens = tokens[:n] // A sentence's punctuation.
	}
	reads := slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return t.kind != atom || t.leaf.op != opVariable })
	p := parser{tokens: append(tokens, token{kind: end, position: last}), variables: s.variables, refusal: s.refusal}
	tree := p.expression(sumLevel)
	if p.peek().kind != end {
		p.expected("operator")
	}
	if s.refusal = p.refusal; s.refusal != nil {
		s.offset = len(s.text)
	}
	return tree, reads
}

func (s *scanner) atAssignment() bool {
	ahead := *s
	return ruleWord.MatchString(s.rest()) && ahead.next() != nil && ahead.accept(assign)
}

// ruleFunctions gives the number of arguments of each function that only rules have.
var ruleFunctions = map[string]int{"grad": 1, "sum": 1, "norm": 1, "clip": 3, "clamp": 3, "where": 3}

// ruleCall = name "(" [ comparison "," ] expression { "," expression } ")"
func (p *parser) ruleCall() *node {
	t, opener := p.next(), p.next()
	arguments := []*node{p.nested(opener, sumLevel)}
	if t.text == "where" {
		arguments[0] = p.comparison(opener, arguments[0])
	}
	for p.accept(',') {
		arguments = append(arguments, p.nested(opener, sumLevel))
	}
	if p.close(opener, ')'); len(arguments) != ruleFunctions[t.text] {
		return p.fail(t, "rule.arguments", "name", t.text, "count", ruleFunctions[t.text])
	}
	switch t.text {
	case "clip", "clamp":
		return binary(opMin, binary(opMax, arguments[0], arguments[1]), arguments[2])
	case "where":
		return &node{op: opWhere, a: arguments[1], b: arguments[2], c: arguments[0]}
	}
	return &node{op: map[string]op{"grad": opGradient, "sum": opSum, "norm": opNorm}[t.text], a: arguments[0]}
}

// comparison = expression ("<" | "≤" | ">" | "≥") expression
func (p *parser) comparison(opener token, left *node) *node {
	sign := p.peek().kind
	op, ok := map[kind]op{'<': opLess, '>': opLess, '≤': opAtMost, '≥': opAtMost}[sign]
	if !ok {
		return p.expected("comparison")
	}
	p.next()
	right := p.nested(opener, sumLevel)
	if sign == '>' || sign == '≥' {
		left, right = right, left
	}
	return binary(op, left, right)
}

// norm = "‖" expression "‖" ["_2"]
func (p *parser) norm() *node {
	opener, outer := p.next(), p.inNorm
	p.inNorm = true
	inside := p.nested(opener, sumLevel)
	p.close(opener, '‖')
	if p.inNorm = outer; p.peek().kind == subscript && p.peek().index() == "2" {
		p.next()
	}
	return &node{op: opNorm, a: inside}
}
