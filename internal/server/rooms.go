package server

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"downhill/web/templates"
)

func (s *Server) routeRooms(r chi.Router) {
	r.Get("/room/{id}", s.serveRoom)
}

func (s *Server) serveRoom(w http.ResponseWriter, r *http.Request) {
	page, b := s.blankPage(r)
	b.Room = chi.URLParam(r, "id")
	s.render(w, r, http.StatusOK, templates.App(page))
}
