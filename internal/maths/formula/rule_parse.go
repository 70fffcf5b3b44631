package formula

import (
	"regexp"
	"slices"
	"strings"

	"downhill/internal/base/problem"
)

// assignment is one statement of a rule.
type assignment struct {
	target token
	start  bool // it gives state its first value
	once   bool // it stands where code runs only before the first step
	// inPlace says that it changes an array, as += and [:] = do, and filled that it makes one, as zeros_like does.
	inPlace, filled bool
	value           *node
	reads           []token // the variables in value
}

func (a assignment) name() string { return a.target.leaf.name }

func (a assignment) readsName(name string) bool {
	return slices.ContainsFunc(a.reads, func(t token) bool { return t.leaf.name == name })
}

func (a assignment) copiesItself() bool { return a.value.op == opVariable && a.value.name == a.name() }

func (a assignment) advancesTime() bool {
	v := a.value
	return a.name() == Time && v.op == opAdd && (v.a.name == Time && v.b.is(1) || v.a.is(1) && v.b.name == Time)
}

// number returns the value of a statement that has nothing but numbers.
func (a assignment) number() (float64, bool) {
	isNumber := true
	a.value.walk(func(n *node) { isNumber = isNumber && n.op != opVariable && !n.op.joinsCoordinates() })
	if !isNumber {
		return 0, false
	}
	return a.value.valueAt(nil), true
}

// storedText spells a stored name as it was typed.
func (t *token) storedText() string {
	if strings.ContainsAny(t.text, "[(") {
		return t.text
	}
	return "self." + t.text
}

var (
	startWord = startsWith(`start +[\\\pL]`)
	assign    = startsWith(`([-+*/])?=`, `:=`, `[←≔]`, `<-`, `\\(?:leftarrow|gets|coloneqq)`)
)

// assignments = ["start"] name { "," name } ("=" | "←" | "+=" | "-=" | "*=" | "/=") expression { "," expression }
func (s *scanner) assignments() (all statements) {
	start := startWord.MatchString(s.rest())
	if start {
		s.offset += len("start")
	}
	for more := true; more; more = s.accept(comma) {
		if s.skip(); s.rest() == "" {
			break
		}
		for _, target := range s.next() {
			all = append(all, assignment{target: target, start: start})
		}
	}
	sign := s.read(assign)
	switch {
	case len(all) == 0:
		s.fail(s.position(), "rule.not_assignment")
	case sign == nil && len(all) == 1 && strings.Contains(all[0].target.text, ".setdefault("):
	case sign == nil:
		s.fail(all[0].target.position, "rule.not_assignment")
	default:
		for i := range all {
			s.readValue(all[:i+1], sign[1])
		}
		s.accept(comma) // A sentence's, or one before the next statement.
		if s.refusal == nil {
			return all
		}
	}
	return nil
}

// readValue reads the value of the last of the names on one line.
func (s *scanner) readValue(line statements, operator string) {
	a, earlier := &line[len(line)-1], line[:len(line)-1]
	if a.target.kind != atom || a.target.leaf.op != opVariable {
		s.fail(a.target.position, "rule.reserved_name", "name", problem.Quote(a.target.text))
	}
	if s.refusal != nil || len(earlier) > 0 && !s.accept(comma) {
		s.fail(a.target.position, "rule.not_assignment")
		return
	}
	from := s.offset
	a.value, a.reads = s.ruleExpression()
	a.filled, a.inPlace = len(a.reads) == 0 && madeArray.MatchString(s.text[from:s.offset]), operator != "" || a.target.view
	if operator != "" {
		old := a.target
		old.time, old.leaf = "", variable(a.name())
		a.value, a.reads = binary(infix[kind(operator[0])].op, old.leaf, a.value), slices.Insert(a.reads, 0, old)
	}
	// Python works out all the values first, which running them in order would not.
	if slices.ContainsFunc(earlier, func(b assignment) bool { return a.readsName(b.name()) && !b.copiesItself() }) {
		s.fail(a.target.position, "rule.at_once")
	}
}

var madeArray = regexp.MustCompile(filledPattern)

// ruleExpression reads to the end of a value: a semicolon or a comma outside brackets, or a new line that nothing carries on from.
func (s *scanner) ruleExpression() (*node, []token) {
	var tokens []token
	depth, last := 0, s.position()
	for {
		from := s.offset
		newLine := s.skip()
		// A backslash continues a line of Python.
		newLine = newLine && !strings.HasPrefix(strings.TrimLeft(s.text[from:], " "), "\\\n")
		rest := s.rest()
		unfinished := len(tokens) == 0 || infix[tokens[len(tokens)-1].kind].level > 0 || strings.IndexAny(rest, "+-*/") == 0
		if rest == "" || rest[0] == ';' || rest[0] == ',' && depth <= 0 || newLine && (depth <= 0 && !unfinished || s.atStatement()) {
			s.offset = from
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
	if n := len(tokens) - 1; n > 0 && tokens[n].kind == '.' {
		tokens = tokens[:n] // A sentence's end.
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

func (s *scanner) atStatement() bool {
	ahead := *s
	return returning.MatchString(s.rest()) || ruleWord.MatchString(s.rest()) && ahead.next() != nil && ahead.accept(assign)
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
