package formula

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	raisedDigits = "⁰¹²³⁴⁵⁶⁷⁸⁹"
	raisedBases  = "⁾ˣʸʷᵇᵗᵘᵛᶿ" // what a raised digit can itself be the power of
	superscripts = raisedDigits + raisedBases + "⁺⁻⁽"
	subscripts   = "₀₁₂₃₄₅₆₇₈₉ₜ₊₋"
)

// lookalikes are the symbols that Unicode's compatibility form leaves alone.
var lookalikes = map[rune]rune{
	'−': '-', '–': '-', '—': '-', '‐': '-', '×': '*', '·': '*', '⋅': '*', '∙': '*', '•': '*', '∗': '*', '⊙': '*',
	'÷': '/', '∕': '/', '⁄': '/', 'ˆ': '^', '∣': '|', '【': '[', '】': ']', '。': '.',
}

const fontCommand = `\\(?:math[a-z]+|text[a-z]*|operatorname\*?|boldsymbol|bm|vec|hat|mbox) *`

// typeface matches a word that TeX sets in another font, with the braces that Wikipedia adds.
var typeface = regexp.MustCompile(`\{` + fontCommand + `\{ *(\\?\pL+\d*) *\}\}|` + fontCommand + `\{ *(\\?\pL+\d*) *\}`)

// normalize spells text in plain characters: （ｘ₁²） becomes (x_1^(2)).
// For each byte of the result, and for its end, it also gives the position of the character that was typed.
func normalize(text string, recase func(rune) rune) (plain string, positions []int) {
	var out strings.Builder
	position := 0
	write := func(s string) {
		out.WriteString(s)
		for range len(s) {
			positions = append(positions, position)
		}
	}
	among := strings.ContainsRune
	previous := ' '
	for _, r := range text + " " {
		if among(superscripts, previous) && !among(superscripts, r) {
			write(")")
		}
		position++
		switch {
		case among(superscripts, r) && !among(superscripts, previous):
			write("^(")
		case among(raisedDigits, r) && among(raisedBases, previous): // e⁻ˣ²
			write("^")
		case among(subscripts, r) && !among(subscripts, previous):
			write("_")
		}
		write(string(recase(plainRune(r))))
		previous = r
	}
	return out.String(), append(positions, position)
}

// withoutTypefaces turns \mathrm{e} into an e among spaces.
func withoutTypefaces(text string) string { return typeface.ReplaceAllStringFunc(text, bareWord) }

// bareWord blanks what surrounds the word, so that every position stays as it is.
func bareWord(styled string) string {
	match := typeface.FindStringSubmatchIndex(styled)
	from, to := max(match[2], match[4]), max(match[3], match[5])
	return strings.Repeat(" ", from) + styled[from:to] + strings.Repeat(" ", len(styled)-to)
}

func plainRune(r rune) rune {
	if r != '\n' && unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) { // Pasted text often holds invisible marks.
		return ' '
	}
	if folded := []rune(norm.NFKC.String(string(r))); len(folded) == 1 {
		r = folded[0]
	}
	if plain, ok := lookalikes[r]; ok {
		return plain
	}
	return r
}
