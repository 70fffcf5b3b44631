package server

import (
	"net/http"
	"time"

	"github.com/go-chi/chi/v5/middleware"

	"downhill/internal/base/pool"
)

// lobbies bound the memory of the work in progress. Each kind has its own, so that a class
// which draws maps keeps nobody from opening a page or inspecting a step.
type lobbies struct {
	quick   *pool.Lobby // pages, and answers that take a moment
	bulk    *pool.Lobby // exports, and anything about a large scene
	flows   *pool.Lobby // long runs on their way to pages
	uploads *pool.Lobby // tables on their way in

	previews *pool.Lobby // the first pass of a map
	sweeps   *pool.Lobby // its other passes
	wholes   *pool.Lobby // figures and fair races, which show nothing until they are done
}

// sharedWait is how long shared work may queue. Those who wait for it hold next to no memory.
const sharedWait = time.Minute

// newLobbies returns lobbies of which only the quick one stays open while memory is short.
func newLobbies(short func() bool) lobbies {
	l := lobbies{quick: pool.NewLobby(16), bulk: pool.NewLobby(16), flows: pool.NewLobby(16), uploads: pool.NewLobby(8)}
	l.bulk.Shut, l.flows.Shut, l.uploads.Shut = short, short, short
	patient := func(places int) *pool.Lobby {
		lobby := pool.NewLobby(places)
		lobby.Shut, lobby.Wait = short, sharedWait
		return lobby
	}
	// A pool's turns go round the jobs, so first passes get most of them by having most places.
	l.previews, l.sweeps, l.wholes = patient(16), patient(4), patient(8)
	return l
}

// clientOf returns who a request counts against: its address or, since one IPv6 host has many, its /64.
// Requests for which a trusted proxy names no address all count as one client.
func clientOf(r *http.Request) string {
	address := middleware.GetClientIPAddr(r.Context()).Unmap()
	if network, err := address.Prefix(64); err == nil {
		address = network.Addr()
	}
	return address.String()
}

// placedWriter is an answer that has a place in a lobby, and tells it how long the client takes to read.
type placedWriter struct {
	http.ResponseWriter
	*pool.Place
	patience time.Duration
}

// enter waits for a request's place, which the caller must Leave.
func (s *Server) enter(lobby *pool.Lobby, w http.ResponseWriter, r *http.Request) (_ placedWriter, err error) {
	placed := placedWriter{ResponseWriter: w, patience: s.Patience}
	placed.Place, err = lobby.Enter(r.Context(), clientOf(r), placed.evict)
	return placed, err
}

// evict lets the request's reads and writes time out.
func (w placedWriter) evict() {
	connection := http.NewResponseController(w.ResponseWriter)
	_, _ = connection.SetReadDeadline(time.Now()), connection.SetWriteDeadline(time.Now())
}

func (w placedWriter) send(transfer func()) {
	defer time.AfterFunc(w.patience, w.evict).Stop()
	w.Await(transfer)
}

func (w placedWriter) Write(content []byte) (n int, err error) {
	w.send(func() { n, err = w.ResponseWriter.Write(content) })
	return n, err
}

func (w placedWriter) FlushError() (err error) {
	w.send(func() { err = http.NewResponseController(w.ResponseWriter).Flush() })
	return err
}

// placed gives a page that has a scene in it, or a QR code, a place in the quick lobby.
func (s *Server) placed(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		place, err := s.enter(s.lobbies.quick, w, r)
		if err != nil {
			s.refusePage(w, r, err, "busy", r.URL.RequestURI())
			return
		}
		defer place.Leave()
		next.ServeHTTP(place, r)
	})
}
