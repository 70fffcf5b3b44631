package formula

import (
	"regexp"
	"strings"
)

func startsWith(patterns ...string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + strings.Join(patterns, "|") + `)`)
}

// filler matches what means nothing to a formula.
var filler = startsWith(
	"[ \n$`&~]+",
	// TeX's spacing, sizing and delimiters. A backslash also continues a line of Python.
	`\\(?:left|right)\b\.?`, `\\bigg?[lr]?`, `\\(?:display|text)style`, `\\q?quad`, `\\(?:nonumber|notag|rm)\b`,
	`\\[,;:! \n\\()\[\]]`, `\\(?:begin|end|label|tag)\{[^{}]*\}`,
	// Modules, comments, and the lines that stand above a Python function.
	`(?:np|jnp|numpy|math|torch|tf|nn|functional|f|jax|sp|sympy|scipy|special|linalg|self)\.\b`,
	`#.*`, `(?s:\(\*.*?\*\))`, `(?s:""".*?""")`, `(?s:'''.*?''')`, `(?:from \S+ +)?import .*\n`, `@\pL.*\n`,
)

var (
	// continuation is MATLAB's "...". Between two operators it is the rest of a series instead, which is refused.
	continuation = startsWith(`\.\.\.(?:.*\n)?`)
	elision      = startsWith(`\.\.\. *[-+*/]`)
	percent      = startsWith(`% *(\pL*).*`)
)

// skip moves past filler, and reports whether that crossed the end of a line.
func (s *scanner) skip() (newLine bool) {
	for {
		text := s.filler()
		if text == "" {
			return newLine
		}
		newLine = newLine || strings.Contains(text, "\n") && text[0] != '.'
		s.offset += len(text)
	}
}

func (s *scanner) filler() string {
	rest, before := s.rest(), strings.TrimRight(s.text[:s.offset], " ")
	after := func(characters string) bool {
		return before == "" || strings.Contains(characters, before[len(before)-1:])
	}
	switch {
	case sidedBar.MatchString(rest):
		return ""
	case strings.HasPrefix(rest, "..."):
		if elision.MatchString(rest) && after("+-*/") {
			return ""
		}
		return continuation.FindString(rest)
	case strings.HasPrefix(rest, "%"):
		// MATLAB's and TeX's comment is Python's remainder, so it must stand apart or open with a word of prose.
		match := percent.FindStringSubmatch(rest)
		if after(";\n") || len(match[1]) > 2 && !s.knows(match[1]) && !filler.MatchString(match[1]+".a") {
			return match[0]
		}
		return ""
	}
	return filler.FindString(rest)
}

// accept moves past filler and then a pattern, if that is what comes next.
func (s *scanner) accept(pattern *regexp.Regexp) bool { return s.read(pattern) != nil }

// read is accept, and returns the pattern's submatches or nil.
func (s *scanner) read(pattern *regexp.Regexp) []string {
	from := s.offset
	s.skip()
	match := pattern.FindStringSubmatch(s.rest())
	if match == nil {
		s.offset = from
		return nil
	}
	s.offset += len(match[0])
	return match
}
