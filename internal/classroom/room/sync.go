package room

import (
	"context"
	"encoding/json"
	"maps"
	"strings"
	"time"
)

// tasks is a set of things that a room has yet to do with the store. sync does them in this order.
type tasks uint

const (
	resync tasks = 1 << iota
	keepAlive
	saveTables
	fetchTable
	recallGuesses
	saveShow
	saveGuesses
	sendHeadcount
)

// update is a message between the servers that hold a room. Its JSON is shared with replicas of other releases.
type update struct {
	Here     headcount
	Hello    bool             `json:",omitempty"` // asks the others for their headcounts
	Revision *revision        `json:"Edition,omitempty"`
	Code     string           `json:",omitempty"`
	Guesses  map[string]guess `json:",omitempty"`
}

// key names one of the room's keys in the store: "show", "tables" or "guesses".
func (r *room) key(part string) string { return "room:" + r.id + ":" + part }

func (r *room) schedule(more tasks) { r.change(func() { r.pending |= more }) }

// syncLoop syncs when there are tasks, and at each heartbeat. No other goroutine of a room calls the store.
func (r *room) syncLoop(ctx context.Context) {
	timing := r.hub.timing
	heartbeat := time.NewTicker(timing.heartbeat)
	defer heartbeat.Stop()
	for ctx.Err() == nil {
		next := time.Now().Add(timing.pace)
		err := r.sync()
		if r.hub.retire(r, err != nil) {
			return
		}
		if err != nil {
			next = time.Now().Add(timing.heartbeat / 4)
		}
		pause(ctx, time.Until(next))
		select {
		case <-ctx.Done():
		case <-r.due:
		case <-heartbeat.C:
			r.change(r.heartbeat)
		}
	}
	r.change(func() {
		clear(r.presenters)
		clear(r.followers)
		clear(r.private)
		r.noteLeaving()
	})
	_ = r.sync() // A failure is already logged, and the other servers will time this one out.
}

// heartbeat forgets the servers that have gone silent, and tells the rest that this one is alive.
func (r *room) heartbeat() {
	maps.DeleteFunc(r.peers, func(_ string, p peer) bool { return time.Since(p.heard) > r.hub.timing.silence })
	r.pending |= sendHeadcount
	if r.presenting() {
		r.pending |= keepAlive
	}
}

// sync does the pending tasks, and stops at the first failure. A task may add later ones.
func (r *room) sync() error {
	r.mu.Lock()
	defer close(r.synced)
	r.synced = make(chan struct{})
	r.mu.Unlock()

	// Not the hub's context: closing must not cut off the last show.
	ctx, cancel := context.WithTimeout(context.Background(), r.hub.timing.timeout)
	defer cancel()
	var done tasks
	for _, step := range []struct {
		task tasks
		do   func(context.Context) error
	}{
		{resync, r.resync},
		{keepAlive, r.keepAlive},
		{saveTables, r.saveTables},
		{fetchTable, r.fetchTable},
		{recallGuesses, r.recallGuesses},
		{saveShow, r.saveShow},
		{saveGuesses, r.saveGuesses},
		{sendHeadcount, func(ctx context.Context) error { return r.broadcast(ctx, update{}) }},
	} {
		r.mu.Lock()
		due := r.pending & step.task
		r.pending &^= due
		r.mu.Unlock()
		if due == 0 {
			continue
		}
		if err := step.do(ctx); err != nil {
			r.schedule(due | resync)
			r.hub.noteStore(err)
			return err
		}
		done |= due
	}
	if done != 0 {
		r.hub.noteStore(nil)
	}
	return nil
}

// awaitSync waits until the tasks now due have been tried, or until the store times out.
func (r *room) awaitSync(ctx context.Context) error {
	r.mu.Lock()
	synced := r.synced
	r.mu.Unlock()
	r.due.raise()
	select {
	case <-synced:
	case <-time.After(r.hub.timing.timeout):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// resync reads the stored show and schedules a write of everything else. It follows each (re)connection,
// since this server may have missed updates and the store may have lost its data.
func (r *room) resync(ctx context.Context) error {
	stored, err := r.hub.store.Lookup(ctx, r.key("show"), "news")
	if err != nil {
		return err
	}
	r.change(func() {
		if last, ok := decode[update](stored); ok {
			r.merge(last)
		}
		r.poll.resend()
		r.pending |= recallGuesses | saveGuesses
		if r.presenting() {
			r.pending |= keepAlive | saveTables
		}
	})
	return r.broadcast(ctx, update{Hello: true})
}

// keepAlive renews the room's keys, and restores whatever the store has dropped. Only a presenter's
// server does it, so a follower's forgotten tab keeps nothing alive.
func (r *room) keepAlive(ctx context.Context) error {
	if err := r.claimCode(ctx); err != nil {
		return err
	}
	hasTables, err := r.hub.store.Renew(ctx, r.key("tables"), r.hub.timing.idle)
	if err != nil {
		return err
	}
	hasGuesses, err := r.hub.store.Renew(ctx, r.key("guesses"), r.hub.timing.idle)
	if err != nil {
		return err
	}
	r.change(func() {
		r.pending |= saveShow
		if !hasTables && len(r.tables) > 0 {
			r.pending |= saveTables
		}
		if !hasGuesses {
			r.poll.resend()
			r.pending |= saveGuesses
		}
	})
	return nil
}

// saveShow stores the show and then broadcasts it. A server that joins subscribes and then reads the store,
// so it gets the show one way or the other.
func (r *room) saveShow(ctx context.Context) error {
	r.mu.Lock()
	latest := update{Revision: new(r.revision), Code: r.code}
	r.mu.Unlock()
	if err := r.hub.store.Remember(ctx, r.key("show"), map[string]string{"news": encode(latest)}, r.hub.timing.idle); err != nil {
		return err
	}
	return r.broadcast(ctx, latest)
}

// broadcast sends an update to the other servers, with this one's headcount.
func (r *room) broadcast(ctx context.Context, message update) error {
	r.mu.Lock()
	message.Here = r.here()
	r.pending &^= sendHeadcount
	r.mu.Unlock()
	return r.hub.store.Publish(ctx, r.id, r.name+" "+encode(message))
}

func (r *room) receive(text string) {
	sender, body, _ := strings.Cut(text, " ")
	if sender == r.name {
		return
	}
	if message, ok := decode[update](body); ok {
		r.change(func() {
			r.peers[sender] = peer{message.Here, time.Now()}
			r.merge(message)
		})
	}
}

// merge applies another server's update to this copy. The room must be locked.
func (r *room) merge(message update) {
	if message.Hello {
		r.pending |= sendHeadcount
	}
	if message.Code != "" && (r.code == "" || !r.presenting()) {
		r.code = message.Code
	}
	if message.Revision != nil {
		r.adopt(*message.Revision)
		if _, held := r.tables[r.revision.DataHash]; !held && r.revision.DataHash != "" {
			r.pending |= fetchTable
		}
	}
	for ballot, g := range message.Guesses {
		r.receiveGuess(ballot, g)
	}
}

func encode(value any) string {
	text, _ := json.Marshal(value) // Rooms hold only texts and finite numbers.
	return string(text)
}

// decode reports false for a text that is absent or that no room wrote.
func decode[T any](text string) (value T, ok bool) {
	err := json.Unmarshal([]byte(text), &value)
	return value, err == nil
}
