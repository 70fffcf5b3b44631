package table

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// ways is a set of the two ways to read a cell.
type ways uint8

const (
	first ways = 1 << iota
	second
	either = first | second

	// A number's first reading has a decimal point, and its second a decimal comma.
	point, comma = first, second
)

// value is a cell, read in each way that makes sense of it.
type value struct {
	ways          ways // none if it cannot be read
	first, second float64
}

func (v value) ambiguous() bool { return v.ways == either && v.first != v.second }

func (v value) likelier() float64 {
	if v.ways == second {
		return v.second
	}
	return v.first
}

func isNumber(cell string) bool { return readNumber(cell).ways != 0 }

func readNumber(typed string) (n value) {
	cell := strings.TrimSpace(strings.Map(plain, typed))
	// Accountants put a loss in brackets, and write no money as "$ -".
	if strings.HasPrefix(cell, "(") && strings.HasSuffix(cell, ")") {
		cell = "-" + strings.TrimSpace(cell[1:len(cell)-1])
	} else if cell == "-" && strings.ContainsFunc(typed, isCurrency) {
		cell = "0"
	}
	if percentage, ok := strings.CutSuffix(cell, "%"); ok {
		cell = strings.TrimSpace(percentage) + "e-2"
	}
	// ParseFloat would also take NaN, Inf and hexadecimal.
	if cell == "" || strings.Trim(cell, "0123456789.,+-eE ") != "" || strings.ContainsAny(cell, "xX_") {
		return n
	}
	var ok bool
	if n.first, ok = readWith(cell, ".", ","); ok {
		n.ways |= point
	}
	if n.second, ok = readWith(cell, ",", "."); ok {
		n.ways |= comma
	}
	return n
}

func isCurrency(r rune) bool { return unicode.Is(unicode.Sc, r) }

// plain spells a character of a number in ASCII, and drops currency signs.
func plain(r rune) rune {
	switch {
	case r < unicode.MaxASCII && r != '$' && r != '\'':
		return r
	case r == '−', r == '–':
		return '-'
	case r == '\'', r == '’', unicode.IsSpace(r):
		return ' '
	case isCurrency(r):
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
