package table

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Why says why a row was left out.
type Why string

// The reasons.
const (
	Title   Why = "title"   // it stands above the table
	Summary Why = "summary" // a total or a mean
	Note    Why = "note"    // it stands below the table
	Gap     Why = "gap"     // a chosen column has no value in it
)

// Omission is a row that was left out.
type Omission struct {
	Line int
	Why  Why
}

// maxFooter is how many rows from the end a note can begin.
const maxFooter = 30

var (
	noteStart = regexp.MustCompile(`(?i)^(?:(?:data )?sources?|notes?|quelle|fuente|(?:数据|资料)?来源|注|备注) ?[:：]|^[©*#] |^\[\d+(?: rows|$)`)
	totalName = regexp.MustCompile(`(?i)^(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|合计|总计|小计|总和)[:：]?$`)
	meanName  = regexp.MustCompile(`(?i)^(?:mean|average|avg|median|平均值?|均值)[:：]?$`)
)

// label returns a row's first cell that is neither empty nor a number.
func (r row) label() string {
	if i := slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" && !isNumber(cell) }); i >= 0 {
		return r.cells[i]
	}
	return ""
}

func (r row) hasNumber() bool { return slices.ContainsFunc(r.cells, isNumber) }

func (t *Table) leaveOut(why Why, rows ...row) {
	for _, r := range rows {
		t.LeftOut = append(t.LeftOut, Omission{r.line, why})
	}
}

// withoutFooter drops the notes below a table, and its totals.
func (t *Table) withoutFooter(rows []row, width int) []row {
	first := slices.IndexFunc(rows, func(r row) bool { return len(r.cells) == width && r.hasNumber() && !noteStart.MatchString(r.cells[0]) })
	if first < 0 {
		return rows
	}
	end := len(rows)
	for i := end - 1; i > max(first, len(rows)-maxFooter); i-- {
		r := rows[i]
		if noteStart.MatchString(r.cells[0]+" ") || i == end-1 && isProse(r, width) {
			end = i
		} else if len(r.cells) == width && count(r.cells, isNumber) > 1 {
			break // Rows of data do not follow a note.
		}
	}
	t.leaveOut(Note, rows[end:]...)
	var kept []row
	for i, r := range rows[:end] {
		// A label that repeats, such as a grade of "average", is a class.
		isMean := i > end-4 && meanName.MatchString(r.label()) && count(rows, func(other row) bool { return other.label() == r.label() }) == 1
		if i > first && r.hasNumber() && (totalName.MatchString(r.label()) || isMean || i == end-1 && sums(r, kept[first:])) {
			t.leaveOut(Summary, r)
		} else {
			kept = append(kept, r)
		}
	}
	return kept
}

// isProse tells a line of text from a row of data with a bad cell.
func isProse(r row, width int) bool {
	text := strings.Join(r.cells, " ")
	if isMissing(r.label()) || !strings.ContainsFunc(text, unicode.IsLetter) {
		return false
	}
	if r.hasNumber() {
		return len(r.cells) != width && count(r.cells, isNumber) == 1 && len(strings.Fields(text)) > width+1
	}
	return width > 1 && (filled(r.cells) != width || len(strings.Fields(text)) > width+1)
}

// sums reports whether a row with a label, or none, holds the totals of two or more columns.
func sums(last row, above []row) bool {
	if len(above) < 3 || isNumber(last.cell(0)) || isDate(last.cell(0)) {
		return false
	}
	for i, cell := range last.cells {
		if !isNumber(cell) {
			continue
		}
		sum := 0.0
		for _, r := range above {
			sum += readNumber(r.cell(i)).likelier()
		}
		if sum == 0 || math.Abs(readNumber(cell).likelier()-sum) > 1e-9*math.Abs(sum) {
			return false
		}
	}
	return count(last.cells, isNumber) > 1
}
