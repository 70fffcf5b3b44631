package formula

import (
	"regexp"
	"strings"
)

// These rewrite TeX in place, so that every position stays as it is.

// withoutWrappers blanks Wikipedia's {\displaystyle …} and the flattened copy before it, and ends a line at each \\.
func withoutWrappers(text string) string {
	const wrapper = `{\displaystyle`
	plain := []byte(strings.ReplaceAll(text, `\\`, " \n"))
	for after := 0; ; {
		at := strings.Index(text[after:], wrapper)
		if at < 0 {
			return string(plain)
		}
		at += after
		line := max(after, strings.LastIndexByte(text[:at], '\n')+1)
		if !strings.Contains(text[line:at], `\`) && strings.ContainsAny(text[line:at], "=←") {
			copy(plain[line:], strings.Repeat(" ", at-line))
		}
		if after = closingBrace(text, at) + 1; after == 0 {
			return string(plain)
		}
		plain[at], plain[after-1] = ' ', '\n'
	}
}

// closingBrace returns the offset of the brace that closes the one at an offset, or −1.
func closingBrace(text string, opener int) int {
	depth := 0
	for i := opener; i < len(text); i++ {
		switch text[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

const (
	accentName    = `\\(?:wide)?(hat|bar|tilde)`
	accentedName  = `(\\[a-z]+|\pL)`
	accentedGroup = accentName + ` *\{ *(?:` + accentedName + `|\\(?:math[a-z]+|boldsymbol|bm) *\{ *` + accentedName + ` *\}) *\}`
)

// accented matches \hat{m}, with the braces that Wikipedia adds, and \hat m.
var accented = regexp.MustCompile(`\{` + accentedGroup + `\}|` + accentedGroup + `|` + accentName + ` +` + accentedName)

// spellAccents turns \hat{m} into m_hat.
func spellAccents(text string) string {
	return accented.ReplaceAllStringFunc(text, func(whole string) string {
		parts := strings.Fields(strings.Join(accented.FindStringSubmatch(whole)[1:], " "))
		spelled := " " + parts[1] + "_" + parts[0]
		return spelled + strings.Repeat(" ", len(whole)-len(spelled))
	})
}
