package table

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// marks is a set of decimal marks.
type marks uint8

const (
	point marks = 1 << iota
	comma
	either = point | comma
)

// number is a cell, read with each decimal mark under which it makes sense.
type number struct {
	marks                marks // none if the cell is not a number
	withPoint, withComma float64
}

func (n number) ambiguous() bool { return n.marks == either && n.withPoint != n.withComma }

func isNumber(cell string) bool { return readNumber(cell).marks != 0 }

func readNumber(cell string) (n number) {
	cell = strings.TrimSpace(strings.Map(plain, cell))
	if percentage, ok := strings.CutSuffix(cell, "%"); ok {
		cell = strings.TrimSpace(percentage) + "e-2"
	}
	// ParseFloat would also take NaN, Inf and hexadecimal.
	if cell == "" || strings.Trim(cell, "0123456789.,+-eE ") != "" || strings.ContainsAny(cell, "xX_") {
		return n
	}
	var ok bool
	if n.withPoint, ok = readWith(cell, ".", ","); ok {
		n.marks |= point
	}
	if n.withComma, ok = readWith(cell, ",", "."); ok {
		n.marks |= comma
	}
	return n
}

// plain spells a character of a number in ASCII, and drops currency signs.
func plain(r rune) rune {
	switch {
	case r < unicode.MaxASCII && r != '$' && r != '\'':
		return r
	case r == '−', r == '–':
		return '-'
	case r == '\'', r == '’', unicode.IsSpace(r):
		return ' '
	case unicode.Is(unicode.Sc, r):
		return -1
	}
	if narrow := width.LookupRune(r).Narrow(); narrow != 0 {
		return narrow
	}
	return r
}

// readWith reads a number whose thousands may be set apart by the separator or by spaces.
func readWith(cell, decimalMark, separator string) (float64, bool) {
	whole, fraction, hasFraction := strings.Cut(cell, decimalMark)
	if strings.Contains(whole, " ") {
		separator = " "
	}
	if strings.Contains(whole, separator) {
		if !inThousands(strings.TrimLeft(whole, "+-"), separator) {
			return 0, false
		}
		whole = strings.ReplaceAll(whole, separator, "")
	}
	if hasFraction {
		whole += "." + fraction
	}
	value, err := strconv.ParseFloat(whole, 64)
	return value, err == nil
}

// inThousands reports whether digits are grouped as in 12,345,678.
func inThousands(digits, separator string) bool {
	first, rest, _ := strings.Cut(digits, separator)
	if first == "" || len(first) > 3 || first[0] == '0' || strings.ContainsAny(digits, "eE") {
		return false
	}
	for group := range strings.SplitSeq(rest, separator) {
		if len(group) != 3 {
			return false
		}
	}
	return true
}
