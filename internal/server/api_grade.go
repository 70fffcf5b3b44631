package server

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"downhill/internal/base/i18n"
	"downhill/internal/base/problem"
	"downhill/internal/classroom/grade"
	"downhill/internal/classroom/lesson"
)

// GradeLine is a line of /api/grade?format=lines. Only the last has rows, and the CSV in each format.
type GradeLine struct {
	Done  int               `json:"done"`
	Of    int               `json:"of"`
	Rows  []GradeRow        `json:"rows,omitempty"`
	Files map[string]string `json:"files,omitempty"`
}

// GradeRow is what became of one hand-in.
type GradeRow struct {
	File    string      `json:"file"`
	Student string      `json:"student"`
	Marks   []GradeMark `json:"marks"`
	Total   float64     `json:"total"`
	Counts  bool        `json:"counts"`
	Note    string      `json:"note"`
}

// GradeMark is one answer and its points.
type GradeMark struct {
	Answer  string  `json:"answer"`
	Points  float64 `json:"points"`
	Message string  `json:"message"`
}

const linesFormat = "lines"

func (s *Server) answerGrade(c *call, u *upload) error {
	c.response.Header().Set("Cache-Control", "no-store")
	format := cmp.Or(grade.Format(u.values.Get("format")), grade.Plain)
	if format != linesFormat && !slices.Contains(grade.Formats, format) {
		return problem.New(problem.Invalid, "format", "error.choice",
			"key", "format", "value", problem.Quote(string(format)), "choices", "csv, canvas, spreadsheet, lines")
	}
	l, err := s.readLesson(c, u)
	if err != nil {
		return err
	}
	// A task that cannot be read would move the later answers up.
	if len(l.Faults) > 0 {
		return problem.New(problem.Invalid, "lesson", "grade.bad_lesson", "line", max(1, l.Faults[0].Line), "cause", l.Faults[0].Message)
	}
	handIns, err := unpack(u.handIns)
	if err != nil {
		return err
	}
	for _, text := range u.values["skip"] {
		if number, err := strconv.Atoi(text); err == nil && 1 <= number && number <= len(handIns) {
			handIns[number-1].Fault = i18n.Message{ID: "grade.skipped"}
		}
	}
	progress := func() {}
	if format == linesFormat {
		progress = c.progress(len(handIns))
	}
	rows, err := grade.Grade(c.ctx, s.judge(), l, handIns, progress)
	if err != nil {
		return err
	}
	if format == linesFormat {
		return c.line(lastGradeLine(l, rows, c.language))
	}
	c.response.Header().Set("Content-Disposition", `attachment; filename="grades.csv"`)
	return grade.WriteCSV(c.begin("text/csv; charset=utf-8"), format, l, rows, c.language)
}

func unpack(files []file) ([]grade.HandIn, error) {
	var pile grade.Pile
	for _, f := range files {
		if err := pile.Add(cmp.Or(f.name, "#"+strconv.Itoa(len(pile.HandIns)+1)), f.content); err != nil {
			return nil, err
		}
	}
	return pile.HandIns, nil
}

// progress returns a function to call after each hand-in, which sends a line now and then.
func (c *call) progress(of int) func() {
	var lock sync.Mutex
	done := 0
	return func() {
		lock.Lock()
		defer lock.Unlock()
		// If the caller has gone, its context ends the grading.
		if done++; done%max(20, of/50) == 0 && c.line(GradeLine{Done: done, Of: of}) == nil {
			_ = http.NewResponseController(c.response).Flush()
		}
	}
}

func lastGradeLine(l *lesson.Lesson, rows []grade.Row, language *i18n.Language) GradeLine {
	line := GradeLine{Done: len(rows), Of: len(rows), Files: map[string]string{}}
	for _, row := range rows {
		marks := make([]GradeMark, len(row.Marks))
		for i, mark := range row.Marks {
			if marks[i] = (GradeMark{Points: mark.Points, Message: sayIfAny(language, mark.Message)}); i < len(row.Answers) {
				marks[i].Answer = row.Answers[i]
			}
		}
		line.Rows = append(line.Rows, GradeRow{row.File, row.Student, marks, row.Total(), row.Counts, sayIfAny(language, row.Fault)})
	}
	for _, format := range grade.Formats {
		var file strings.Builder
		_ = grade.WriteCSV(&file, format, l, rows, language) // A Builder takes every write.
		line.Files[string(format)] = file.String()
	}
	return line
}
