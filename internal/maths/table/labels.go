package table

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"downhill/internal/maths/param"
)

// MaxClasses is the most distinct words, or whole numbers, that a target is read as classes with.
const MaxClasses = 20

// labels reads a column as classes, numbered in sorted order. It returns nil if the column is not classes:
// those are a few words, two numbers, or a few whole numbers that repeat.
func (t *Table) labels(column int) (values []float64, classes []string) {
	if t.Kinds[column] == Text || t.Kinds[column] == Classes {
		return t.wordLabels(column)
	}
	values, err := t.Column(column)
	levels := distinct(values)
	fraction := func(level float64) bool { return level != math.Round(level) }
	if err != nil || len(levels) < 2 || len(levels) > 2 && (len(levels) > min(MaxClasses, len(values)/3) || slices.ContainsFunc(levels, fraction)) {
		return nil, nil
	}
	for j, value := range values {
		if !math.IsNaN(value) {
			values[j] = float64(slices.Index(levels, value))
		}
	}
	for _, level := range levels {
		classes = append(classes, param.Format(level))
	}
	return values, classes
}

func (t *Table) wordLabels(column int) (values []float64, classes []string) {
	spellings := map[string]string{}
	for _, r := range t.rows {
		if cell := r.cell(column); !isMissingWord(cell) && spellings[strings.ToLower(cell)] == "" {
			if spellings[strings.ToLower(cell)] = cell; len(spellings) > MaxClasses {
				return nil, nil
			}
		}
	}
	words := slices.Sorted(maps.Keys(spellings))
	if len(words) < 2 || len(words) == len(t.rows) {
		return nil, nil
	}
	for _, r := range t.rows {
		value := math.NaN()
		if class, known := slices.BinarySearch(words, strings.ToLower(r.cell(column))); known {
			value = float64(class)
		}
		values = append(values, value)
	}
	for _, word := range words {
		classes = append(classes, spellings[word])
	}
	return values, classes
}

// Targets returns the columns that can be predicted: the usable ones, and those of a few words.
func (t *Table) Targets() (columns []int) {
	for column, kind := range t.Kinds {
		if kind != Text {
			columns = append(columns, column)
		} else if values, _ := t.wordLabels(column); values != nil {
			columns = append(columns, column)
		}
	}
	return columns
}

var targetName = regexp.MustCompile(`^(?i:label|class|target|species|survived|diagnosis|outcome|标签|类别)$`)

// AllFor returns every column that is worth learning from, and then the target. With none given, the target is
// the last column whose name says so, or else the last that can be one.
func (t *Table) AllFor(target []int) (columns []int, err error) {
	if possible := t.Targets(); target == nil && possible != nil {
		target = possible[len(possible)-1:]
		for i, column := range possible {
			if targetName.MatchString(t.Names[column]) {
				target = possible[i : i+1]
			}
		}
	}
	for _, column := range t.Usable() {
		// A column with a bad cell stays, to be refused by name: dropping it would quietly change what is learnt.
		if !slices.Contains(target, column) && t.drawback(column, false) <= notNumbers {
			columns = append(columns, column)
		}
	}
	if columns == nil || target == nil {
		return nil, invalid("table.too_few_columns", "need", 2, "found", min(1, len(target)))
	}
	return append(columns, target...), nil
}

// SelectLabelled is Select for a last column that may hold any number of classes. It returns their names, or nil for a quantity.
func (t *Table) SelectLabelled(columns []int) (*Selection, []string, error) {
	var classes []string
	whole := make([][]float64, len(columns))
	for i, column := range columns {
		if i == len(columns)-1 && column < len(t.Names) {
			if whole[i], classes = t.labels(column); classes != nil {
				break
			}
		}
		var err error
		if whole[i], err = t.Column(column); err != nil {
			return nil, nil, err
		}
	}
	s, err := t.withoutGaps(&Selection{LeftOut: slices.Clone(t.LeftOut), Values: make([][]float64, len(columns))}, whole)
	return s, classes, err
}
