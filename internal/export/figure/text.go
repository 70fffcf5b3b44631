package figure

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"downhill/internal/maths/plane"
)

// longestText is how many characters of any one text are set.
const longestText = 500

// block is text that has been broken into lines.
type block struct {
	style
	lines []string
}

func (s style) leading() float64 { return 1.36 * s.size }

func (b block) height() float64 { return float64(len(b.lines)) * b.leading() }

func (b block) widest() float64 {
	widest := 0.0
	for _, line := range b.lines {
		widest = max(widest, b.width(line))
	}
	return widest
}

func (b block) draw(c canvas, topLeft plane.Vec) {
	for i, line := range b.lines {
		c.text(line, topLeft.Add(xy(0, float64(i)*b.leading()+1.04*b.size)), left, b.style)
	}
}

// printable returns text on one line, without control characters and the others that XML forbids.
func printable(text string) string {
	text = strings.Map(func(character rune) rune {
		if unicode.IsControl(character) && !unicode.IsSpace(character) || character == 0xFFFE || character == 0xFFFF {
			return -1
		}
		return character
	}, text)
	characters := []rune(norm.NFC.String(strings.Join(strings.Fields(text), " ")))
	if len(characters) > longestText {
		return string(characters[:longestText]) + "…"
	}
	return string(characters)
}

// wrap breaks text into at most maxLines lines of a width, and ends it with an ellipsis if it needs more.
func (s style) wrap(text string, width float64, maxLines int) block {
	b := block{style: s}
	for rest := []rune(printable(text)); len(rest) > 0; {
		n := s.fitting(rest, width)
		if n < len(rest) && len(b.lines) == maxLines-1 {
			n = s.fitting(rest, width-s.width("…"))
			b.lines = append(b.lines, strings.TrimSpace(string(rest[:n]))+"…")
			break
		}
		n = lastBreak(rest, n)
		b.lines = append(b.lines, strings.TrimSpace(string(rest[:n])))
		if rest = rest[n:]; len(rest) > 0 && rest[0] == ' ' {
			rest = rest[1:]
		}
	}
	return b
}

// fitting returns how many characters fit in a width, and at least one. It ignores kerning, which mostly tightens.
func (s style) fitting(characters []rune, width float64) int {
	for i, character := range characters {
		if width -= s.width(string(character)); width < 0 {
			return max(i, 1)
		}
	}
	return len(characters)
}

// lastBreak returns the last place up to n where a line may end, or n for a word longer than the line.
// Chinese breaks between any two characters, except before closing punctuation and after opening.
func lastBreak(characters []rune, n int) int {
	for i := n; i > 0 && i < len(characters); i-- {
		before, after := characters[i-1], characters[i]
		chinese := unicode.In(after, unicode.Han, unicode.Hiragana, unicode.Katakana) ||
			unicode.Is(unicode.Han, before) || strings.ContainsRune("，。、；：！？）", before)
		opens := unicode.In(before, unicode.Ps, unicode.Pi)
		closes := unicode.In(after, unicode.Pe, unicode.Pf, unicode.Po)
		if after == ' ' || chinese && !opens && !closes {
			return i
		}
	}
	return n
}
