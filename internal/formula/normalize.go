package formula

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ˣʸ"
	subscripts   = "₀₁₂₃₄₅₆₇₈₉"
)

// lookalikes are the symbols that Unicode's compatibility form leaves alone.
var lookalikes = map[rune]rune{
	'−': '-', '–': '-', '—': '-', '‐': '-', '×': '*', '·': '*', '⋅': '*', '∙': '*', '•': '*', '∗': '*',
	'÷': '/', '∕': '/', '⁄': '/', 'ˆ': '^', '∣': '|', '【': '[', '】': ']', '。': '.',
}

// normalize spells text in plain lower case: （Ｘ₁²） becomes (x_1^(2)). For each byte of the
// result, and for its end, it also gives the position of the character that was typed.
func normalize(text string) (plain string, positions []int) {
	var out strings.Builder
	position := 0
	write := func(s string) {
		out.WriteString(s)
		for range len(s) {
			positions = append(positions, position)
		}
	}
	var wasRaised, wasLowered bool
	for _, r := range text + " " {
		raised, lowered := strings.ContainsRune(superscripts, r), strings.ContainsRune(subscripts, r)
		if wasRaised && !raised {
			write(")")
		}
		position++
		if raised && !wasRaised {
			write("^(")
		} else if lowered && !wasLowered {
			write("_")
		}
		write(string(plainRune(r)))
		wasRaised, wasLowered = raised, lowered
	}
	return out.String(), append(positions, position)
}

func plainRune(r rune) rune {
	if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) { // Pasted text often holds invisible marks.
		return ' '
	}
	if folded := []rune(norm.NFKC.String(string(r))); len(folded) == 1 {
		r = folded[0]
	}
	if plain, ok := lookalikes[r]; ok {
		return plain
	}
	return unicode.ToLower(r)
}
