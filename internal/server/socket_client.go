package server

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
	"nhooyr.io/websocket"

	"downhill/internal/base/i18n"
	"downhill/internal/base/problem"
	"downhill/internal/classroom/relay"
	"downhill/internal/maths/table"
	"downhill/internal/scene"
	"downhill/internal/server/limit"
	"downhill/internal/session"
	"downhill/internal/stream/plan"
	"downhill/internal/stream/wire"
)

// The limits on what one page sends.
const (
	// smallMessage holds any request without a table. A larger one needs a slot until it has been acted on.
	smallMessage = scene.MaxLinkBytes + 1<<10
	// maxMessage holds a table of which every byte is escaped.
	maxMessage = smallMessage + 2*table.MaxBytes
	// messagesPerSecond is more than a drag sends with the fastest mouse and screen.
	messagesPerSecond = 500
	// usualAnswer holds six runs of 1,000 steps in full. It is the most that a server short of memory sends at once.
	usualAnswer = 160 << 10
)

var (
	errTooBig  = problem.New(problem.TooBig, "data", "error.message_size", "bytes", table.MaxBytes)
	errGarbled = problem.New(problem.Invalid, "message", "error.message")
)

// socketClient is one page's socket.
type socketClient struct {
	server     *Server
	conn       *websocket.Conn
	address    string
	language   *i18n.Language
	sandboxed  bool
	hangUp     func()
	writeTimer *time.Timer // runs during a write
	session    *session.Session
	room       *relay.Client
	slow       atomic.Bool // the page's last scene asked for deflated messages

	// These are about the next message, and belong to the session's goroutine.
	reserved   int
	overBudget bool
}

// drop hangs up on a page that is too slow.
func (c *socketClient) drop() {
	c.server.metrics.dropped.Inc()
	c.hangUp()
}

// Reserve counts the next message against the budget for unread ones. Past the budget,
// a usual message still goes out, but the page gets little time to read it.
func (c *socketClient) Reserve(bytes int) bool {
	limits := c.server.limits
	if bytes > usualAnswer && limits.Memory.Short() {
		return false
	}
	if limits.UnreadBytes.TryAcquire(int64(bytes)) {
		c.reserved = bytes
		return true
	}
	c.overBudget = bytes <= usualAnswer
	return c.overBudget
}

func (c *socketClient) unreserve() {
	c.server.limits.UnreadBytes.Release(int64(c.reserved))
	c.reserved, c.overBudget = 0, false
}

func (c *socketClient) Send(message []byte) error {
	defer c.unreserve()
	timeout := c.server.Timeout
	if c.overBudget {
		timeout = shortTimeout
	}
	if c.slow.Load() && len(message) <= usualAnswer {
		message = wire.Deflate(message)
	}
	c.writeTimer.Reset(timeout)
	defer c.writeTimer.Stop()
	return c.conn.Write(context.Background(), websocket.MessageBinary, message)
}

func (c *socketClient) Acquire(ctx context.Context, long bool) (session.Slot, error) {
	if long {
		return c.server.limits.Bulk.Acquire(ctx, c.address, c.drop)
	}
	return c.server.limits.Quick.Acquire(ctx, c.address, c.drop)
}

func (c *socketClient) listen(ctx context.Context) {
	c.conn.SetReadLimit(4 * maxMessage) // Up to here a message is refused by name; past it the socket closes.
	limiter := rate.NewLimiter(messagesPerSecond, 2*messagesPerSecond)
	for {
		_, reader, err := c.conn.Reader(context.Background())
		if err != nil {
			return
		}
		if !limiter.Allow() {
			c.session.Refuse(limit.ErrBusy)
			if limiter.Wait(ctx) != nil {
				return
			}
		}
		message, err := io.ReadAll(io.LimitReader(reader, smallMessage+1))
		if err != nil {
			return
		}
		if len(message) <= smallMessage {
			err = c.handle(ctx, message)
		} else {
			err = c.handleLarge(ctx, io.MultiReader(bytes.NewReader(message), reader))
		}
		if err != nil {
			c.session.Refuse(err)
		}
	}
}

func (c *socketClient) handle(ctx context.Context, message []byte) error {
	request := new(wire.Request)
	if json.Unmarshal(message, request) != nil || c.sandboxed && request.Type != "scene" {
		return errGarbled
	}
	if request.Link != "" {
		c.slow.Store(request.Slow)
	}
	switch {
	case len(request.ID) > wire.MaxID:
		return problem.New(problem.Invalid, "type", "error.message")
	case request.Type == "scene" && !c.room.InRoom():
		c.session.Offer(func(context.Context) (string, *session.Plan, error) {
			shown, err := c.server.planner.Parser.ParseWith(scene.ReadQuery(request.Link), request.Data)
			if err != nil {
				return request.ID, nil, err
			}
			return request.ID, c.server.planner.Plan(shown, plan.Options{Language: c.language, Draft: request.Draft, Coarse: request.Slow}), nil
		})
	case request.Type == "ping": // The page asks whether the server is still there.
		c.session.Acknowledge("")
	default:
		return c.room.Handle(ctx, request)
	}
	return nil
}

func (c *socketClient) handleLarge(ctx context.Context, reader io.Reader) error {
	defer time.AfterFunc(3*c.server.Timeout, c.drop).Stop()
	defer func() { _, _ = io.Copy(io.Discard, reader) }() // If this fails, so will the next read.
	slot, err := c.server.limits.Uploads.Acquire(ctx, c.address, c.drop)
	if err != nil {
		return err
	}
	defer slot.Release()
	var message []byte
	slot.Transfer(func() { message, _ = io.ReadAll(io.LimitReader(reader, maxMessage+1)) }) // Cut short, it is garbled.
	if len(message) > maxMessage {
		return errTooBig
	}
	err = c.handle(ctx, message)
	// The table stays in the mailbox for as long as the page leaves earlier answers unread.
	slot.Transfer(func() {
		select {
		case <-c.session.CaughtUp():
		case <-ctx.Done():
		}
	})
	return err
}
