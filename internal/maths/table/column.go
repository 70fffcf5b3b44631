package table

import (
	"maps"
	"math"
	"slices"
	"strings"

	"downhill/internal/base/i18n"
	"downhill/internal/base/problem"
)

// Kind is what most of a column's cells are.
type Kind int

// The kinds.
const (
	Text Kind = iota
	Numbers
	Dates
	Classes // two words
)

// gaps holds what people and programs write where there is no value. In a column of words, only the first five are.
var gaps = []string{"", "?", "na", "nan", "<na>", "n/a", "#n/a", "null", "none"}

func isMissing(cell string) bool {
	return len(cell) < 5 && slices.Contains(gaps, strings.ToLower(cell))
}

func isMissingWord(cell string) bool { return slices.Contains(gaps[:5], strings.ToLower(cell)) }

// mostly reports whether at least half of a column's cells that are not gaps pass a test.
func mostly(rows []row, column int, is func(string) bool) bool {
	passed, others := 0, 0
	for j, r := range rows {
		if left := len(rows) - j; passed > others+left || others > passed+left {
			break // The rest cannot outvote them.
		}
		if cell := r.cell(column); is(cell) {
			passed++
		} else if !isMissing(cell) {
			others++
		}
	}
	return passed > 0 && passed >= others
}

func (t *Table) kindOf(column int) Kind {
	switch {
	case slices.Contains(t.numeric, column):
		return Numbers
	case len(t.words(column)) == 2 && !isDate(t.words(column)[0]):
		return Classes
	case mostly(t.rows, column, isDate):
		return Dates
	}
	return Text
}

// words returns a column's first few distinct words, in sorted order whatever their case.
func (t *Table) words(column int) []string {
	const enough = 4
	seen := map[string]string{}
	for _, r := range t.rows {
		if cell := r.cell(column); !isMissingWord(cell) && seen[strings.ToLower(cell)] == "" {
			if seen[strings.ToLower(cell)] = cell; len(seen) == enough {
				break
			}
		}
	}
	words := slices.Sorted(maps.Keys(seen))
	for i, word := range words {
		words[i] = seen[word]
	}
	return words
}

// Column returns the values in a column, counted from 0, with NaN for a gap. An error names its first bad cell.
func (t *Table) Column(i int) ([]float64, error) {
	if i < 0 || i >= len(t.Names) {
		return nil, problem.New(problem.Invalid, "columns", "table.no_column", "column", i+1, "count", len(t.Names))
	}
	switch t.Kinds[i] {
	case Classes:
		return t.classes(i), nil
	case Dates:
		return t.read(i, readDate, func(int) ways { return t.evidence([]int{i}, readDate) }, "table.bad_date", "table.ambiguous_date")
	}
	return t.read(i, readNumber, t.decimalMark, "table.bad_cell", "table.ambiguous")
}

func (t *Table) classes(column int) []float64 {
	later, values := t.words(column)[1], make([]float64, len(t.rows))
	for j, r := range t.rows {
		if isMissingWord(r.cell(column)) {
			values[j] = math.NaN()
		} else if strings.EqualFold(r.cell(column), later) {
			values[j] = 1
		}
	}
	return values
}

// read asks settle which way to take a cell that has two readings.
func (t *Table) read(column int, parse func(string) value, settle func(column int) ways, bad, ambiguous string) ([]float64, error) {
	values := make([]float64, len(t.rows))
	way, settled := either, false
	for j, r := range t.rows {
		v := parse(r.cell(column))
		if v.ambiguous() && !settled {
			way, settled = settle(column), true
		}
		switch {
		case isMissing(r.cell(column)):
			values[j] = math.NaN()
		case v.ways == 0:
			return nil, t.badCell(bad, r, column)
		case v.ambiguous() && way != first && way != second:
			return nil, t.badCell(ambiguous, r, column, "point", v.first, "comma", v.second)
		case v.ways == second, v.ambiguous() && way == second:
			values[j] = v.second
		default:
			values[j] = v.first
		}
	}
	return values, nil
}

// evidence returns the ways in which some columns' cells must be read, where they have only one.
func (t *Table) evidence(columns []int, parse func(string) value) (seen ways) {
	for _, r := range t.rows {
		for _, i := range columns {
			if v := parse(r.cell(i)); v.ways != either {
				seen |= v.ways
			}
		}
	}
	return seen
}

// decimalMark settles whether a cell like 1,234 is a fraction or a thousand: by the rest of its
// column, else by the rest of the table, else by custom. It returns either if it cannot.
func (t *Table) decimalMark(column int) ways {
	for _, columns := range [][]int{{column}, t.numeric} {
		if seen := t.evidence(columns, readNumber); seen != 0 {
			return seen
		}
	}
	some := func(is func(cell string) bool) bool {
		return slices.ContainsFunc(t.rows, func(r row) bool { return is(r.cell(column)) })
	}
	customary, other := point, ","
	if t.dialect.delimiter == ';' {
		customary, other = comma, "."
	}
	hasOther := func(cell string) bool { return strings.Contains(cell, other) }
	isMoney := func(cell string) bool { return hasOther(cell) && strings.ContainsFunc(cell, isCurrency) }
	// A column that has 950, and so does not pad its decimals, would not write twelve and a half as 12,500.
	unpadded := some(func(cell string) bool { return isNumber(cell) && !strings.ContainsAny(cell, ".,") }) &&
		some(func(cell string) bool { return hasOther(cell) && strings.HasSuffix(cell, "0") })
	if !some(hasOther) || some(isMoney) || unpadded {
		return customary
	}
	return either
}

// name returns how a message refers to a column.
func (t *Table) name(column int) i18n.Message {
	if t.Names[column] != "" {
		return i18n.Message{ID: "table.named_column", Args: []any{"number", column + 1, "name", strings.Clone(problem.Quote(t.Names[column]))}}
	}
	return i18n.Message{ID: "table.column", Args: []any{"number", column + 1}}
}

func (t *Table) badCell(messageID string, r row, column int, args ...any) error {
	return invalid(messageID, append(args, "row", r.line, "column", t.name(column), "value", strings.Clone(problem.Quote(r.cell(column))))...)
}
