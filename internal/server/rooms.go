package server

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"github.com/go-chi/chi/v5"

	"downhill/internal/classroom/room"
	"downhill/web/templates"
)

func (s *Server) routeRooms(r chi.Router) {
	r.Get("/join", s.serveJoin)
	r.Get("/join/*", s.serveJoin)
	r.Get("/room/bar", s.serveRoomBar)
	r.Get("/room/{id}", s.serveRoom)
}

// serveJoin asks for a room's code, or sends the one in its path or form on to the room.
func (s *Server) serveJoin(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	typed := cmp.Or(query.Get("code"), codeInPath(r.URL))
	if typed == "" {
		s.render(w, r, http.StatusOK, templates.Join("", ""))
		return
	}
	id, err := s.hub.Resolve(r.Context(), typed, clientOf(r))
	if err != nil {
		s.refuseJoin(w, r, typed, err)
		return
	}
	target := "/room/" + id
	if query.Has("lang") {
		target += "?lang=" + languageOf(r).Code
	}
	http.Redirect(w, r, target, http.StatusSeeOther)
}

func codeInPath(address *url.URL) string {
	return strings.Trim(strings.TrimPrefix(address.Path, "/join"), "/")
}

func (s *Server) refuseJoin(w http.ResponseWriter, r *http.Request, typed string, err error) {
	status, report := s.refusal(w, r, err)
	s.render(w, r, status, templates.Join(strings.ToValidUTF8(typed, ""), report.Message))
}

// serveRoomBar gives a page that starts to present what the first screen does without.
func (s *Server) serveRoomBar(w http.ResponseWriter, r *http.Request) {
	s.render(w, r, http.StatusOK, templates.RoomBar())
}

// serveRoom is a follower's page. Whether the room is open is for its socket to say: after a restart,
// followers may be back before their presenter.
func (s *Server) serveRoom(w http.ResponseWriter, r *http.Request) {
	id := chi.URLParam(r, "id")
	if err := room.CheckID(id); err != nil {
		s.refuseJoin(w, r, "", err)
		return
	}
	page, b := s.blankPage(r)
	b.Room, page.Following = id, true
	if r.URL.Query().Has("lang") {
		b.Link = "lang=" + b.Language
	}
	s.render(w, r, http.StatusOK, templates.App(page))
}
