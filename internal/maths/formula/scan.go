package formula

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"downhill/internal/base/problem"
)

// kind is a token's sort: one of these, or the character of an operator or a bracket.
type kind rune

const (
	end       kind = -iota - 1
	numeral        // digits
	atom           // a constant or a variable
	name           // of a function
	method         // a function that follows its first argument, as in x.pow(2)
	fraction       // TeX's \frac
	over           // TeX's {1 \over 2}
	subscript      // one that follows an exponent, as in x^2_1
	leftBar        // a | that is known to open
	rightBar
	ruleFunction // one that only rules have
)

type token struct {
	kind     kind
	text     string
	position int
	leaf     *node  // of a numeral or an atom
	glued    bool   // no space comes before it
	time     string // the subscript of a rule's m_t or m_{t-1}
	// stored says that a rule's name is config['m'] or self.m, and view that it is m[:].
	stored, view bool
}

// index returns the digits of a subscript.
func (t token) index() string { return strings.Trim(t.text, "_{} ") }

var (
	digits     = startsWith(`(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`)
	vulgar     = startsWith(`(\d*) ?([¼-¾⅐-⅞])`)
	word       = startsWith(`\\?[\pL_][\pL\d_]*`)
	wordStart  = startsWith(`\\?[\pL_]`)
	sidedBar   = startsWith(`\\(?:(l)eft|bigg?(l)|right|bigg?r) *(?:\||\\[lr]?vert)`, `\\(?:(l)|r)vert`)
	lowered    = startsWith(`_ *(?:(\d+)|\{ *(\d+) *\})`)
	methodName = startsWith(`\.(\pL[\pL\d]*)\(`)
	// longerName matches the rest of a name such as atan2, which must not be read as atan(2·…).
	longerName = startsWith(`\d+\(`, `_\pL`)
)

var symbols = map[string]kind{
	"**": '^', ".^": '^', ".*": '*', "./": '/', ".+": '+', ".-": '-',
	`\cdot`: '*', `\times`: '*', `\ast`: '*', `\div`: '/', `\over`: over, `\{`: '{', `\}`: '}', `\vert`: '|',
	`\frac`: fraction, `\dfrac`: fraction, `\tfrac`: fraction, `\cfrac`: fraction, `\sqrt`: '√',
	`\lfloor`: '⌊', `\rfloor`: '⌋', `\lceil`: '⌈', `\rceil`: '⌉',
}

// words lists every function and constant, longest first, so that sinh is not sin·h.
var words = func() []string {
	all := slices.Concat(slices.Collect(maps.Keys(functions)), slices.Collect(maps.Keys(compounds)),
		slices.Collect(maps.Keys(aliases)), slices.Collect(maps.Keys(constants)))
	slices.SortFunc(all, func(a, b string) int { return len(b) - len(a) })
	return all
}()

func isFunction(text string) bool { return slices.Contains(words, text) && constants[text] == nil }

type scanner struct {
	text       string
	positions  []int
	offset     int
	variables  *variables
	locals     map[string]*local
	wholeWords bool // as in a rule, where kv is one name
	refusal    *problem.Error
	ruleState
}

func (s *scanner) rest() string { return s.text[s.offset:] }

func (s *scanner) position() int { return s.positions[s.offset] }

func (s *scanner) take(k kind, text string, leaf *node) token {
	t := token{kind: k, text: text, position: s.position(), leaf: leaf, glued: s.offset > 0 && s.text[s.offset-1] > ' '}
	s.offset += len(text)
	return t
}

// fail keeps the first error, and moves to the end.
func (s *scanner) fail(position int, message string, args ...any) []token {
	if s.refusal == nil {
		s.refusal = refuse(position, message, args...)
	}
	s.offset = len(s.text)
	return nil
}

// next returns the next token or, for a local name, the tokens that it stands for.
func (s *scanner) next() []token {
	rest := s.rest()
	if match := vulgar.FindStringSubmatch(rest); match != nil {
		return []token{s.take(numeral, match[0], mixedNumber(match[1], match[2]))}
	}
	if text := digits.FindString(rest); text != "" {
		if strings.HasPrefix(rest[len(text)-1:], "...") {
			text = text[:len(text)-1]
		}
		value, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return s.fail(s.position(), "huge_number", "found", problem.Quote(text))
		}
		return []token{s.take(numeral, text, number(value))}
	}
	if s.wholeWords {
		if t, ok := s.ruleToken(); ok {
			return []token{t}
		}
	}
	if k, text := s.symbol(); text != "" {
		return []token{s.take(k, text, nil)}
	}
	if wordStart.MatchString(rest) {
		return s.word()
	}
	if rest[0] == '%' {
		return s.fail(s.position(), "unclear_percent")
	}
	r, _ := utf8.DecodeRuneInString(rest)
	return []token{s.take(kind(r), string(r), nil)}
}

// symbol returns the operator or bracket of several characters that comes next, if any.
func (s *scanner) symbol() (kind, string) {
	rest := s.rest()
	if match := sidedBar.FindStringSubmatch(rest); match != nil {
		if strings.Join(match[1:], "") != "" {
			return leftBar, match[0]
		}
		return rightBar, match[0]
	}
	if text := lowered.FindString(rest); text != "" {
		return subscript, text
	}
	if match := methodName.FindStringSubmatch(rest); match != nil && isFunction(match[1]) {
		return method, "." + match[1]
	}
	for text, k := range symbols {
		if strings.HasPrefix(rest, text) {
			return k, text
		}
	}
	return end, ""
}

// mixedNumber returns the value of ½, or of 1½.
func mixedNumber(whole, character string) *node {
	var terms [3]*node
	for i, text := range append(strings.Split(norm.NFKC.String(character), "⁄"), whole) {
		value, _ := strconv.ParseFloat(text, 64)
		terms[i] = number(value)
	}
	part := binary(opDiv, terms[0], terms[1])
	if whole == "" {
		return part
	}
	return binary(opAdd, terms[2], part)
}

// knows reports whether a whole word has a meaning here.
func (s *scanner) knows(text string) bool {
	return slices.Contains(words, text) || s.locals[text] != nil || slices.Contains(s.variables.stems, text)
}

// word takes the first name from a run of letters such as "xsinx". Of several that fit, the longest wins.
func (s *scanner) word() []token {
	s.offset += len(s.rest()) - len(strings.TrimPrefix(s.rest(), `\`))
	rest := s.rest()
	known := longestPrefix(rest, words)
	stem := s.variables.stem(rest)
	switch local := longestPrefix(rest, slices.Collect(maps.Keys(s.locals))); {
	case local != "" && len(local) >= max(len(known), len(stem)):
		return s.expand(local)
	case stem != "" && len(stem) >= len(known):
		return []token{s.variable(stem)}
	case constants[known] != nil:
		return []token{s.take(atom, known, constants[known])}
	case known == "", longerName.MatchString(rest[len(known):]):
		return s.unknownWord()
	}
	t := s.take(name, known, nil)
	t.text = cmp.Or(aliases[known], known)
	if strings.HasPrefix(s.rest(), ".(") { // Julia's sin.(x)
		s.offset++
	}
	return []token{t}
}

func longestPrefix(text string, choices []string) (longest string) {
	for _, choice := range choices {
		if strings.HasPrefix(text, choice) && len(choice) > len(longest) {
			longest = choice
		}
	}
	return longest
}

// unknownWord blames the whole word, although its first letters may have meant something.
func (s *scanner) unknownWord() []token {
	start := len(strings.TrimRightFunc(s.text[:s.offset], func(r rune) bool { return 'a' <= r && r <= 'z' }))
	return s.fail(s.positions[start], "unknown_name", "found", problem.Quote(word.FindString(s.text[start:])))
}
