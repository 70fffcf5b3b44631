package server

import (
	"net/http"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"downhill/internal/scene"
)

func (s *Server) routeLessons(chi.Router) {}

func (s *Server) lessonBeside(*http.Request, scene.Link) (templ.Component, error) { return nil, nil }
