package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"runtime/debug"
	"time"

	"golang.org/x/time/rate"
	"nhooyr.io/websocket"

	"downhill/internal/i18n"
	"downhill/internal/live"
	"downhill/internal/problem"
	"downhill/internal/scene"
	"downhill/internal/session"
	"downhill/internal/table"
	"downhill/internal/wire"
)

// The limits on what one page sends.
const (
	// smallMessage holds any request without a table. A larger one needs a place in the pool while it is read.
	smallMessage = scene.MaxLinkBytes + 1<<10
	// maxMessage holds a table of which every byte is escaped.
	maxMessage = smallMessage + 2*table.MaxBytes
	// messagesPerSecond is twice what a drag sends on the fastest screens.
	messagesPerSecond = 500
)

var (
	errBusy    = problem.New(problem.Busy, "", "error.busy")
	errTooBig  = problem.New(problem.TooBig, "data", "error.message_size", "bytes", table.MaxBytes)
	errGarbled = problem.New(problem.Invalid, "message", "error.message")
)

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	s.sockets.Add(1)
	options := &websocket.AcceptOptions{}
	if s.PublicURL != nil {
		options.OriginPatterns = []string{s.PublicURL.Host}
	}
	conn, err := websocket.Accept(w, r, options)
	if err != nil {
		s.sockets.Done()
		return // Accept has answered.
	}
	// A goroutine of its own lets go of the request and of the deep stack that routing grew.
	go func(language *i18n.Language) {
		defer s.sockets.Done()
		defer func() { _ = conn.CloseNow() }()
		defer s.survive(conn)
		if !s.seats.TryAcquire(1) {
			// Browsers hide the status of a failed upgrade, so the refusal goes through the socket.
			s.metrics.Refused(errBusy)
			_ = conn.Close(websocket.StatusTryAgainLater, "busy")
			return
		}
		defer s.seats.Release(1)
		s.converse(conn, language)
	}(languageOf(r))
}

// survive keeps a fault in one session from ending the others.
func (s *Server) survive(conn *websocket.Conn) {
	if fault := recover(); fault != nil {
		s.Logger.Error("session failed", "fault", fault, "stack", string(debug.Stack()))
		_ = conn.CloseNow()
	}
}

// converse serves one page until either side is done.
func (s *Server) converse(conn *websocket.Conn, language *i18n.Language) {
	s.metrics.sessions.Inc()
	defer s.metrics.sessions.Dec()
	ctx, hangUp := context.WithCancel(s.closing)
	defer hangUp()
	// Reads and writes take no deadline of their own: the library would watch each one, at a cost per message.
	context.AfterFunc(ctx, func() { _ = conn.CloseNow() })
	stuck := time.AfterFunc(s.Patience, hangUp)
	stuck.Stop()
	page := session.New(s.workers, s.metrics, language, func(message []byte) error {
		stuck.Reset(s.Patience)
		defer stuck.Stop()
		return conn.Write(context.Background(), websocket.MessageBinary, message)
	})
	s.sockets.Go(func() {
		defer hangUp()
		defer s.survive(conn)
		_ = page.Run(ctx) // Any error means that the page has gone.
	})
	s.pingLater(ctx, conn, hangUp)
	seat := s.hall.Seat(page, language)
	defer seat.Leave()
	s.listen(ctx, conn, page, seat)
}

// pingLater hangs up on a peer that has vanished without closing. It holds no goroutine between pings.
func (s *Server) pingLater(ctx context.Context, conn *websocket.Conn, hangUp func()) {
	var timer *time.Timer
	ready := make(chan struct{})
	// The random start keeps a class that joined together from being pinged together.
	timer = time.AfterFunc(s.Patience+rand.N(s.Patience), func() {
		<-ready
		wait, cancel := context.WithTimeout(ctx, s.Patience)
		defer cancel()
		if conn.Ping(wait) != nil {
			hangUp()
			return
		}
		timer.Reset(s.Patience)
	})
	close(ready)
	context.AfterFunc(ctx, func() { timer.Stop() })
}

func (s *Server) listen(ctx context.Context, conn *websocket.Conn, page *session.Session, seat *live.Seat) {
	conn.SetReadLimit(4 * maxMessage) // Up to here a message is refused by name; past it the socket closes.
	limiter := rate.NewLimiter(messagesPerSecond, 2*messagesPerSecond)
	for {
		_, reader, err := conn.Reader(context.Background())
		if err != nil {
			return
		}
		var request wire.Request
		refusal := s.readRequest(conn, reader, &request)
		if refusal != nil && !errors.Is(refusal, errGarbled) {
			_, _ = io.Copy(io.Discard, reader) // If this fails, so will the next read.
		}
		if !limiter.Allow() {
			page.Refuse(errBusy)
			if limiter.Wait(ctx) != nil {
				return
			}
		}
		if refusal == nil {
			refusal = seat.Handle(ctx, &request)
		}
		if refusal != nil {
			page.Refuse(refusal)
		}
	}
}

func (s *Server) readRequest(conn *websocket.Conn, reader io.Reader, request *wire.Request) error {
	message, err := io.ReadAll(io.LimitReader(reader, smallMessage+1))
	if len(message) > smallMessage {
		done, refusal := s.workers.Admit(1)
		if refusal != nil {
			return refusal
		}
		defer done()
		defer time.AfterFunc(3*s.Patience, func() { _ = conn.CloseNow() }).Stop()
		message, err = io.ReadAll(io.LimitReader(io.MultiReader(bytes.NewReader(message), reader), maxMessage+1))
	}
	if len(message) > maxMessage {
		return errTooBig
	}
	if err != nil || json.Unmarshal(message, request) != nil {
		return errGarbled
	}
	return nil
}
