package server

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"

	"downhill/internal/analysis/check"
	"downhill/internal/base/problem"
	"downhill/internal/export/figure"
	"downhill/internal/export/script"
	"downhill/internal/scene"
	"downhill/web/templates"
)

// CheckAnswer is a check's result, with the address of the page that shows it.
type CheckAnswer struct {
	check.Result
	Link string `json:"link"`
}

// answerCheck compares a student's path with the focused run.
func (s *Server) answerCheck(c *call) error {
	spec, err := c.focused()
	if err != nil {
		return err
	}
	result, err := check.Check(c.ctx, s.workers, spec, c.link.Get(check.Key))
	if err != nil {
		return err
	}
	result.Say(c.language)
	shown := result.Steps
	if result.Step != nil {
		shown = *result.Step
	}
	link := c.Link().Overridden(scene.Link{
		{Key: "steps", Value: strconv.Itoa(max(c.Steps, result.Steps))},
		{Key: "step", Value: strconv.Itoa(max(0, shown-1))},
		{Key: "tab", Value: "step"},
		{Key: check.Key, Value: result.Path},
	})
	return c.json(CheckAnswer{*result, "/?" + link.String()})
}

// serveCell writes the notebook cell for the link's first run. A page behind a proxy gives the origin, which it knows better.
func (s *Server) serveCell(c *call, r *http.Request) error {
	origin, err := url.Parse(cmp.Or(c.link.Get("origin"), s.origin(r)))
	if err != nil || origin.Host == "" || origin.Scheme != "http" && origin.Scheme != "https" {
		return problem.New(problem.Invalid, "origin", "check.error.origin")
	}
	return s.serveAlone(s.limits.Quick, func(c *call) error {
		link := c.Link().Without("run", "focus", "step").With("run", c.Runs[0].Text).With("lang", c.language.Code)
		text, err := script.WriteCell(script.Cell{
			Spec: c.Spec(0), Scale: c.Scale, Language: c.language,
			Origin: origin.Scheme + "://" + origin.Host, Link: link.String(), Table: s.planner.Parser.TableText(link.Get("table")),
		})
		if err != nil {
			return err
		}
		return c.send("text/plain; charset=utf-8", []byte(text))
	})(c, r)
}

// serveCheckParts gives the page the dialogs and the verdict's panel, which the first screen has no room for.
func (s *Server) serveCheckParts(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Access-Control-Allow-Origin", "*") // A sandboxed embed has no origin of its own.
	s.render(w, r, http.StatusOK, templates.CheckParts())
}

// studentKey is what a figure depends on for a student's path.
func studentKey(c *call) string {
	if path := c.link.Get(check.Key); path != "" {
		return c.Shown("focus") + " " + path
	}
	return ""
}

// addStudent gives a figure the link's path, if that is checked against the run which it takes next.
func (s *Server) addStudent(c *call, f *figure.Figure, run int) error {
	path := c.link.Get(check.Key)
	if focus, _ := c.ShownNumber("focus"); path == "" || focus != run+1 {
		return nil
	}
	points, err := check.Points(c.ctx, s.workers, c.Spec(run), path)
	f.Student = figure.Student{Run: len(f.Runs), Label: c.language.Text("check.page.yours"), Points: points}
	return err
}
