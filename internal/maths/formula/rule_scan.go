package formula

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"downhill/internal/base/problem"
)

const (
	numberPattern = `[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`
	// filledPattern matches np.zeros_like(w) and its like.
	filledPattern = `(?:\w+\.)?(zeros|ones)(?:_like)?\((?:[^()]|\([^()]*\))*\)`
	keyPattern    = `['"‘’“”](\pL[\pL\d_]*)['"‘’“”]`
	// wrtPattern matches the subscript that says which weight a value belongs to.
	wrtPattern = `_ *(?:\{ *(?:θ|\\?theta|[wx]) *\}|θ|(?:\\?theta|[wx])\b)`
)

var (
	// A Greek letter is a word by itself, so ηg is a product.
	ruleWord = startsWith(
		`(?:Δ|\\Delta) *(?:θ|(?:\\?theta|[wxW]))`, `\p{Greek}\x{302}?(?:_?\d+)?(?:_hat)?`, `\\[a-zA-Z]+(?:_\d|_hat|_bar|_tilde)?`,
		`[\p{Latin}\p{Han}][\p{Latin}\p{Han}\d\x{302}]*(?:_[\p{Latin}\d]+)*`)
	bracedEnd = startsWith(` *_ *\{ *([\p{Latin}\d]+) *\}`, ` +_(\d)`)
	// wrt is for after a hat or a typeface, which leave spaces.
	wrt = startsWith(` +` + wrtPattern)
	// meanSquare matches the E[g²] of the Adadelta paper.
	meanSquare = startsWith(`E *(?:\\left)?\[ *(g|(?:Δ|\\Delta) *(?:θ|\\theta|[wx])) *\^ *[({]? *2 *[)}]? *(?:\\right)?\]`)
	nabla      = startsWith(
		`(?:∇|\\nabla) *(?:`+wrtPattern+`|θ)? *(?:[EFJLQfl](?:_[it]|_\{[it]\})?(?:\^\{\(t\)\})?)?`,
		`∂ *[EJLf] */ *∂ *[θwWx]`, `\\frac *\{ *\\partial +[EJLf] *\} *\{ *\\partial *(?:\\theta|[wWx]) *\}`)
	lookup = startsWith(
		`[\w.]+\[ *`+keyPattern+` *\]`,
		`[\w.]+\.(?:get|setdefault)\( *`+keyPattern+` *(?:, *(?:(`+numberPattern+`)|`+filledPattern+`) *)?\)`)
	filled    = startsWith(filledPattern)
	ownedGrad = startsWith(`\w+\.grad\b`)
	// sameValue matches what takes a copy or a view of an array.
	sameValue = startsWith(`\.data\b`, `\.(?:copy|clone|detach)\(\)`, `\[(?::|\.\.\.)\]`)
	entryOf   = startsWith(`\[ *(\w+) *\]`)
	transpose = startsWith(` *\^ *[{(]? *(?:T\b|\\top|⊤)`, `\.T\b`)
	// callOnTheta matches the brackets of f(x), which as a product would make f a parameter.
	callOnTheta = startsWith(`\( *(?:θ|\\?theta|[wx])(?:_[tkn](?:[-+]1)?|_\{[^{}]*\})? *\)`)
	command     = startsWith(`\\[a-zA-Z]+`)
)

var ruleSymbols = []struct {
	kind    kind
	pattern *regexp.Regexp
}{
	{'‖', startsWith(`‖`, `∥`, `\|\|`, `\\\|`, `\\[lr]Vert`)},
	{'≤', startsWith(`<=`, `≤`, `\\leq?\b`)},
	{'≥', startsWith(`>=`, `≥`, `\\geq?\b`)},
	{'*', startsWith(`∘`, `\\(?:odot|circ)\b`)},
	{'/', startsWith(`⊘`, `\\oslash\b`)},
}

// gradientCalls are the names that code gives to the function ∇J.
var gradientCalls = []string{"grad", "gradient", "grad_f", "grad_fn", "grad_J", "df", "dJ", "compute_gradient"}

// ruleState is what a scanner of rules knows besides the text.
type ruleState struct {
	// timeIndex matches the t − 1 of m_{t-1}, m_t-1, m^{(t-1)} and m(t-1). It is nil in a schedule.
	timeIndex *regexp.Regexp
	// timeLetter is t, unless the rule counts with k or n.
	timeLetter string
	// declared holds the values that the text gives to names in config.get, setdefault or a function's head.
	declared map[string]float64
	// keys are the variables of loops over a model's arrays, as in params[key].
	keys []string
}

var (
	otherCounter = regexp.MustCompile(`(?:_ *[{(]?|\^\{\() *([kn]) *[-+] *1\b`)
	timeIndexes  = map[string]*regexp.Regexp{"t": timeIndex("t"), "k": timeIndex("k"), "n": timeIndex("n")}
)

func timeIndex(letter string) *regexp.Regexp {
	step := ` *` + letter + ` *([-+] *1)? *`
	return startsWith(` *_ *[{(]`+step+`[})]`, ` *_`+letter+`(?:([-+]1)\b|\b)`, ` *\^ *\{\(`+step+`\)\}`, `\(`+step+`\)`)
}

// newRuleScanner returns a scanner that takes names as whole words.
func newRuleScanner(text string) *scanner {
	s := &scanner{variables: newVariables(), wholeWords: true}
	s.text, s.positions = normalize(text, func(r rune) rune { return r })
	s.text = withoutTypefaces(spellAccents(withoutWrappers(s.text)))
	return s
}

// ruleToken takes a token that a rule reads differently from a loss.
func (s *scanner) ruleToken() (token, bool) {
	rest := s.rest()
	for _, symbol := range ruleSymbols {
		if text := symbol.pattern.FindString(rest); text != "" {
			return s.take(symbol.kind, text, nil), true
		}
	}
	if text := cmp.Or(nabla.FindString(rest), ownedGrad.FindString(rest)); text != "" {
		return s.gradientToken(text), true
	}
	if match := meanSquare.FindStringSubmatch(rest); match != nil {
		return s.variableToken(match[0], "E_"+strings.ToLower(spell(match[1]))), true
	}
	if match := filled.FindStringSubmatch(rest); match != nil {
		return s.take(atom, match[0], number(truth(match[1] == "ones"))), true
	}
	if match := lookup.FindStringSubmatch(rest); match != nil && s.timeIndex != nil {
		return s.storedToken(match), true
	}
	return s.wordToken()
}

func (s *scanner) gradientToken(text string) token {
	if isCall(s.rest()[len(text):]) {
		t := s.take(ruleFunction, text, nil)
		t.text = "grad"
		return t
	}
	return s.variableToken(text, "grad")
}

func isCall(after string) bool {
	return strings.HasPrefix(strings.TrimPrefix(strings.TrimLeft(after, " "), `\left`), "(")
}

// storedToken takes config['m'] or config.get('m', 0).
func (s *scanner) storedToken(match []string) token {
	t := s.variableToken(match[0], cmp.Or(match[1], match[2]))
	if value, err := strconv.ParseFloat(match[3], 64); err == nil {
		s.declared[t.leaf.name] = value
	} else if match[4] != "" {
		s.declared[t.leaf.name] = truth(match[4] == "ones")
	}
	t.stored = true
	return t
}

func (s *scanner) wordToken() (token, bool) {
	rest := s.rest()
	text := ruleWord.FindString(rest)
	if text == "" || symbols[command.FindString(rest)] != 0 || sidedBar.MatchString(rest) {
		if text = word.FindString(rest); text == "" || text[0] == '\\' || lowered.MatchString(rest) {
			return token{}, false
		}
		return s.failToken(s.position(), "rule.bad_name", text), true
	}
	if s.timeIndex != nil {
		text = strings.TrimSuffix(text, "_"+s.timeLetter)
	}
	spelled := strings.TrimPrefix(text, `\`)
	if match := bracedEnd.FindStringSubmatch(rest[len(text):]); match != nil && match[1] != s.timeLetter && !wrt.MatchString(rest[len(text):]) {
		text, spelled = text+match[0], spelled+"_"+match[1]+match[2]
	}
	return s.named(text, spelled), true
}

func (s *scanner) failToken(position int, message, found string) token {
	s.fail(position, message, "found", problem.Quote(found))
	return s.take(end, "", nil)
}

// named takes a whole word as a function, a constant or a variable.
func (s *scanner) named(text, spelled string) token {
	after, own := s.rest()[len(text):], spell(spelled)
	called := isCall(after)
	switch {
	case constants[spelled] != nil:
		return s.take(atom, text, constants[spelled])
	case called && slices.Contains(gradientCalls, spelled):
		return s.gradientToken(text)
	case called && ruleFunctions[spelled] > 0:
		return s.functionToken(ruleFunction, text, spelled)
	case isFunction(spelled) && (called || !isGreek(spelled) && spelled != "sigma"):
		return s.functionToken(name, text, cmp.Or(aliases[spelled], spelled))
	case text[0] == '\\' && !hasLetter(strings.ToLower(own)):
		return s.failToken(s.position(), "rule.unknown_command", text)
	}
	stored := strings.HasSuffix(s.text[:s.offset], "self.")
	t := s.variableToken(text, spelled)
	t.stored = stored
	// η(g + γv) is a product, but foo(g) and f(x) were meant as calls.
	if !hasLetter(own) && own != Rate && (strings.HasPrefix(s.rest(), "(") && len(own) > 2 || callOnTheta.MatchString(s.rest())) {
		s.fail(t.position, "rule.unknown_function", "found", problem.Quote(text))
	}
	return t
}

func (s *scanner) functionToken(k kind, text, function string) token {
	t := s.take(k, text, nil)
	t.text = function
	return t
}

// variableToken takes a name with whatever follows it and leaves its value as it is.
func (s *scanner) variableToken(text, spelled string) token {
	t := s.take(atom, text, variable(spell(spelled)))
	if s.timeIndex == nil {
		return t
	}
	s.offset += len(wrt.FindString(s.rest()))
	if match := s.timeIndex.FindStringSubmatch(s.rest()); match != nil {
		s.offset += len(match[0])
		t.text, t.time = text+match[0], "t"+strings.ReplaceAll(strings.Join(match[1:], ""), " ", "")
	}
	if match := entryOf.FindStringSubmatch(s.rest()); match != nil && slices.Contains(s.keys, match[1]) {
		s.offset += len(match[0])
	}
	for view := sameValue.FindString(s.rest()); view != ""; view = sameValue.FindString(s.rest()) {
		s.offset += len(view)
		t.view = view[0] == '['
	}
	switch rest := s.rest(); {
	case entryOf.MatchString(rest), strings.HasPrefix(rest, "[") && !hasLetter(t.leaf.name):
		s.fail(t.position, "rule.indexed", "name", problem.Quote(text))
	case transpose.MatchString(rest):
		s.fail(t.position, "rule.transposed")
	}
	return t
}
