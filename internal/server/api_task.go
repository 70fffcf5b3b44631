package server

import (
	"downhill/internal/base/i18n"
	"downhill/internal/classroom/task"
)

// TaskAnswer is the verdict on an answer to a task.
type TaskAnswer struct {
	Right   bool   `json:"right"`
	Message string `json:"message"` // empty if there was no answer
	// Link is the student's scene, with the answer in it.
	Link string `json:"link"`
}

// ReviewLine is something that a task's author should know.
type ReviewLine struct {
	Warning bool   `json:"warning"`
	Message string `json:"message"`
}

func (s *Server) judge() task.Judge { return task.Judge{Parser: s.planner.Parser, Workers: s.workers} }

func (s *Server) readTask(c *call) (*task.Task, error) {
	return task.Parse(c.link.Get("task"), c.Scene, s.planner.Parser.TableText(c.Link().Get("table")))
}

func (s *Server) answerTask(c *call) error {
	t, err := s.readTask(c)
	if err != nil {
		return err
	}
	verdict, err := s.judge().Judge(c.ctx, t, c.link.Get("student"), c.link.Get("answer"))
	if err != nil {
		return err
	}
	return c.json(TaskAnswer{verdict.Right, sayIfAny(c.language, verdict.Message), verdict.Link.String()})
}

func sayIfAny(language *i18n.Language, message i18n.Message) string {
	if message.ID == "" {
		return ""
	}
	return language.Say(message)
}

func (s *Server) answerReview(c *call) error {
	t, err := s.readTask(c)
	if err != nil {
		return err
	}
	findings, err := s.judge().Review(c.ctx, t)
	if err != nil {
		return err
	}
	lines := []ReviewLine{}
	for _, finding := range findings {
		lines = append(lines, ReviewLine{finding.Warning, c.language.Say(finding.Message)})
	}
	return c.json(lines)
}
