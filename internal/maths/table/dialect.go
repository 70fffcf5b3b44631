package table

import (
	"encoding/csv"
	"errors"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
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
	// The least text that decides the dialect. A survey's header alone can be longer than the bytes.
	sampleBytes, sampleLines = 8 << 10, 8

	maxPreamble = 100 // rows of title and header, which do not count toward MaxRows
)

// detect returns the dialect that explains the most of the text as numbers in rows of equal width.
// Counting delimiters would not do: 1,5;2,5 has more commas than semicolons.
func detect(text string) dialect {
	sample := strings.TrimLeft(text, " \n")
	size, lines := 0, 0
	for line := range strings.Lines(sample) {
		if size, lines = size+len(line), lines+1; size >= sampleBytes && lines >= sampleLines {
			break
		}
	}
	sample = sample[:size]
	best, bestScore := dialects[0], 0
	for _, d := range dialects {
		if score := explained(d.split(sample)); score > bestScore {
			best, bestScore = d, score
		}
	}
	return best
}

// explained counts the digits in cells that are numbers or dates. A row with a lone number counts for little:
// that may be the start of "12 High Street". A header that fits breaks a tie.
func explained(rows []row) int {
	score, header, width := 0, 0, usualWidth(rows)
	for _, r := range rows {
		if width < 2 || len(r.cells) != width {
			continue
		}
		numbers, digits := 0, 0
		for _, cell := range r.cells {
			if isNumber(cell) || isDate(cell) {
				numbers++
				digits += count([]rune(cell), unicode.IsDigit)
			}
		}
		switch numbers {
		case 0:
			header = 1
		case 1:
			digits = 1
		}
		score += digits
	}
	return 2*score + header
}

// split returns the rows that are not blank. It stops once there are surely too many.
func (d dialect) split(text string) []row {
	if d.align != nil {
		text = d.align(text)
	}
	var rows []row
	for line, cells := range d.records(text) {
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
		}
		if !slices.ContainsFunc(cells, hasContent) {
			continue
		}
		if d.align != nil {
			cells = slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })
		}
		if rows = append(rows, row{line, cells}); len(rows) > MaxRows+maxPreamble {
			break
		}
	}
	return rows
}

// records yields each record with its line. A line with stray quotes is split as it stands:
// csv's LazyQuotes would let it swallow the rows below.
func (d dialect) records(text string) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		reader, linesBefore := d.reader(text), 0
		for {
			cells, err := reader.Read()
			line := linesBefore
			if fault, stray := errors.AsType[*csv.ParseError](err); stray {
				var content string
				for range fault.StartLine {
					content, text, _ = strings.Cut(text, "\n")
				}
				line, cells = line+fault.StartLine, strings.Split(content, string(d.delimiter))
				reader, linesBefore = d.reader(text), line
			} else if err != nil {
				return
			} else {
				offset, _ := reader.FieldPos(0)
				line += offset
			}
			if !yield(line, cells) {
				return
			}
		}
	}
}

func (d dialect) reader(text string) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = d.delimiter, -1
	reader.TrimLeadingSpace = d.delimiter != '\t' // It would swallow empty cells between tabs.
	return reader
}

// hasContent is false of an empty cell, a rule drawn under a header and a Markdown fence.
func hasContent(cell string) bool {
	return cell == "-" || strings.Trim(cell, "-=:+`") != ""
}
