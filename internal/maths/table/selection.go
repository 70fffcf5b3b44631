package table

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"downhill/internal/base/problem"
	"downhill/internal/maths/param"
)

// Selection is some columns' values, in the rows where none of them has a gap.
type Selection struct {
	Values [][]float64 // for each column
	Lines  []int       // for each row
	// Classes holds the cells that became 0 and 1, for each column that was read so.
	Classes [][]string
	LeftOut []Omission // in the order of the text
}

// Select reads columns, counted from 0. If binary, the last must hold two classes.
func (t *Table) Select(columns []int, binary bool) (*Selection, error) {
	s := &Selection{LeftOut: slices.Clone(t.LeftOut), Values: make([][]float64, len(columns)), Classes: make([][]string, len(columns))}
	whole := make([][]float64, len(columns))
	for i, column := range columns {
		var err error
		if binary && i == len(columns)-1 {
			whole[i], s.Classes[i], err = t.target(column)
		} else if whole[i], err = t.Column(column); err == nil && t.Kinds[column] == Classes {
			s.Classes[i] = t.words(column)
		}
		if err != nil {
			return nil, err
		}
	}
	return t.withoutGaps(s, whole)
}

// withoutGaps fills a selection with the rows of some whole columns that have a value in each.
func (t *Table) withoutGaps(s *Selection, whole [][]float64) (*Selection, error) {
	for j, r := range t.rows {
		if slices.ContainsFunc(whole, func(values []float64) bool { return math.IsNaN(values[j]) }) {
			s.LeftOut = append(s.LeftOut, Omission{r.line, Gap})
			continue
		}
		s.Lines = append(s.Lines, r.line)
		for i, values := range whole {
			s.Values[i] = append(s.Values[i], values[j])
		}
	}
	if s.Lines == nil {
		return nil, invalid("table.all_gaps")
	}
	slices.SortFunc(s.LeftOut, func(a, b Omission) int { return cmp.Compare(a.Line, b.Line) })
	return s, nil
}

// target reads a column of two classes, of which the later in sorted order is 1.
func (t *Table) target(column int) (values []float64, classes []string, err error) {
	refuse := func(found []string) error {
		return invalid("table.not_two_classes", "column", t.name(column), "found", problem.Quote(strings.Join(found, ", ")))
	}
	if column >= 0 && column < len(t.Names) && t.Kinds[column] == Text {
		return nil, nil, refuse(t.words(column))
	}
	if values, err = t.Column(column); err != nil {
		return nil, nil, err
	}
	if t.Kinds[column] == Classes {
		return values, t.words(column), nil
	}
	levels := distinct(values)
	for _, level := range levels[:min(4, len(levels))] {
		classes = append(classes, param.Format(level))
	}
	switch {
	case !slices.ContainsFunc(levels, func(level float64) bool { return level != 0 && level != 1 }):
		return values, nil, nil
	case len(levels) != 2:
		return nil, nil, refuse(classes)
	}
	for j, value := range values {
		if !math.IsNaN(value) {
			values[j] = float64(slices.Index(levels, value))
		}
	}
	return values, classes, nil
}

// distinct returns the values that are not gaps, in order and once each.
func distinct(values []float64) []float64 {
	return slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(values), math.IsNaN))))
}

// Usable returns the columns that can be chosen.
func (t *Table) Usable() (columns []int) {
	for i, kind := range t.Kinds {
		if kind != Text {
			columns = append(columns, i)
		}
	}
	return columns
}

// Fault returns the refusal of the first column that could be chosen but for a bad cell, or nil.
func (t *Table) Fault() error {
	for _, column := range t.Usable() {
		if _, err := t.Column(column); err != nil {
			return err
		}
	}
	return nil
}

// Usual returns the features and then the target for a link that chooses none: the first columns
// and the last, of those that are most worth fitting. If lenient, a column with a bad cell gives way to
// another; otherwise one typo would change what is fitted, for a caller that cannot see the choice.
func (t *Table) Usual(features int, binary, lenient bool) ([]int, error) {
	left := t.Usable()
	if len(left) <= features {
		return nil, invalid("table.too_few_columns", "need", features+1, "found", len(left))
	}
	drawbacks := map[int]int{}
	for _, column := range left {
		drawbacks[column] = t.drawback(column, lenient)
	}
	var target []int
	if binary {
		for _, column := range slices.Backward(left) {
			if _, _, err := t.target(column); err == nil && (target == nil || drawbacks[target[0]] > notNumbers && drawbacks[column] <= notNumbers) {
				target = []int{column}
			}
		}
		if target == nil {
			_, _, err := t.target(len(t.Names) - 1)
			return nil, err
		}
	} else if strings.EqualFold(t.Names[left[0]], "y") {
		target = left[:1:1]
	}
	left = slices.DeleteFunc(slices.Clone(left), func(column int) bool { return slices.Contains(target, column) })
	// All the columns that are no worse than the worst that is needed, in the table's order.
	better := func(a, b int) int { return cmp.Compare(drawbacks[a], drawbacks[b]) }
	worst := drawbacks[slices.SortedFunc(slices.Values(left), better)[features-len(target)]]
	left = slices.DeleteFunc(left, func(column int) bool { return drawbacks[column] > worst })
	if target == nil {
		// A date or a row's number is what other things depend on.
		at := len(left) - 1
		for at > 0 && (t.Kinds[left[at]] == Dates || drawbacks[left[at]] == identifier) {
			at--
		}
		target = []int{left[at]}
		left = slices.Delete(left, at, at+1)
	}
	slices.SortStableFunc(left, better)
	return append(left[:features], target...), nil
}

var identifierName = regexp.MustCompile(`^(?:(?i:|#|id|idx|index|n[or]\.?|rownames?|row(?: ?n\w*\.?)?|obs|serial no\.?|unnamed: \d+|\.\.\.1|.*[ _.]id|序号|编号|学号)|.*[a-z]I[dD])$`)

// The drawbacks of a column as a default, the least first.
const (
	notNumbers = iota + 1
	uninformative
	unreadable
	identifier
)

// drawback returns 0 for a column that has none.
func (t *Table) drawback(column int, lenient bool) int {
	values, err := t.Column(column)
	switch {
	case t.isIdentifier(column, values):
		return identifier
	case err != nil && lenient:
		return unreadable
	case 2*count(values, math.IsNaN) > len(values), len(values) > 1 && len(distinct(values)) == 1:
		return uninformative
	case t.Kinds[column] != Numbers:
		return notNumbers
	}
	return 0
}

// isIdentifier reports whether a column only tells the rows apart.
func (t *Table) isIdentifier(column int, values []float64) bool {
	if t.Kinds[column] != Numbers || values == nil {
		return false
	}
	if t.HasHeader {
		return identifierName.MatchString(t.Names[column]) && t.namesRows(column)
	}
	for j, r := range t.rows {
		if r.cell(column) != strconv.Itoa(j+int(values[0])) {
			return false
		}
	}
	return column == 0 && len(values) > 3 && (values[0] == 0 || values[0] == 1)
}
