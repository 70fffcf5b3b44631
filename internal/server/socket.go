package server

import (
	"context"
	"math/rand/v2"
	"net/http"
	"runtime/debug"
	"time"

	"nhooyr.io/websocket"

	"downhill/internal/base/i18n"
	"downhill/internal/server/limit"
	"downhill/internal/session"
	"downhill/web/static"
)

// shortTimeout is how long an overloaded server waits for a page.
const shortTimeout = time.Second

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	s.sockets.Add(1)
	// An embed in a sandbox has no origin. Any site can be one, so it gets scenes, as from the API, and no rooms.
	sandboxed := r.Header.Get("Origin") == "null"
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{OriginPatterns: s.originPatterns(), InsecureSkipVerify: sandboxed})
	if err != nil {
		s.sockets.Done()
		return // Accept has answered.
	}
	if s.limits.Memory.Short() || !s.limits.Sessions.TryAcquire(1) {
		defer s.sockets.Done()
		s.metrics.Refused(limit.ErrBusy)
		turnAway(w, conn, "server_full")
		return
	}
	// A page whose script is not this server's may speak another protocol.
	if r.URL.Query().Get("release") != static.Release() {
		defer s.sockets.Done()
		s.limits.Sessions.Release(1)
		turnAway(w, conn, "other_release")
		return
	}
	// A goroutine of its own lets go of the request and of the deep stack that routing grew.
	go func(language *i18n.Language, address string) {
		defer s.sockets.Done()
		defer func() { _ = conn.CloseNow() }()
		defer s.survive(conn)
		defer s.limits.Sessions.Release(1)
		s.converse(conn, language, address, sandboxed)
	}(languageOf(r), clientOf(r))
}

// turnAway refuses through the socket, because browsers hide the status of a failed upgrade. The reason goes as
// a text message: the library answers the goodbye with a second one, which makes Chromium drop the close code.
func turnAway(w http.ResponseWriter, conn *websocket.Conn, reason string) {
	// Close awaits the peer's goodbye. It would wait for ever for the rest of a message, and CloseNow cannot interrupt it.
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(shortTimeout))
	_ = conn.Write(context.Background(), websocket.MessageText, []byte(reason))
	_ = conn.Close(websocket.StatusTryAgainLater, reason)
}

// survive keeps a fault in one session from ending the others.
func (s *Server) survive(conn *websocket.Conn) {
	if fault := recover(); fault != nil {
		s.Logger.Error("session failed", "fault", fault, "stack", string(debug.Stack()))
		_ = conn.CloseNow()
	}
}

// converse serves one page until either side is done.
func (s *Server) converse(conn *websocket.Conn, language *i18n.Language, address string, sandboxed bool) {
	s.metrics.sessions.Inc()
	defer s.metrics.sessions.Dec()
	ctx, hangUp := context.WithCancel(s.closing)
	defer hangUp()
	// Reads and writes take no deadline of their own: the library would watch each one, at a cost per message.
	context.AfterFunc(ctx, func() { _ = conn.CloseNow() })
	c := &socketClient{server: s, conn: conn, address: address, language: language, sandboxed: sandboxed, hangUp: hangUp}
	c.writeTimer = time.AfterFunc(s.Timeout, c.drop)
	c.writeTimer.Stop()
	c.session = session.New(s.workers, s.metrics, language, c)
	s.sockets.Go(func() {
		defer hangUp()
		defer c.unreserve()
		defer s.survive(conn)
		_ = c.session.Run(ctx) // Any error means that the page has gone.
	})
	s.pingLater(ctx, conn, hangUp)
	c.room = s.relay.Client(c.session, language)
	defer c.room.Leave()
	c.listen(ctx)
}

// pingLater hangs up on a peer that has vanished without closing. It holds no goroutine between pings.
func (s *Server) pingLater(ctx context.Context, conn *websocket.Conn, hangUp func()) {
	var timer *time.Timer
	ready := make(chan struct{})
	// Pings go in small batches, since waking the processor costs more than a ping does.
	inBatch := func(wait time.Duration) time.Duration { return time.Until(time.Now().Add(wait).Round(s.Timeout / 40)) }
	// The random start keeps a class that joined together from being pinged together.
	timer = time.AfterFunc(inBatch(s.Timeout+rand.N(2*s.Timeout)), func() {
		<-ready
		wait, cancel := context.WithTimeout(ctx, s.Timeout)
		defer cancel()
		if conn.Ping(wait) != nil {
			hangUp()
			return
		}
		timer.Reset(inBatch(2 * s.Timeout))
	})
	close(ready)
	context.AfterFunc(ctx, func() { timer.Stop() })
}
