// Package table reads columns of numbers from text that was typed, pasted or saved by a spreadsheet.
package table

import (
	"strings"

	"downhill/internal/base/problem"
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
	Names     []string // one per column; "" where there is no header
	Kinds     []Kind
	HasHeader bool
	LeftOut   []Omission // titles, totals and notes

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
func Parse(text string, header Header) (*Table, error) {
	if len(text) > MaxBytes {
		return nil, problem.New(problem.TooBig, "data", "table.too_big", "max", MaxBytes>>20)
	}
	if strings.ContainsRune(text, 0) {
		return nil, invalid("table.not_text")
	}
	text = lineEnds.Replace(strings.TrimPrefix(text, "\ufeff"))
	t := &Table{dialect: detect(text)}
	if err := t.arrange(text, header); err != nil {
		return nil, err
	}
	return t, nil
}

func invalid(messageID string, args ...any) error {
	return problem.New(problem.Invalid, "data", messageID, args...)
}
