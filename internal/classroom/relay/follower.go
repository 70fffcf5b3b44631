package relay

import (
	"context"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"downhill/internal/base/problem"
	"downhill/internal/classroom/room"
	"downhill/internal/session"
)

// A follower says when it has seen every ackEvery-th update, and is never sent more than ackWindow
// ahead. So a slow one skips to the newest state, where otherwise the network would queue them all.
const (
	ackEvery  = 4
	ackWindow = 8
	// ackMark begins the id of an update that the page should acknowledge.
	ackMark = "#"
)

// follower is a student's page. On a private copy it still hears of the room, and is still sent a hidden
// scene while the presenter is there: the copy may be the very scene that the question is about.
type follower struct {
	client *Client
	member *room.Follower
	feed   *feed

	// lock keeps a late call of wake from displacing a private scene in the session's mailbox.
	lock                   sync.Mutex
	gone, private, waiting atomic.Bool
	sent, acknowledged     atomic.Int64
	shown                  atomic.Pointer[session.Plan]
}

// blocksCopies reports whether private copies have to wait. A presenter who has gone holds nobody up.
func (f *follower) blocksCopies() bool {
	state := f.member.State()
	return hidesRuns(state) && state.Live
}

// begin starts following afresh, or only listening.
func (f *follower) begin(private bool) {
	f.private.Store(private)
	f.member.SetPrivate(private)
	f.shown.Store(nil)
	f.wake()
}

// goPrivate shows the page a scene of its own, unless a presenter is hiding the runs.
func (f *follower) goPrivate(order session.Order) error {
	f.lock.Lock()
	defer f.lock.Unlock()
	if f.blocksCopies() {
		return problem.New(problem.Invalid, "room", "class.hidden")
	}
	if !f.private.Swap(true) {
		f.member.SetPrivate(true)
	}
	f.shown.Store(nil) // The room's scene is off the page, so it has to be sent again even if it has not changed.
	f.client.session.Offer(order)
	return nil
}

func (f *follower) leave() {
	f.lock.Lock()
	f.gone.Store(true)
	f.lock.Unlock()
	f.member.Leave()
	f.client.relay.leave(f.feed)
}

func (f *follower) wake() {
	f.lock.Lock()
	defer f.lock.Unlock()
	if f.gone.Load() {
		return
	}
	if !f.private.Load() || f.blocksCopies() {
		f.client.session.Offer(f.order)
	}
	f.client.session.Announce(f.notice)
}

func (f *follower) notice() []byte {
	if f.gone.Load() {
		return nil
	}
	f.feed.lock.Lock()
	defer f.feed.lock.Unlock()
	f.client.relay.catchUp(f.feed, f.member.State())
	return f.feed.notice
}

func (f *follower) order(context.Context) (id string, _ *session.Plan, _ error) {
	f.waiting.Store(true)
	if f.gone.Load() || f.sent.Load()-f.acknowledged.Load() >= ackWindow {
		return "", nil, nil
	}
	f.waiting.Store(false)
	plan, hidden, err := f.client.relay.plan(f.feed, f.member, f.client.language)
	if plan == nil || f.private.Load() && (!hidden || !f.blocksCopies()) || f.shown.Swap(plan) == plan {
		return "", nil, err
	}
	if sent := f.sent.Add(1); sent%ackEvery == 0 {
		id = ackMark + strconv.FormatInt(sent, 10)
	}
	return id, plan, nil
}

func (f *follower) seen(id string) {
	if number, err := strconv.ParseInt(strings.TrimPrefix(id, ackMark), 10, 64); err == nil {
		f.acknowledged.Store(number)
	}
	if f.waiting.Load() {
		f.wake()
	}
}
