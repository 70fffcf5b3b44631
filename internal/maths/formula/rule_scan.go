package formula

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"downhill/internal/base/problem"
)

// letters spells out the Greek letters, so that a name can be a key of a link and a variable in Python.
var letters = map[string]string{
	"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "Δ": "delta", "ε": "eps", "ζ": "zeta", "η": "eta", "θ": "theta",
	"κ": "kappa", "λ": "lambda", "μ": "mu", "ν": "nu", "ξ": "xi", "ρ": "rho", "σ": "sigma", "τ": "tau", "φ": "phi", "ω": "omega",
}

// synonyms maps the other names of a value to its own.
var synonyms = map[string]string{
	"w": Theta, "dw": Gradient, "grad": Gradient, "eta": Rate, "alpha": Rate, "learning_rate": Rate,
	"Delta": Delta, "epsilon": "eps", "varepsilon": "eps",
}

var (
	// A Greek letter is a word by itself, so ηg is a product.
	ruleWord = startsWith(`Δθ`, `\p{Greek}\x{302}?(?:_?\d+)?(?:_hat)?`, `\\?[\p{Latin}\p{Han}][\p{Latin}\p{Han}\d\x{302}]*(?:_[\p{Latin}\d]+)*`)
	// timeIndex matches the t − 1 of m_{t-1}, and lag the rest of m_t-1.
	timeIndex = startsWith(` *_ *[{(] *t *([-+] *1)? *[})]`, ` *_t([-+]1\b)?`)
	bracedEnd = startsWith(`_\{ *([\p{Latin}\d]+) *\}`)
	timeEnd   = regexp.MustCompile(`_t$`)
	digitsEnd = regexp.MustCompile(`_(\d+)$`)
	accented  = regexp.MustCompile(`\\(?:wide)?hat *\{ *(\\?\pL+) *\}`)
	nabla     = startsWith(`(?:∇|\\nabla) *(?:_ *\{? *(?:θ|\\?theta|w) *\}?)? *[JfL]?`)
	normBars  = startsWith(`‖`, `∥`, `\|\|`, `\\\|`, `\\[lr]Vert`)
	atMost    = startsWith(`<=`, `≤`, `\\leq?\b`)
	atLeast   = startsWith(`>=`, `≥`, `\\geq?\b`)
	command   = startsWith(`\\[a-z]+`)
)

func newRuleScanner(text string) *scanner {
	s := &scanner{variables: newVariables(), wholeWords: true}
	s.text, s.positions = normalize(text, func(r rune) rune { return r })
	s.text = withoutTypefaces(accented.ReplaceAllStringFunc(s.text, func(hat string) string {
		spelled := accented.FindStringSubmatch(hat)[1] + "_hat"
		return spelled + strings.Repeat(" ", len(hat)-len(spelled)) // Every position stays as it is.
	}))
	return s
}

// Name returns the one spelling of a name in a rule: beta1 for β₁ or beta_1, and m_hat for m̂.
func Name(text string) string {
	text = strings.ReplaceAll(norm.NFD.String(strings.TrimPrefix(text, `\`)), "\u0302", "_hat")
	if text == "Δθ" {
		return Delta
	}
	for letter, spelled := range letters {
		text = strings.Replace(text, letter, spelled, 1)
	}
	text = digitsEnd.ReplaceAllString(norm.NFC.String(text), "$1")
	return cmp.Or(synonyms[text], text)
}

// Letter returns a name as a slider shows it: with a Greek letter in place of its spelling.
func Letter(name string) string {
	stem := strings.TrimRight(name, "0123456789")
	for letter, spelled := range letters {
		if spelled == stem && stem != Delta {
			return letter + name[len(stem):]
		}
	}
	return name
}

// ruleToken takes a token that a rule reads differently from a loss.
func (s *scanner) ruleToken() (token, bool) {
	rest := s.rest()
	for k, pattern := range map[kind]*regexp.Regexp{'‖': normBars, '≤': atMost, '≥': atLeast} {
		if text := pattern.FindString(rest); text != "" {
			return s.take(k, text, nil), true
		}
	}
	if text := nabla.FindString(rest); text != "" {
		return s.named(text, "grad"), true
	}
	text := ruleWord.FindString(rest)
	if text == "" || symbols[command.FindString(rest)] != 0 || sidedBar.MatchString(rest) {
		if text = word.FindString(rest); text == "" || text[0] == '\\' {
			return token{}, false
		}
		s.fail(s.position(), "rule.bad_name", "found", problem.Quote(text))
		return s.take(end, "", nil), true
	}
	text = timeEnd.ReplaceAllString(text, "")
	spelled := strings.TrimPrefix(text, `\`)
	if match := bracedEnd.FindStringSubmatch(rest[len(text):]); match != nil && match[1] != "t" {
		text, spelled = text+match[0], spelled+"_"+match[1]
	}
	return s.named(text, spelled), true
}

// named takes a whole word as a function, a constant or a variable.
func (s *scanner) named(text, spelled string) token {
	t := s.take(atom, text, constants[spelled])
	after := strings.TrimPrefix(strings.TrimLeft(s.rest(), " "), `\left`)
	called := strings.HasPrefix(after, "(")
	switch {
	case t.leaf != nil:
	case called && ruleFunctions[spelled] > 0:
		t.kind, t.text = ruleFunction, spelled
	case isFunction(spelled) && (called || !isGreek(spelled)):
		t.kind, t.text = name, cmp.Or(aliases[spelled], spelled)
	default:
		t.leaf = &node{op: opVariable, name: Name(spelled)}
		// η(g + γv) is a product, but foo(g) was meant as a call.
		if strings.HasPrefix(s.rest(), "(") && len(t.leaf.name) > 2 && !hasLetter(t.leaf.name) {
			s.fail(t.position, "rule.unknown_function", "found", problem.Quote(text))
		}
		if match := timeIndex.FindStringSubmatch(s.rest()); match != nil {
			s.offset += len(match[0])
			t.text, t.time = text+match[0], "t"+strings.ReplaceAll(match[1]+match[2], " ", "")
		}
	}
	return t
}
