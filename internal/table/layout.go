package table

import (
	"slices"
	"strings"
	"unicode"

	"downhill/internal/problem"
)

// arrange sorts rows into title, header and data.
func (t *Table) arrange(rows []row) error {
	width := usualWidth(rows)
	if width > MaxColumns {
		return problem.New(problem.TooBig, "data", "table.too_many_columns", "max", MaxColumns)
	}
	// A title may outweigh a short table, so the columns are judged by the rows that hold numbers.
	numbered := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !slices.ContainsFunc(r.cells, isNumber) })
	t.numeric = numericColumns(numbered, width)
	if len(t.numeric) == 0 {
		return invalid("table.no_numbers")
	}
	start := t.firstData(rows)
	if t.rows = rows[start:]; len(t.rows) > MaxRows || len(rows) > MaxRows+maxPreamble {
		return problem.New(problem.TooBig, "data", "table.too_many_rows", "max", MaxRows)
	}
	header, err := t.header(rows[:start], width)
	if err != nil {
		return err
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
	return nil
}

// firstData returns the index of the first row of data. In doubt a row is data, where a bad cell
// is reported, and not a title, which is dropped.
func (t *Table) firstData(rows []row) int {
	start := slices.IndexFunc(rows, t.isData)
	// A title such as "Prices 2024" looks like data with a bad cell, until a header follows it.
	for i := start; i < min(len(rows)-1, maxPreamble); i++ {
		r := rows[i]
		if isNumber(r.cell(0)) || count(t.numeric, func(j int) bool { return isNumber(r.cell(j)) }) == len(t.numeric) {
			break
		}
		if !t.isData(r) && !slices.ContainsFunc(t.numeric, func(j int) bool { return r.cell(j) == "" }) {
			start = i + 1
		}
	}
	return start
}

// missing holds what programs write where a number should be.
var missing = []string{"na", "n/a", "#n/a", "nan", "null", "none", "inf", "-inf", "#div/0!", "#value!"}

func (t *Table) isData(r row) bool {
	if !strings.ContainsFunc(strings.Join(r.cells, ""), unicode.IsLetter) {
		return true
	}
	return slices.ContainsFunc(t.numeric, func(i int) bool {
		return isNumber(r.cell(i)) || slices.Contains(missing, strings.ToLower(r.cell(i)))
	})
}

// header returns the names in the last row above the data, unless that row is a title.
func (t *Table) header(above []row, width int) ([]string, error) {
	if len(above) == 0 {
		return nil, nil
	}
	last := above[len(above)-1]
	names := last.cells
	// NumPy writes its header as a comment.
	if names[0] == "#" && len(names) > width {
		names = names[1:]
	}
	names[0] = strings.TrimPrefix(names[0], "# ")
	needed := t.numeric[len(t.numeric)-1] + 1
	switch {
	case filled(names) < min(2, needed), t.dialect.align != nil && len(names) != width:
		return nil, nil
	case len(names) < needed:
		return nil, invalid("table.short_header", "row", last.line, "cells", len(names), "width", needed)
	}
	return names, nil
}

func numericColumns(rows []row, width int) []int {
	var columns []int
	for i := range width {
		numbers, others := 0, 0
		for j, r := range rows {
			if numbers > others+len(rows)-j {
				break // The rest cannot outvote them.
			}
			if isNumber(r.cell(i)) {
				numbers++
			} else if r.cell(i) != "" {
				others++
			}
		}
		if numbers > 0 && numbers >= others {
			columns = append(columns, i)
		}
	}
	return columns
}

// usualWidth returns the commonest number of cells among the rows that hold a number.
func usualWidth(rows []row) int {
	votes, usual := map[int]int{}, 0
	for _, r := range rows {
		if slices.ContainsFunc(r.cells, isNumber) {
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
