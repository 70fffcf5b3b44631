package table

import (
	"slices"
	"strings"

	"downhill/internal/base/problem"
)

// arrange sorts a text's rows into title, header, data and footer.
func (t *Table) arrange(text string, choice Header) error {
	rows := t.dialect.split(text)
	width := usualWidth(rows)
	if width > MaxColumns {
		return problem.New(problem.TooBig, "data", "table.too_many_columns", "max", MaxColumns)
	}
	if len(rows) > MaxRows+maxPreamble {
		return errTooManyRows
	}
	rows = t.withoutFooter(rows, width)
	// A title may outweigh a short table, so the columns are judged by the rows that hold numbers.
	t.numeric = numericColumns(slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !r.hasNumber() }), width)
	if len(t.numeric) == 0 {
		return invalid("table.no_numbers")
	}
	header, err := t.divide(rows, width, choice, text)
	if err != nil {
		return err
	}
	if len(t.rows) > MaxRows {
		return errTooManyRows
	}
	width = max(width, min(filled(header), MaxColumns))
	used := filled(header[:min(len(header), width)])
	for _, r := range t.rows {
		// Surplus cells, or missing ones between spaces, would shift numbers into the wrong columns.
		if cells := filled(r.cells); cells > width || cells < width && t.dialect.align != nil {
			return invalid("table.ragged", "row", r.line, "cells", cells, "width", width)
		}
		used = max(used, filled(r.cells))
	}
	t.Names = make([]string, used)
	copy(t.Names, header)
	if t.numeric = numericColumns(t.rows, used); len(t.numeric) == 0 {
		return invalid("table.no_numbers")
	}
	for i := range used {
		t.Kinds = append(t.Kinds, t.kindOf(i))
	}
	return nil
}

var errTooManyRows = problem.New(problem.TooBig, "data", "table.too_many_rows", "max", MaxRows)

// divide sets the table's rows, leaves out the titles above them, and returns the header's names.
func (t *Table) divide(rows []row, width int, choice Header, text string) (names []string, err error) {
	start := t.firstData(rows)
	namesAbove := func() ([]string, error) {
		if t.rows = rows[start:]; start == 0 {
			return nil, nil
		}
		return t.names(rows[start-1], width, strings.Contains(text, `"`+rows[start-1].cells[0]+`"`))
	}
	names, err = namesAbove()
	if names == nil && (choice == Present || choice == Inferred && t.namesAreNumbers(t.rows)) {
		start++
		names, err = namesAbove()
	}
	if names != nil {
		start--
	}
	if choice == Absent {
		t.rows, names = rows[start:], nil
	}
	t.HasHeader = names != nil
	t.leaveOut(Title, rows[:start]...)
	return names, err
}

func numericColumns(rows []row, width int) (columns []int) {
	for i := range width {
		if mostly(rows, i, isNumber) {
			columns = append(columns, i)
		}
	}
	return columns
}

// usualWidth returns the commonest number of cells among the rows that hold a number.
func usualWidth(rows []row) int {
	votes, usual := map[int]int{}, 0
	for _, r := range rows {
		if r.hasNumber() {
			width := len(r.cells)
			if votes[width]++; votes[width] > votes[usual] || votes[width] == votes[usual] && usual == 1 {
				usual = width
			}
		}
	}
	return usual
}

// filled returns the number of cells, not counting empty ones at the end.
func filled(cells []string) int {
	n := len(cells)
	for n > 0 && cells[n-1] == "" {
		n--
	}
	return n
}

func count[T any](items []T, is func(T) bool) (n int) {
	for _, item := range items {
		if is(item) {
			n++
		}
	}
	return n
}
