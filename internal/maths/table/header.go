package table

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

// Header says whether the first row is names.
type Header int

// The choices.
const (
	Inferred Header = iota
	Absent
	Present
)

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

// faults holds what programs write where a number went wrong.
var faults = []string{"inf", "-inf", "#div/0!", "#value!"}

func (t *Table) isData(r row) bool {
	if !strings.ContainsFunc(strings.Join(r.cells, ""), unicode.IsLetter) {
		return true
	}
	return slices.ContainsFunc(t.numeric, func(i int) bool {
		cell := r.cell(i)
		return isNumber(cell) || cell != "" && isMissing(cell) || slices.Contains(faults, strings.ToLower(cell))
	})
}

// namesAreNumbers reports whether the first of some rows is a header in spite of its numbers:
// years, dates, or the 0, 1, … that pandas gives to unnamed columns.
func (t *Table) namesAreNumbers(rows []row) bool {
	first, below := rows[0], rows[1:]
	// cells returns those under a column's name.
	cells := func(column int, are func(string) bool) int {
		return count(below, func(r row) bool { return are(r.cell(column)) })
	}
	var years, dates, counting, words int
	decimals := true
	for _, i := range t.numeric {
		switch cell := first.cell(i); {
		case cell == "":
		case isYear(cell) && 2*cells(i, isYear) < len(below):
			years++
		case isDate(cell):
			dates++
		case !isNumber(cell):
			words++
		case readNumber(cell).first == float64(counting) && !strings.ContainsAny(cell, ".,"):
			counting++
			decimals = decimals && cells(i, func(cell string) bool { return strings.Contains(cell, ".") }) == len(below)
		default:
			return false
		}
	}
	switch {
	case len(below) == 0:
		return false
	case counting > 0:
		return counting > 1 && years+dates+words == 0 && (decimals || first.cell(0) == "" && cells(0, isMissing) == 0)
	}
	return years+dates > 1 || years+dates == 1 && words > 0
}

func isYear(cell string) bool {
	year := readNumber(cell).first
	return len(cell) == 4 && year >= 1800 && year <= 2200 && year == math.Trunc(year)
}

// names returns the names in a row, unless that row is a title.
func (t *Table) names(header row, width int, quoted bool) ([]string, error) {
	names := slices.Clone(header.cells)
	// NumPy writes its header as a comment.
	if names[0] == "#" && len(names) > width {
		names = names[1:]
	}
	if names[0] = strings.TrimPrefix(names[0], "# "); names[0] == `#""` {
		names[0] = ""
	}
	needed := t.numeric[len(t.numeric)-1] + 1
	// R gives no name to its column of row names.
	if len(names) == width-1 && width > 2 && (needed == width || quoted || t.dialect.align != nil) && t.namesRows(0) {
		names = slices.Insert(names, 0, "")
	}
	switch {
	case filled(names) < min(2, needed), t.dialect.align != nil && len(names) != width:
		return nil, nil
	case len(names) < needed:
		return nil, invalid("table.short_header", "row", header.line, "cells", len(names), "width", needed)
	}
	return names, nil
}

// namesRows reports whether a column could be the rows' names: words or whole numbers, no two alike.
func (t *Table) namesRows(column int) bool {
	seen := make(map[string]bool, len(t.rows))
	for _, r := range t.rows {
		cell := r.cell(column)
		if seen[cell] || cell == "" || strings.Trim(cell, "0123456789") != "" && isNumber(cell) {
			return false
		}
		seen[cell] = true
	}
	return true
}
