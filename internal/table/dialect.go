package table

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"downhill/internal/problem"
)

// dialect is a way to split lines into cells.
type dialect struct {
	delimiter rune
	// align rewrites columns that are lined up by spaces so that the delimiter splits them.
	align func(text string) string
}

// dialects are in order of preference.
var dialects = []dialect{
	{delimiter: '\t'}, {delimiter: ';'}, {delimiter: ','}, {delimiter: '，'}, {delimiter: '|'},
	{' ', strings.NewReplacer("\t", " ").Replace},
	// Where cells contain single spaces, only wider gaps set them apart.
	{'\t', func(text string) string { return gap.ReplaceAllString(indent.ReplaceAllString(text, ""), "\t") }},
}

var gap, indent = regexp.MustCompile(`[ \t]{2,}`), regexp.MustCompile(`(?m)^[ \t]+`)

const (
	sampleBytes = 8 << 10 // how much of the text decides its dialect
	maxPreamble = 100     // rows of title and header, which do not count toward MaxRows
)

// detect returns the dialect that explains the most of the text as numbers in rows of equal width.
// Counting delimiters would not do: 1,5;2,5 has more commas than semicolons.
func detect(text string) dialect {
	sample := strings.TrimLeft(text, " \n")
	sample = sample[:min(len(sample), sampleBytes)]
	best, bestScore := dialects[0], 0
	for _, d := range dialects {
		rows, _ := d.split(sample) // The rows before a fault are evidence enough.
		if score := explained(rows); score > bestScore {
			best, bestScore = d, score
		}
	}
	return best
}

// explained counts the digits in cells that are numbers. A row with a lone number counts for little:
// that may be the start of "12 High Street".
func explained(rows []row) int {
	score, width := 0, usualWidth(rows)
	for _, r := range rows {
		if width < 2 || len(r.cells) != width {
			continue
		}
		numbers, digits := 0, 0
		for _, cell := range r.cells {
			if isNumber(cell) {
				numbers++
				digits += count([]rune(cell), unicode.IsDigit)
			}
		}
		if numbers < 2 {
			digits = numbers
		}
		score += digits
	}
	return score
}

// split returns the rows that are not blank, as far as the first fault.
func (d dialect) split(text string) ([]row, error) {
	if d.align != nil {
		text = d.align(text)
	}
	reader := d.reader(text)
	reader.LazyQuotes = true
	var rows []row
	for {
		start := reader.InputOffset()
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return rows, err
		}
		line, _ := reader.FieldPos(0)
		if slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "\n") }) {
			// A lazily read quote that never closes would swallow the rows below it.
			if _, err := d.reader(text[start:reader.InputOffset()]).Read(); err != nil {
				return rows, invalid("table.open_quote", "row", line)
			}
		}
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
		}
		if !slices.ContainsFunc(cells, hasContent) {
			continue
		}
		if d.align != nil {
			cells = cells[:filled(cells)]
		}
		if rows = append(rows, row{line, cells}); len(rows) > MaxRows+maxPreamble {
			return rows, tooManyRows()
		}
	}
}

func (d dialect) reader(text string) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = d.delimiter, -1
	reader.TrimLeadingSpace = d.delimiter != '\t' // It would swallow empty cells between tabs.
	return reader
}

// hasContent is false of an empty cell and of a rule drawn under a header.
func hasContent(cell string) bool {
	return cell == "-" || strings.Trim(cell, "-=:+") != ""
}

func tooManyRows() error {
	return problem.New(problem.TooBig, "data", "table.too_many_rows", "max", MaxRows)
}
