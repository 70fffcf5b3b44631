package grade

import (
	"encoding/csv"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"

	"downhill/internal/base/i18n"
	"downhill/internal/classroom/lesson"
	"downhill/internal/maths/param"
	"downhill/internal/maths/table"
)

// Format is a kind of CSV.
type Format string

// The formats.
const (
	Plain  Format = "csv"    // for Moodle, and any gradebook that maps its own columns
	Canvas Format = "canvas" // Canvas's columns, and the total
	// Spreadsheet is Plain with what Excel needs to keep 00123 and Chinese names. A gradebook would not read it.
	Spreadsheet Format = "spreadsheet"
)

// Formats lists them, the default first.
var Formats = []Format{Plain, Canvas, Spreadsheet}

// WriteCSV writes every row. One that does not count has no total, which a gradebook takes for no grade.
func WriteCSV(out io.Writer, format Format, l *lesson.Lesson, rows []Row, language *i18n.Language) error {
	records := plainRecords(l, rows, language)
	switch format {
	case Canvas:
		records = canvasRecords(l, rows, language)
	case Spreadsheet:
		records[0][0] = "\ufeff" + records[0][0]
		for _, record := range records[1:] {
			if numberLike.MatchString(record[0]) {
				record[0] = `="` + record[0] + `"`
			}
		}
	}
	return csv.NewWriter(out).WriteAll(records)
}

// numberLike matches the ids that a spreadsheet may take for a number or a date. None has a quote in it.
var numberLike = regexp.MustCompile(`^[\w./: -]*\d[\w./: -]*$`)

func (r *Row) note(language *i18n.Language) string {
	if r.Fault.ID == "" {
		return ""
	}
	return table.AsText(r.File + ": " + language.Say(r.Fault))
}

func (r *Row) totalCell() string {
	if !r.Counts {
		return ""
	}
	return param.Format(r.Total())
}

// plainRecords has a column of notes only if there are any.
func plainRecords(l *lesson.Lesson, rows []Row, language *i18n.Language) [][]string {
	tasks := len(l.Tasks())
	header := []string{"student"}
	for i := range tasks {
		header = append(header, "task "+strconv.Itoa(i+1))
	}
	header = append(header, "total")
	if slices.ContainsFunc(rows, func(row Row) bool { return row.Fault.ID != "" }) {
		header = append(header, "note")
	}
	records := [][]string{header}
	for _, row := range rows {
		record := make([]string, 1+tasks, 3+tasks)
		record[0] = table.AsText(row.Student)
		for i, mark := range row.Marks {
			record[1+i] = param.Format(mark.Points)
		}
		records = append(records, append(record, row.totalCell(), row.note(language))[:len(header)])
	}
	return records
}

// canvasFile matches the names in Canvas's download: the student's name and Canvas id, and the file's id and name.
var canvasFile = regexp.MustCompile(`^([^_]*)_(?:LATE_)?(\d+)_\d+_`)

func canvasRecords(l *lesson.Lesson, rows []Row, language *i18n.Language) [][]string {
	possible := Row{Counts: true}
	for _, t := range l.Tasks() {
		possible.Marks = append(possible.Marks, Mark{Points: t.Points})
	}
	records := [][]string{
		{"Student", "ID", "SIS User ID", "SIS Login ID", "Section", table.AsText(l.Title)},
		{"Points Possible", "", "", "", "", possible.totalCell()},
	}
	for _, row := range rows {
		id := table.AsText(row.Student)
		record := []string{id, "", id, id, "", row.totalCell()}
		if parts := canvasFile.FindStringSubmatch(path.Base(row.File)); parts != nil {
			record[0], record[1] = table.AsText(parts[1]), parts[2]
		}
		if !row.Counts { // With no id Canvas asks about the row, and overwrites no grade.
			record = []string{row.note(language), "", "", "", "", ""}
		}
		records = append(records, record)
	}
	return records
}
