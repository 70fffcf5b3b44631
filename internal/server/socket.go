package server

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"math/rand/v2"
	"net/http"
	"runtime/debug"
	"time"

	"golang.org/x/time/rate"
	"nhooyr.io/websocket"

	"downhill/internal/base/i18n"
	"downhill/internal/base/pool"
	"downhill/internal/base/problem"
	"downhill/internal/classroom/relay"
	"downhill/internal/maths/table"
	"downhill/internal/scene"
	"downhill/internal/session"
	"downhill/internal/stream/wire"
)

// The limits on what one page sends.
const (
	// smallMessage holds any request without a table. A larger one needs a place until it has been acted on.
	smallMessage = scene.MaxLinkBytes + 1<<10
	// maxMessage holds a table of which every byte is escaped.
	maxMessage = smallMessage + 2*table.MaxBytes
	// messagesPerSecond is more than a drag sends with the fastest mouse and screen.
	messagesPerSecond = 500
	// usualAnswer holds six runs of 1,000 steps in full. It is the most that a server short of memory sends at once.
	usualAnswer = 160 << 10
	// scantPatience is all that a page gets from a server that has no room for it.
	scantPatience = time.Second
)

var (
	errTooBig  = problem.New(problem.TooBig, "data", "error.message_size", "bytes", table.MaxBytes)
	errGarbled = problem.New(problem.Invalid, "message", "error.message")
)

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	s.sockets.Add(1)
	// An embed in a sandbox has no origin. Any site can be one, so it gets scenes, as from the API, and no rooms.
	sandboxed := r.Header.Get("Origin") == "null"
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{OriginPatterns: s.originPatterns(), InsecureSkipVerify: sandboxed})
	if err != nil {
		s.sockets.Done()
		return // Accept has answered.
	}
	if s.gauge.Short() || !s.seats.TryAcquire(1) {
		defer s.sockets.Done()
		s.turnAway(w, conn)
		return
	}
	// A goroutine of its own lets go of the request and of the deep stack that routing grew.
	go func(language *i18n.Language, client string) {
		defer s.sockets.Done()
		defer func() { _ = conn.CloseNow() }()
		defer s.survive(conn)
		defer s.seats.Release(1)
		s.converse(conn, language, client, sandboxed)
	}(languageOf(r), clientOf(r))
}

// turnAway refuses through the socket, because browsers hide the status of a failed upgrade.
func (s *Server) turnAway(w http.ResponseWriter, conn *websocket.Conn) {
	s.metrics.Refused(pool.ErrBusy)
	// Close awaits the peer's goodbye. It would wait for ever for the rest of a message, and CloseNow cannot interrupt it.
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(scantPatience))
	_ = conn.Close(websocket.StatusTryAgainLater, "busy")
}

// survive keeps a fault in one session from ending the others.
func (s *Server) survive(conn *websocket.Conn) {
	if fault := recover(); fault != nil {
		s.Logger.Error("session failed", "fault", fault, "stack", string(debug.Stack()))
		_ = conn.CloseNow()
	}
}

// converse serves one page until either side is done.
func (s *Server) converse(conn *websocket.Conn, language *i18n.Language, client string, sandboxed bool) {
	s.metrics.sessions.Inc()
	defer s.metrics.sessions.Dec()
	ctx, hangUp := context.WithCancel(s.closing)
	defer hangUp()
	// Reads and writes take no deadline of their own: the library would watch each one, at a cost per message.
	context.AfterFunc(ctx, func() { _ = conn.CloseNow() })
	l := &line{server: s, conn: conn, client: client, sandboxed: sandboxed, hangUp: hangUp, stuck: time.AfterFunc(s.Patience, hangUp)}
	l.stuck.Stop()
	l.page = session.New(s.workers, s.metrics, language, l)
	s.sockets.Go(func() {
		defer hangUp()
		defer s.survive(conn)
		_ = l.page.Run(ctx) // Any error means that the page has gone.
	})
	s.pingLater(ctx, conn, hangUp)
	l.seat = s.hall.Seat(l.page, language)
	defer l.seat.Leave()
	l.listen(ctx)
}

// pingLater hangs up on a peer that has vanished without closing. It holds no goroutine between pings.
func (s *Server) pingLater(ctx context.Context, conn *websocket.Conn, hangUp func()) {
	var timer *time.Timer
	ready := make(chan struct{})
	// Pings go in small batches, since waking the processor costs more than a ping does.
	inBatch := func(wait time.Duration) time.Duration { return time.Until(time.Now().Add(wait).Round(s.Patience / 40)) }
	// The random start keeps a class that joined together from being pinged together.
	timer = time.AfterFunc(inBatch(s.Patience+rand.N(2*s.Patience)), func() {
		<-ready
		wait, cancel := context.WithTimeout(ctx, s.Patience)
		defer cancel()
		if conn.Ping(wait) != nil {
			hangUp()
			return
		}
		timer.Reset(inBatch(2 * s.Patience))
	})
	close(ready)
	context.AfterFunc(ctx, func() { timer.Stop() })
}

// line is one page's socket.
type line struct {
	server *Server
	conn   *websocket.Conn
	client string
	hangUp func()
	stuck  *time.Timer // runs during a write
	page   *session.Session
	seat   *relay.Seat

	sandboxed bool
}

func (l *line) Send(message []byte) error {
	l.stuck.Reset(l.server.Patience)
	defer l.stuck.Stop()
	return l.conn.Write(context.Background(), websocket.MessageBinary, message)
}

func (l *line) Expect(bytes int) error {
	if bytes > usualAnswer && l.server.gauge.Short() {
		return pool.ErrBusy
	}
	l.server.backlog.Expect(bytes)
	return nil
}

func (l *line) Enter(ctx context.Context, long bool) (*pool.Place, error) {
	if long {
		return l.server.lobbies.flows.Enter(ctx, l.client, l.hangUp)
	}
	return l.server.lobbies.quick.Enter(ctx, l.client, l.hangUp)
}

func (l *line) listen(ctx context.Context) {
	l.conn.SetReadLimit(4 * maxMessage) // Up to here a message is refused by name; past it the socket closes.
	limiter := rate.NewLimiter(messagesPerSecond, 2*messagesPerSecond)
	for {
		_, reader, err := l.conn.Reader(context.Background())
		if err != nil {
			return
		}
		if !limiter.Allow() {
			l.page.Refuse(pool.ErrBusy)
			if limiter.Wait(ctx) != nil {
				return
			}
		}
		message, err := io.ReadAll(io.LimitReader(reader, smallMessage+1))
		if err != nil {
			return
		}
		if len(message) <= smallMessage {
			err = l.handle(ctx, message)
		} else {
			err = l.handleLarge(ctx, io.MultiReader(bytes.NewReader(message), reader))
		}
		if err != nil {
			l.page.Refuse(err)
		}
	}
}

func (l *line) handle(ctx context.Context, message []byte) error {
	request := new(wire.Request)
	if json.Unmarshal(message, request) != nil || l.sandboxed && request.Type != "scene" {
		return errGarbled
	}
	return l.seat.Handle(ctx, request)
}

func (l *line) handleLarge(ctx context.Context, reader io.Reader) error {
	defer time.AfterFunc(3*l.server.Patience, l.hangUp).Stop()
	defer func() { _, _ = io.Copy(io.Discard, reader) }() // If this fails, so will the next read.
	place, err := l.server.lobbies.uploads.Enter(ctx, l.client, l.hangUp)
	if err != nil {
		return err
	}
	defer place.Leave()
	var message []byte
	place.Await(func() { message, _ = io.ReadAll(io.LimitReader(reader, maxMessage+1)) }) // Cut short, it is garbled.
	if len(message) > maxMessage {
		return errTooBig
	}
	err = l.handle(ctx, message)
	// The table stays in the mailbox for as long as the page leaves earlier answers unread.
	place.Await(func() {
		select {
		case <-l.page.CaughtUp():
		case <-ctx.Done():
		}
	})
	return err
}
