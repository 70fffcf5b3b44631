// Package table reads columns of numbers from text that was typed, pasted or saved by a spreadsheet.
package table

import (
	"strings"

	"downhill/internal/i18n"
	"downhill/internal/problem"
)

// The largest table that is read.
const (
	MaxRows    = 10000
	MaxColumns = 200
	MaxBytes   = 1 << 20
)

// Table is the rows below the header. Cells become numbers only when their column is asked for,
// so a column that is not used can hold anything.
type Table struct {
	Names []string // one per column; "" where there is no header

	rows    []row
	numeric []int
	dialect dialect
}

// row is a record that is not blank.
type row struct {
	line  int // as an editor counts, from 1
	cells []string
}

func (r row) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Parse finds the delimiter, the header and the rows of a table.
func Parse(text string) (*Table, error) {
	if len(text) > MaxBytes {
		return nil, problem.New(problem.TooBig, "data", "table.too_big", "max", MaxBytes>>20)
	}
	if strings.ContainsRune(text, 0) {
		return nil, invalid("table.not_text")
	}
	text = lineEnds.Replace(strings.TrimPrefix(text, "\ufeff"))
	t := &Table{dialect: detect(text)}
	if err := t.arrange(t.dialect.split(text)); err != nil {
		return nil, err
	}
	return t, nil
}

// Numeric returns the columns, counted from 0, in which at least half of the filled cells are numbers.
func (t *Table) Numeric() []int { return t.numeric }

// Column returns the numbers in a column, counted from 0, or an error that names its first bad cell.
func (t *Table) Column(i int) ([]float64, error) {
	if i < 0 || i >= len(t.Names) {
		return nil, invalid("table.no_column", "column", i+1, "count", len(t.Names))
	}
	values := make([]float64, len(t.rows))
	var mark marks
	for j, r := range t.rows {
		n := readNumber(r.cell(i))
		if n.ambiguous() && mark == 0 {
			mark = t.decimalMark(i)
		}
		switch {
		case r.cell(i) == "":
			return nil, t.badCell("table.empty_cell", r, i)
		case n.marks == 0:
			return nil, t.badCell("table.bad_cell", r, i)
		case n.ambiguous() && mark == either:
			return nil, t.badCell("table.ambiguous", r, i, "point", n.withPoint, "comma", n.withComma)
		case n.marks == comma, n.ambiguous() && mark == comma:
			values[j] = n.withComma
		default:
			values[j] = n.withPoint
		}
	}
	return values, nil
}

// decimalMark settles whether a cell like 1,234 is a fraction or a thousand: by the rest of its
// column, else by the rest of the table, else by the custom of its dialect. It returns either if it cannot.
func (t *Table) decimalMark(column int) marks {
	for _, columns := range [][]int{{column}, t.numeric} {
		var seen marks
		for _, r := range t.rows {
			for _, i := range columns {
				if n := readNumber(r.cell(i)); n.marks != either {
					seen |= n.marks
				}
			}
		}
		if seen != 0 {
			return seen
		}
	}
	customary, other := point, ","
	if t.dialect.delimiter == ';' {
		customary, other = comma, "."
	}
	for _, r := range t.rows {
		if strings.Contains(r.cell(column), other) {
			return either
		}
	}
	return customary
}

func (t *Table) badCell(messageID string, r row, column int, args ...any) error {
	name := i18n.Message{ID: "table.column", Args: []any{"number", column + 1}}
	if t.Names[column] != "" {
		name = i18n.Message{ID: "table.named_column", Args: []any{"number", column + 1, "name", problem.Quote(t.Names[column])}}
	}
	return invalid(messageID, append(args, "row", r.line, "column", name, "value", problem.Quote(r.cell(column)))...)
}

func invalid(messageID string, args ...any) error {
	return problem.New(problem.Invalid, "data", messageID, args...)
}
