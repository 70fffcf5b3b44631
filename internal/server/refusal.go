package server

import (
	"encoding/json"
	"net/http"
	"strings"

	"github.com/a-h/templ"

	"downhill/internal/base/problem"
	"downhill/web/templates"
)

var refusalKinds = map[problem.Kind]struct {
	name   string
	status int
}{
	problem.Invalid:  {"invalid", http.StatusBadRequest},
	problem.TooBig:   {"too_big", http.StatusRequestEntityTooLarge},
	problem.Busy:     {"busy", http.StatusTooManyRequests},
	problem.Missing:  {"missing", http.StatusNotFound},
	problem.Internal: {"internal", http.StatusInternalServerError},
}

// refusal counts an error, and returns its status and its words.
func (s *Server) refusal(w http.ResponseWriter, r *http.Request, err error) (int, problem.Report) {
	refusal := problem.From(err)
	if r.Context().Err() == nil { // A caller that has gone was not refused.
		s.metrics.Refused(refusal)
		if refusal.Kind == problem.Internal {
			s.Logger.Error("request failed", "route", r.Pattern, "error", err)
		}
	}
	if refusal.Kind == problem.Busy {
		w.Header().Set("Retry-After", "1")
	}
	return refusalKinds[refusal.Kind].status, refusal.In(languageOf(r))
}

func (s *Server) refuseJSON(w http.ResponseWriter, r *http.Request, err error) {
	status, report := s.refusal(w, r, err)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]problem.Report{"error": report})
}

// refusePage names an error on a page of its own, with the way on: the texts <topic>.title and <topic>.offer.
func (s *Server) refusePage(w http.ResponseWriter, r *http.Request, err error, topic, link string) {
	status, report := s.refusal(w, r, err)
	language := languageOf(r)
	s.render(w, r, status, templates.Refusal(language.Text(topic+".title"), report.Message, language.Text(topic+".offer"), link))
}

func (s *Server) serveNotFound(w http.ResponseWriter, r *http.Request) {
	missing := problem.New(problem.Missing, "", "error.not_found")
	if strings.HasPrefix(r.URL.Path, "/api/") {
		s.refuseJSON(w, r, missing)
		return
	}
	s.refusePage(w, r, missing, "not_found", "/")
}

func (s *Server) render(w http.ResponseWriter, r *http.Request, status int, page templ.Component) {
	w.Header().Add("Vary", "Accept-Language")
	templ.Handler(page, templ.WithStatus(status)).ServeHTTP(w, r)
}
