package formula

import "strings"

var (
	identifier = startsWith(`\\?(\pL(?:_*[\pL\d])*)(?: *_ *(?:\{((?:[^{}]|\{[^{}]*\})*)\}|([\pL\d]*)))?`)
	equals     = startsWith(`:?=`, `[≔≜≡]`, `\\(?:coloneqq|triangleq|equiv)`, `<-`)
	arrow      = startsWith(`[-=]>`, `[↦→]`, `\\mapsto`)
	def        = startsWith(`def\b`)
	julia      = startsWith(`function\b`)
	lambda     = startsWith(`lambda\b`)
	at         = startsWith(`@`)
	colon      = startsWith(`(?:-> *[\w.]+ *)?:`)
	comma      = startsWith(`,`)
	display    = startsWith(`\{ *\\displaystyle`)
	opening    = startsWith(`[(\[](?: *[(\[{])?`)
	shutting   = startsWith(`(?:[)\]}] *)?[)\]]`)
	anyList    = startsWith(`\([^()]*\)`)
	annotation = startsWith(`::? *[\w.]+(?:\[[^\[\]]*\])?`, `\? *\w+`)
	preset     = startsWith(`= *`)
)

// head reads one of the things that can stand before an expression, and reports whether there was one.
//
//	head = "return" | "{\displaystyle"
//	     | "def" name parameters ":" | "function" [name "="] name parameters
//	     | "lambda" list ":" | "@" parameters | (parameters | list) "->"
//	     | name parameters "=" | list "="
func (s *scanner) head(st *statement) bool {
	from := s.offset
	var list []parameter
	// matched goes back to the start after a form that does not fit.
	matched := func(ok bool) bool {
		if !ok {
			s.offset, list = from, nil
		}
		return ok
	}
	switch {
	case s.accept(returning):
	case display.MatchString(s.rest()):
		st.tokens = append(st.tokens, s.take('{', "{", nil))
	case matched(s.accept(def) && s.name() != "" && s.parameters(&list) && s.accept(colon)),
		matched(s.accept(julia) && s.name() != "" && (!s.accept(equals) || s.name() != "") && s.parameters(&list)):
	case matched(s.accept(lambda) && s.list(&list, false) && s.accept(colon)),
		matched(s.accept(at) && s.parameters(&list)),
		matched((s.parameters(&list) || s.list(&list, false)) && s.accept(arrow)),
		matched(s.name() != "" && (s.parameters(&list) || s.accept(anyList)) && s.accept(equals)):
		st.function = true
	case matched(s.names(st)):
	default:
		return false
	}
	s.declare(list)
	return true
}

// name returns the name that comes next, or "". It spells x_{1} as x_1, and Mathematica's x_ as x.
func (s *scanner) name() string {
	match := s.read(identifier)
	if match == nil || isFunction(match[1]) && !isGreek(match[1]) {
		return ""
	}
	if index := strings.TrimSpace(match[2] + match[3]); index != "" {
		return match[1] + "_" + index
	}
	return match[1]
}

// names = name { "," name } "="
func (s *scanner) names(st *statement) bool {
	names := []string{s.name()}
	for names[len(names)-1] != "" && s.accept(comma) {
		names = append(names, s.name())
	}
	if names[len(names)-1] == "" || !s.accept(equals) {
		return false
	}
	st.names = names
	return true
}

// parameter is a name in a function's head. One with a default is a constant.
type parameter struct {
	name  string
	value []token
}

// parameters = "(" list ")", in any brackets, single or double
func (s *scanner) parameters(list *[]parameter) bool {
	from := s.offset
	if s.accept(opening) && s.list(list, true) && s.accept(shutting) {
		return true
	}
	s.offset, *list = from, nil
	return false
}

// list = parameter { "," parameter }; parameter = name [type] ["=" number]
func (s *scanner) list(list *[]parameter, typed bool) bool {
	for more := true; more; more = s.accept(comma) {
		p := parameter{name: strings.TrimSuffix(s.name(), "_real")} // Mathematica's x_Real
		if p.name == "" {
			return false
		}
		if typed {
			s.accept(annotation)
		}
		if len(*list) > 0 && !arrow.MatchString(strings.TrimLeft(s.rest(), " ")) && s.accept(preset) {
			if strings.HasPrefix(s.rest(), "-") {
				p.value = s.next()
			}
			if !digits.MatchString(s.rest()) {
				return false
			}
			p.value = append(p.value, s.next()...)
		}
		*list = append(*list, p)
	}
	return true
}

func (s *scanner) declare(list []parameter) {
	var names []string
	for _, p := range list {
		if p.value == nil {
			names = append(names, p.name)
		} else {
			s.locals[p.name] = &local{tokens: p.value, used: true}
		}
	}
	if names != nil {
		s.variables.declare(names)
	}
}
