package check

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"downhill/internal/base/problem"
	"downhill/internal/maths/param"
)

// number is a value with how it was printed.
type number struct {
	value      float64
	place      int // the power of ten of its last digit
	digits     int // significant ones
	scientific bool
}

// group is what a pair of brackets holds, or else one number.
type group struct {
	number
	line     int
	children []*group // nil for a number
}

const (
	maxDepth = 8
	// maxWidth leaves room for a step, θ, the loss, a gradient and a little more.
	maxWidth = 8
	// maxGroups holds the longest path at its widest, with brackets to spare.
	maxGroups = 2 * maxWidth * MaxSteps
)

var (
	// decoration is what Python prints around numbers, and has digits or brackets of its own.
	decoration = regexp.MustCompile(`Out\[\d+\]|shape=\([\d, ]*\)|device='[^']*'|grad_fn=<\w*>|<tf\.Tensor:|#.*`)
	subscript  = regexp.MustCompile(`(\pL)\[\d\]`)
	outOf      = regexp.MustCompile(`(\d) ?/ ?\d+`)
	ownFormat  = regexp.MustCompile(`^[-\d.,enaif]+(:[-\d.,enaif]+)+$`)
)

func refuse(id string, args ...any) error {
	return problem.New(problem.Invalid, Key, "check.error."+id, args...)
}

// tidy leaves only numbers, brackets and words.
func tidy(text string) string {
	text = strings.NewReplacer("−", "-", "\r\n", "\n", "\r", "\n", "【", "[", "】", "]").Replace(param.Narrow(text))
	if ownFormat.MatchString(text) {
		return strings.ReplaceAll(text, ":", "\n")
	}
	text = withoutWords(text)
	if strings.ContainsAny(text, "=#<O") {
		text = decoration.ReplaceAllString(text, "")
	}
	if strings.Contains(text, "/") {
		text = outOf.ReplaceAllString(text, "$1")
	}
	if strings.Contains(text, "[0]") || strings.Contains(text, "[1]") {
		text = subscript.ReplaceAllString(text, "$1")
	}
	if strings.ContainsAny(text, ";\t") && !strings.ContainsAny(text, ".[(") {
		text = strings.ReplaceAll(text, ",", ".") // A spreadsheet with decimal commas.
	}
	return text
}

// withoutWords cuts each line of Downhill's own CSV after the loss, since labels and endings have numbers in them.
func withoutWords(text string) string {
	const header = "run,optimizer,step,x,y,loss"
	if !strings.HasPrefix(strings.TrimPrefix(text, "\ufeff"), header) {
		return text
	}
	var kept strings.Builder
	for line := range strings.Lines(text) {
		cells := strings.Split(strings.TrimSpace(line), ",")
		kept.WriteString(strings.Join(cells[min(2, len(cells)):min(6, len(cells))], ",") + "\n")
	}
	return kept.String()
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }

// scan returns the numbers of a text, in their brackets.
func scan(text string) (*group, error) {
	open, line := []*group{{children: []*group{}}}, 1
	for i, groups := 0, 0; i < len(text); {
		c, inner, length := text[i], open[len(open)-1], 1
		switch {
		case groups > maxGroups:
			return nil, problem.New(problem.TooBig, Key, "check.error.long", "limit", MaxSteps)
		case c == '\n':
			line++
		case len(open) > 1 && (strings.HasPrefix(text[i:], "...") || strings.HasPrefix(text[i:], "…")):
			return nil, refuse("shortened")
		case c == '[' || c == '(':
			if len(open) > maxDepth {
				return nil, refuse("deep", "limit", maxDepth)
			}
			open, groups = append(open, &group{line: line, children: []*group{}}), groups+1
		case (c == ']' || c == ')') && len(open) > 1:
			open = closeGroup(open)
		default:
			var n number
			var ok bool
			if n, length, ok = token(text[i:]); ok {
				inner.children, groups = append(inner.children, &group{number: n, line: line}), groups+1
			}
		}
		i += length
	}
	for len(open) > 1 {
		open = closeGroup(open)
	}
	return open[0], nil
}

func closeGroup(open []*group) []*group {
	inner, outer := open[len(open)-1], open[len(open)-2]
	if len(inner.children) > 0 {
		outer.children = append(outer.children, inner)
	}
	return open[:len(open)-1]
}

// token reads a number, or else skips a word or a character.
func token(text string) (n number, length int, ok bool) {
	if text[0] == '-' || text[0] == '+' {
		length++
	}
	skip := func(wanted func(byte) bool) string {
		from := length
		for length < len(text) && wanted(text[length]) {
			length++
		}
		return text[from:length]
	}
	if length < len(text) && isLetter(text[length]) {
		word := strings.ToLower(skip(func(c byte) bool { return isLetter(c) || isDigit(c) }))
		return number{value: math.NaN()}, length, word == "nan" || word == "inf" || word == "infinity"
	}
	whole, fraction := skip(isDigit), ""
	if strings.HasPrefix(text[length:], ".") {
		length++
		fraction = skip(isDigit)
	}
	if whole+fraction == "" {
		return n, 1, false
	}
	n.place, n.digits = -len(fraction), len(strings.TrimLeft(whole+fraction, "0"))
	if mantissa := length; length < len(text) && text[length]|0x20 == 'e' {
		length++
		skip(func(c byte) bool { return length == mantissa+1 && (c == '-' || c == '+') || isDigit(c) })
		if power, err := strconv.ParseInt(text[mantissa+1:length], 10, 16); err == nil {
			n.place, n.scientific = n.place+int(power), true
		} else {
			length = mantissa
		}
	}
	n.value, _ = strconv.ParseFloat(text[:length], 64) // One too large is infinite, which is right.
	return n, length, true
}

func (g *group) flatten(to []number) []number {
	if g.children == nil {
		return append(to, g.number)
	}
	for _, child := range g.children {
		to = child.flatten(to)
	}
	return to
}

// row is the numbers printed for one step.
type row struct {
	numbers []number
	line    int
}

// rowsOf splits a print-out into steps: the items of its list if it is one, and otherwise its lines.
func rowsOf(top *group) (rows []row) {
	list := top
	for len(list.children) == 1 && list.children[0].children != nil {
		list = list.children[0]
	}
	items := list.children
	// A list may follow a label with a number of its own, such as "Out[3]:".
	if last := len(items) - 1; list == top && last > 0 && last < 4 && len(items[last].flatten(nil)) > maxWidth {
		return rowsOf(&group{children: items[last:]})
	}
	oneLine := len(items) > 0 && items[0].line == items[len(items)-1].line
	listed := list != top || oneLine && !slices.ContainsFunc(items, func(g *group) bool { return g.children == nil })
	for _, item := range items {
		if listed || len(rows) == 0 || item.line != rows[len(rows)-1].line {
			rows = append(rows, row{line: item.line})
		}
		last := &rows[len(rows)-1]
		last.numbers = item.flatten(last.numbers)
	}
	if len(rows) == 1 || len(rows) == 2 {
		width := len(rows[0].numbers)
		if width == len(rows[len(rows)-1].numbers) && (width > maxWidth || listed && width > maxWidth/2) {
			return transposed(rows)
		}
	}
	return rows
}

// transposed turns a list of all x and a list of all y into steps.
func transposed(lists []row) []row {
	rows := make([]row, len(lists[0].numbers))
	for _, list := range lists {
		for i, n := range list.numbers {
			rows[i] = row{append(rows[i].numbers, n), list.line}
		}
	}
	return rows
}

// regular drops titles and footers: the rows at either end that are not as wide as most.
func regular(rows []row) ([]row, error) {
	if len(rows) == 0 {
		return nil, refuse("empty")
	}
	counts, width := map[int]int{}, 0
	for _, r := range rows {
		if counts[len(r.numbers)]++; counts[len(r.numbers)] >= counts[width] {
			width = len(r.numbers)
		}
	}
	for len(rows[0].numbers) != width {
		rows = rows[1:]
	}
	for len(rows[len(rows)-1].numbers) != width {
		rows = rows[:len(rows)-1]
	}
	for i, r := range rows {
		if len(r.numbers) != width {
			return nil, refuse("ragged", "row", i+1, "line", r.line, "found", len(r.numbers), "usual", width)
		}
	}
	if width > maxWidth {
		return nil, refuse("wide", "found", width)
	}
	return rows, nil
}
