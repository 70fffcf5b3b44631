package server

import (
	"net/http"
	"time"

	"github.com/go-chi/chi/v5/middleware"

	"downhill/internal/server/limit"
)

// clientOf returns who a request counts against: its address or, since one IPv6 host has many, its /64.
// Requests for which a trusted proxy names no address all count as one client.
func clientOf(r *http.Request) string {
	address := middleware.GetClientIPAddr(r.Context()).Unmap()
	if network, err := address.Prefix(64); err == nil {
		address = network.Addr()
	}
	return address.String()
}

// slotWriter is a response that holds a slot, and tells it how long the client takes to read.
type slotWriter struct {
	http.ResponseWriter
	*limit.Slot
	server *Server
}

// acquire waits for a request's slot, which the caller must Release.
func (s *Server) acquire(limiter *limit.Limiter, w http.ResponseWriter, r *http.Request) (slot slotWriter, err error) {
	slot = slotWriter{ResponseWriter: w, server: s}
	slot.Slot, err = limiter.Acquire(r.Context(), clientOf(r), slot.drop)
	return slot, err
}

// drop makes the request's reads and writes time out.
func (w slotWriter) drop() {
	w.server.metrics.dropped.Inc()
	connection := http.NewResponseController(w.ResponseWriter)
	_, _ = connection.SetReadDeadline(time.Now()), connection.SetWriteDeadline(time.Now())
}

func (w slotWriter) send(write func()) {
	defer time.AfterFunc(w.server.Timeout, w.drop).Stop()
	w.Transfer(write)
}

func (w slotWriter) Write(content []byte) (n int, err error) {
	w.send(func() { n, err = w.ResponseWriter.Write(content) })
	return n, err
}

func (w slotWriter) FlushError() (err error) {
	w.send(func() { err = http.NewResponseController(w.ResponseWriter).Flush() })
	return err
}

// limited serves a page in a slot for quick jobs.
func (s *Server) limited(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		slot, err := s.acquire(s.limits.Quick, w, r)
		if err != nil {
			s.refusePage(w, r, err, "busy", r.URL.RequestURI())
			return
		}
		defer slot.Release()
		next.ServeHTTP(slot, r)
	})
}
