package formula

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"downhill/internal/problem"
)

// kind is a token's sort: one of these, or the character of an operator or a bracket.
type kind rune

const (
	end      kind = -iota - 1
	numeral       // digits
	atom          // a constant or a variable
	name          // of a function
	fraction      // TeX's \frac
)

type token struct {
	kind     kind
	text     string
	position int
	leaf     *node // of a numeral or an atom
}

var (
	// heading matches "f(x, y) =" or "z =".
	heading = regexp.MustCompile(`^[ $]*(?:loss|cost|[a-wyz]) *(?:\(([^()]*)\))? *:?=`)
	// filler matches what means nothing here: spaces, a Python module, TeX's sizing.
	filler    = regexp.MustCompile(`^(?:[ $]|\\left|\\right|\\[,; ]|(?:np|jnp|numpy|math|torch|tf|nn|functional|f)\.)+`)
	digits    = regexp.MustCompile(`^(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?`)
	word      = regexp.MustCompile(`^\\?[\pL_][\pL\d_]*`)
	wordStart = regexp.MustCompile(`^\\?[\pL_]`)
	subscript = regexp.MustCompile(`^(?:_?\d+|_\{\d+\}|\[\d+\])`)
	// longerName matches the rest of a name such as atan2, which must not be read as atan(2·…).
	longerName = regexp.MustCompile(`^(?:\d+\(|_)`)
)

var symbols = map[string]kind{
	"**": '^', ".^": '^', ".*": '*', "./": '/', `\cdot`: '*', `\times`: '*', `\frac`: fraction,
}

// words lists every function and constant, longest first, so that sinh is not sin·h.
var words = func() []string {
	all := slices.Concat(slices.Collect(maps.Keys(functions)), slices.Collect(maps.Keys(compounds)),
		slices.Collect(maps.Keys(aliases)), slices.Collect(maps.Keys(constants)))
	slices.SortFunc(all, func(a, b string) int { return len(b) - len(a) })
	return all
}()

type scanner struct {
	text      string
	positions []int
	offset    int
	variables variables
}

// scan splits text into tokens, the last of which is the end.
func scan(text string) ([]token, *problem.Error) {
	s := scanner{variables: newVariables()}
	s.text, s.positions = normalize(text)
	if match := heading.FindStringSubmatch(s.text); match != nil {
		s.offset = len(match[0])
		s.variables.declare(match[1])
	}
	var tokens []token
	for {
		s.offset += len(filler.FindString(s.rest()))
		t, refusal := s.next()
		if refusal != nil {
			return nil, refusal
		}
		if tokens = append(tokens, t); t.kind == end {
			return tokens, s.variables.assign(tokens)
		}
	}
}

func (s *scanner) rest() string { return s.text[s.offset:] }

func (s *scanner) take(k kind, text string, leaf *node) token {
	t := token{k, text, s.positions[s.offset], leaf}
	s.offset += len(text)
	return t
}

func (s *scanner) next() (token, *problem.Error) {
	rest := s.rest()
	if rest == "" {
		return s.take(end, "", nil), nil
	}
	if text := digits.FindString(rest); text != "" {
		value, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return token{}, refuse(s.positions[s.offset], "huge_number", "found", problem.Quote(text))
		}
		return s.take(numeral, text, number(value)), nil
	}
	for text, k := range symbols {
		if strings.HasPrefix(rest, text) {
			return s.take(k, text, nil), nil
		}
	}
	if wordStart.MatchString(rest) {
		return s.word()
	}
	r, _ := utf8.DecodeRuneInString(rest)
	return s.take(kind(r), string(r), nil), nil
}

// word takes the first name from a run of letters such as "xsinx".
func (s *scanner) word() (token, *problem.Error) {
	s.offset += len(s.rest()) - len(strings.TrimPrefix(s.rest(), `\`))
	rest := s.rest()
	variable := s.variables.prefix(rest)
	for _, known := range words {
		after, ok := strings.CutPrefix(rest, known)
		if !ok || len(known) <= len(variable) {
			continue
		}
		if leaf := constants[known]; leaf != nil {
			return s.take(atom, known, leaf), nil
		}
		if longerName.MatchString(after) {
			return token{}, s.unknownWord()
		}
		t := s.take(name, known, nil)
		t.text = cmp.Or(aliases[known], known)
		return t, nil
	}
	if variable == "" {
		return token{}, s.unknownWord()
	}
	variable += subscript.FindString(rest[len(variable):])
	return s.take(atom, variable, &node{op: opVariable, name: variableName(variable)}), nil
}

// unknownWord blames the whole word, although its first letters may have meant something.
func (s *scanner) unknownWord() *problem.Error {
	start := len(strings.TrimRightFunc(s.text[:s.offset], func(r rune) bool { return 'a' <= r && r <= 'z' }))
	return refuse(s.positions[start], "unknown_name", "found", problem.Quote(word.FindString(s.text[start:])))
}
