// Package session keeps one page's live scene. The newest scene wins, and the page is sent only
// the parts that it lacks, in chunks that flow while later steps are computed.
package session

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"downhill/internal/base/i18n"
	"downhill/internal/base/pool"
	"downhill/internal/base/problem"
	"downhill/internal/stream/wire"
)

// Order computes what the page should show next. The id goes back with the answer.
// With neither a plan nor an error, nothing is sent.
type Order func(ctx context.Context) (id string, plan *Plan, err error)

// Meter records what sessions do.
type Meter interface {
	Updated(delay time.Duration)
	Refused(refusal *problem.Error)
}

// Client is a session's connection to its page.
type Client interface {
	// Send writes a message, and does not keep it.
	Send(message []byte) error
	// Reserve sets memory aside until the next Send returns. If it reports false, the message needs a slot as long parts do.
	Reserve(bytes int) bool
	// Acquire waits for a slot for heavy work: for sending long parts, or for computing one message.
	Acquire(ctx context.Context, long bool) (Slot, error)
}

// Slot is a share of the server's limit on heavy work.
type Slot interface {
	// Transfer runs a write. A page that reads too slowly may be dropped to free the slot.
	Transfer(write func())
	Release()
}

// Session is one connected page. Its mailbox methods never block, and may be called from any goroutine.
type Session struct {
	workers  *pool.Pool
	meter    Meter
	language *i18n.Language
	client   Client

	wake    chan struct{}
	lock    sync.Mutex
	mailbox mail

	held       map[string]string // the key of each part that the page has or is getting, to its Draft
	flows      []flow
	slot       Slot // nil unless long parts are flowing
	lastNotice []byte
}

// mail keeps only the latest of each kind, so a page that falls behind skips to the newest.
type mail struct {
	order     Order
	arrived   time.Time
	notice    func() []byte
	refusal   error
	receipt   bool
	receiptID string
	read      chan struct{}
}

// New returns a session that is ready to Run.
func New(workers *pool.Pool, meter Meter, language *i18n.Language, client Client) *Session {
	return &Session{
		workers: workers, meter: meter, language: language, client: client,
		wake: make(chan struct{}, 1), held: map[string]string{},
	}
}

// Offer replaces any order that the session has not started on.
func (s *Session) Offer(order Order) {
	s.post(func(m *mail) {
		if m.order == nil {
			m.arrived = time.Now()
		}
		m.order = order
	})
}

// Announce has the session send a notice, unless it turns out to be nil or the same as the last.
func (s *Session) Announce(notice func() []byte) { s.post(func(m *mail) { m.notice = notice }) }

// Refuse tells the page of an error that belongs to no scene.
func (s *Session) Refuse(err error) { s.post(func(m *mail) { m.refusal = err }) }

// Acknowledge sends the page a receipt. One with no id never displaces one that has an id.
func (s *Session) Acknowledge(id string) {
	s.post(func(m *mail) { m.receipt, m.receiptID = true, cmp.Or(id, m.receiptID) })
}

// CaughtUp returns a channel that closes once the session is done with the mail so far. Only the latest one does.
func (s *Session) CaughtUp() <-chan struct{} {
	read := make(chan struct{})
	s.post(func(m *mail) { m.read = read })
	return read
}

func (s *Session) post(change func(*mail)) {
	s.lock.Lock()
	change(&s.mailbox)
	s.lock.Unlock()
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// messages are shared among sessions, so that an idle one holds no buffer.
var messages = sync.Pool{New: func() any { return new([]byte) }}

// largestSpare keeps a small message that is left unread from holding a large buffer.
const largestSpare = 256 << 10

// Run serves the page until ctx ends or a write fails.
func (s *Session) Run(ctx context.Context) error {
	defer s.release()
	for {
		if len(s.flows) == 0 {
			s.release()
			select {
			case <-s.wake:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		if err := s.turn(ctx); err != nil {
			return err
		}
	}
}

// turn sends one message: the answer to the mail or, if there is none, the next chunk of a long run.
func (s *Session) turn(ctx context.Context) (err error) {
	s.lock.Lock()
	news := s.mailbox
	s.mailbox = mail{}
	s.lock.Unlock()

	buffer := messages.Get().(*[]byte)
	defer messages.Put(buffer)
	message := (*buffer)[:0]
	if news.order != nil {
		message, err = s.answer(ctx, message, news.order)
	} else if len(s.flows) > 0 {
		message, err = s.flowOn(ctx, message)
	}
	if err != nil {
		return err
	}
	answered := news.order != nil && len(message) > 0
	if news.refusal != nil {
		message = s.refuse(message, "", news.refusal)
	}
	if news.receipt {
		message = wire.Append(message, wire.Receipt, news.receiptID, nil)
	}
	if news.notice != nil {
		if notice := news.notice(); notice != nil && !bytes.Equal(notice, s.lastNotice) {
			message, s.lastNotice = wire.Append(message, wire.Notice, "", notice), notice
		}
	}
	if news.read != nil {
		close(news.read)
	}
	if cap(message) <= largestSpare {
		*buffer = message
	}
	if len(message) > 0 {
		err = s.send(message)
	}
	if answered {
		s.meter.Updated(time.Since(news.arrived))
	}
	return err
}

func (s *Session) send(message []byte) (err error) {
	if s.slot == nil {
		return s.client.Send(message)
	}
	s.slot.Transfer(func() { err = s.client.Send(message) })
	return err
}

func (s *Session) answer(ctx context.Context, message []byte, order Order) ([]byte, error) {
	id, plan, err := order(ctx)
	if err != nil {
		return s.refuse(message, id, err), ctx.Err()
	}
	if plan == nil {
		return message, nil
	}
	lacking := Plan{Parts: make([]Part, 0, len(plan.Parts))}
	for _, part := range plan.Parts {
		if draft, ok := s.held[part.Key]; !ok || draft != "" && draft != part.Draft {
			lacking.Parts = append(lacking.Parts, part)
		}
	}
	long := s.slot != nil || lacking.long() || !s.client.Reserve(lacking.bytes())
	if s.slot == nil && (long || !slight(lacking.Parts)) {
		slot, err := s.client.Acquire(ctx, long)
		if err != nil {
			return s.refuse(message, id, err), ctx.Err()
		}
		if long {
			s.slot = slot
		} else {
			defer slot.Release()
		}
	}
	// The page drops every part that the new header does not name.
	for key := range s.held {
		if !plan.names(key) {
			delete(s.held, key)
		}
	}
	s.flows = slices.DeleteFunc(s.flows, func(f flow) bool { return !plan.names(f.key) || lacking.names(f.key) })
	for i := range lacking.Parts {
		s.held[lacking.Parts[i].Key] = lacking.Parts[i].Draft
	}
	message, flows, err := start(ctx, s.workers, message, lacking.Parts)
	s.flows = append(s.flows, flows...)
	return wire.Append(message, wire.Header, id, plan.Header), err
}

func (p *Plan) names(key string) bool {
	for i := range p.Parts {
		if p.Parts[i].Key == key {
			return true
		}
	}
	return false
}

// flowOn finishes one long run before it goes on with the next, so that only one is ever whole in memory.
func (s *Session) flowOn(ctx context.Context, message []byte) ([]byte, error) {
	message, more, err := s.flows[0].stream(ctx, message)
	if !more {
		s.flows = slices.Delete(s.flows, 0, 1)
	}
	return message, err
}

func (s *Session) refuse(message []byte, id string, err error) []byte {
	refusal := problem.From(err)
	s.meter.Refused(refusal)
	return wire.Append(message, wire.Refusal, id, wire.JSON(refusal.OnScreen(s.language)))
}

func (s *Session) release() {
	if s.slot != nil {
		s.slot.Release()
		s.slot = nil
	}
}
