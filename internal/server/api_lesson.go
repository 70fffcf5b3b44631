package server

import (
	"strings"

	"downhill/internal/base/problem"
	"downhill/internal/classroom/lesson"
	"downhill/web/templates"
)

// LessonAnswer is a lesson that the browser holds, as the page shows it.
type LessonAnswer struct {
	Title       string `json:"title"`
	TitleHTML   string `json:"titleHTML"`
	Language    string `json:"language"`
	Fingerprint string `json:"fingerprint"`
	// HTML has a section for each page. It is empty if there are none.
	HTML   string      `json:"html"`
	Faults []LineFault `json:"faults"`
}

// LineFault is something wrong at a line of a lesson, counted from 1, or with all of it.
type LineFault struct {
	Line    int    `json:"line"`
	Message string `json:"message"`
	// Warning says that the lesson can be used all the same.
	Warning bool `json:"warning"`
}

func (s *Server) readLesson(c *call, u *upload) (*lesson.Lesson, error) {
	id := u.values.Get("id")
	if !lesson.IsSent(id) || len(id) > 80 {
		id = "link:"
	}
	l := lesson.Read(c.ctx, id, u.values.Get("lesson"), s.planner.Parser)
	if err := c.ctx.Err(); err != nil { // Its faults would blame the scenes that were left unread.
		return nil, err
	}
	for _, fault := range l.Faults {
		if fault.Kind == problem.Busy {
			return nil, fault.Error
		}
	}
	if l.Title == "" {
		l.Title, l.TitleHTML = c.language.Text("lesson.untitled"), c.language.Text("lesson.untitled")
	}
	return l, nil
}

func (s *Server) answerLesson(c *call, u *upload) error {
	l, err := s.readLesson(c, u)
	if err != nil {
		return err
	}
	var pages strings.Builder
	if err := templates.LessonPages(l, -1).Render(templates.In(c.ctx, c.language), &pages); err != nil {
		return err
	}
	answer := LessonAnswer{l.Title, l.TitleHTML, l.Language.Tag, l.Fingerprint(), pages.String(), []LineFault{}}
	for i, faults := range [][]lesson.Fault{l.Faults, l.Warnings} {
		for _, fault := range faults {
			answer.Faults = append(answer.Faults, LineFault{fault.Line, c.language.Say(fault.Message), i == 1})
		}
	}
	return c.json(answer)
}
