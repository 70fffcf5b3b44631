package formula

import (
	"slices"
	"strings"
	"unicode"
)

// The messages for a spelling with two readings, of which link format 1 once took one.
const (
	unclearE      = "unclear_e"      // exy
	unclearIndex  = "unclear_index"  // x(2) + y
	unclearDigits = "unclear_digits" // sin^23x
	unclearLabel  = "unclear_label"  // x^2 + y^2 (3)
)

// Settle spells out the reading that a stored link had, wherever its formula has two.
func Settle(text string) string {
	const mostRepairs = 100
	for range mostRepairs {
		_, _, refusal := parse(text)
		characters := []rune(text)
		if refusal == nil || refusal.Position > len(characters) {
			break
		}
		at := refusal.Position - 1
		switch strings.TrimPrefix(refusal.Message.ID, "formula.") {
		case unclearE:
			characters = slices.Insert(characters, at+1, ' ')
		case unclearIndex, unclearLabel:
			characters = slices.Insert(characters, at, '*')
		case unclearDigits:
			after := at
			for after < len(characters) && unicode.IsDigit(characters[after]) {
				after++
			}
			characters = slices.Insert(slices.Insert(characters, after, '}'), at, '{')
		default:
			return text
		}
		text = string(characters)
	}
	return text
}

// checkE refuses an e that runs into a variable: a PDF's e^(xy) is copied as exy.
func (p *parser) checkE(t token) {
	if after := p.peek(); t.leaf == constants["e"] && after.glued && after.position == t.position+1 &&
		after.kind == atom && after.leaf.op == opVariable {
		p.fail(t, unclearE, "name", after.text)
	}
}

// checkLabel refuses a last factor that looks like the number of an equation.
func (p *parser) checkLabel() {
	if t := p.tokens; len(t) == 4 && t[0].text == "(" && !t[0].glued && t[1].kind == numeral && t[2].kind == ')' {
		p.fail(t[0], unclearLabel, "found", t[1].text)
	}
}
