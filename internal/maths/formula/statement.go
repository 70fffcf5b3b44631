package formula

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"downhill/internal/base/problem"
)

// statement is an expression, with the names that it is assigned to.
type statement struct {
	position int
	names    []string
	function bool // it is a function's whole body, so no other statement can follow
	tokens   []token
}

// local is a name that an earlier statement, or a parameter's default, has given a value.
type local struct {
	tokens   []token
	position int
	used     bool
}

var (
	semicolon = startsWith(`;`)
	returning = startsWith(`return\b`)
	// closing is what may follow the last expression.
	closing = startsWith(`[.,;]?\s*$`, `end\b`)
)

// scan returns the tokens of the last statement, with the earlier ones written into it.
//
//	formula = { statement (";" | new line) } statement [ "end" ]
func scan(text string) ([]token, *variables, *problem.Error) {
	s := scanner{variables: newVariables(), locals: map[string]*local{}}
	s.text, s.positions = normalize(text, unicode.ToLower)
	s.text = withoutTypefaces(s.text)
	s.skipRendering()
	last := s.statement()
	for !s.finished() {
		s.define(last)
		last = s.statement()
	}
	for _, name := range slices.Sorted(maps.Keys(s.locals)) {
		s.checkUsed(name)
	}
	if len(last.names) > 1 {
		s.fail(last.position, "one_function")
	}
	return append(last.tokens, s.take(end, "", nil)), s.variables, s.refusal
}

// skipRendering passes over the flattened copy that Wikipedia puts before an equation's TeX.
func (s *scanner) skipRendering() {
	rendering, source, _ := strings.Cut(s.text, `{\displaystyle`)
	if strings.Contains(rendering, "=") && strings.Contains(source, "=") && !strings.Contains(rendering, `\`) {
		s.offset = len(rendering)
	}
}

func (s *scanner) finished() bool {
	for s.rest() != "" && (s.accept(semicolon) || s.accept(closing)) {
		s.skip()
	}
	return s.rest() == ""
}

// statement = { head } expression [ "." | "," ]
func (s *scanner) statement() statement {
	s.skip()
	st := statement{position: s.position()}
	for s.head(&st) {
		s.skip()
	}
	for !s.endsStatement(s.skip()) {
		if st.tokens = append(st.tokens, s.next()...); len(st.tokens) > MaxLength*2 {
			s.fail(st.position, "too_long_expanded", "limit", MaxLength*2)
		}
	}
	// The sentence's punctuation may stand inside the braces of {\displaystyle …}.
	last := len(st.tokens) - 1
	if last > 0 && st.tokens[last].kind == '}' {
		last--
	}
	if last > 0 && (st.tokens[last].kind == '.' || st.tokens[last].kind == ',') {
		st.tokens = slices.Delete(st.tokens, last, last+1)
	}
	return st
}

// endsStatement looks ahead. A new line continues the expression unless it starts with a head.
func (s *scanner) endsStatement(newLine bool) bool {
	rest := s.rest()
	if rest == "" || rest[0] == ';' || returning.MatchString(rest) || closing.MatchString(rest) {
		return true
	}
	ahead := *s
	ahead.variables, ahead.locals = newVariables(), map[string]*local{}
	return newLine && ahead.head(&statement{})
}

// define gives each of a statement's names its value.
func (s *scanner) define(st statement) {
	values := splitAtCommas(st.tokens)
	if len(values) == 1 && len(st.names) == 2 {
		values = s.variables.unpack(st.tokens)
	}
	if st.function || len(values) != len(st.names) {
		s.fail(st.position, "one_function")
		return
	}
	for i, name := range st.names {
		s.checkUsed(name)
		s.locals[name] = &local{tokens: values[i], position: st.position}
	}
}

// checkUsed refuses a value that nothing reads: it may be the loss that was meant.
func (s *scanner) checkUsed(name string) {
	if l := s.locals[name]; l != nil && !l.used {
		s.fail(l.position, "unused", "name", problem.Quote(name))
	}
}

func splitAtCommas(tokens []token) [][]token {
	parts, depth := [][]token{nil}, 0
	for _, t := range tokens {
		switch {
		case t.kind == ',' && depth == 0:
			parts = append(parts, nil)
			continue
		case closers[t.kind] != 0:
			depth++
		case t.kind == ')' || t.kind == ']' || t.kind == '}':
			depth--
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], t)
	}
	return parts
}

// expand takes a local name, and returns its value in brackets.
func (s *scanner) expand(name string) []token {
	l, opener := s.locals[name], s.take('(', name, nil)
	if entry.MatchString(s.rest()) {
		return s.fail(opener.position, "indexed_local", "name", problem.Quote(name))
	}
	l.used = true
	return slices.Concat([]token{opener}, l.tokens, []token{{kind: ')', text: ")", position: opener.position}})
}
