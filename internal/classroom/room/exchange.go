package room

import (
	"context"
	"encoding/json"
	"maps"
	"strings"
	"time"
)

// chores is a set of things that a room has yet to do with the store.
type chores uint

const (
	catchUp chores = 1 << iota
	keepAlive
	saveTables
	fetchTable
	recallGuesses
	saveShow
	saveGuesses
	announce
)

// news is a message between the copies of a room.
type news struct {
	Here    headcount
	Hello   bool             `json:",omitempty"` // asks the others for their headcounts
	Edition *edition         `json:",omitempty"`
	Code    string           `json:",omitempty"`
	Guesses map[string]guess `json:",omitempty"`
}

// key names one of the room's keys in the store: "show", "tables" or "guesses".
func (r *room) key(part string) string { return "room:" + r.id + ":" + part }

func (r *room) schedule(more chores) { r.change(func() { r.todo |= more }) }

// doChores is the only goroutine of a room that calls the store.
func (r *room) doChores(ctx context.Context) {
	timing := r.hub.timing
	heartbeat := time.NewTicker(timing.heartbeat)
	defer heartbeat.Stop()
	for ctx.Err() == nil {
		next := time.Now().Add(timing.pace)
		err := r.exchange()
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
			r.change(r.beat)
		}
	}
	r.change(func() {
		clear(r.presenters)
		clear(r.followers)
		clear(r.aside)
		r.noteLeaving()
	})
	_ = r.exchange() // Already logged, and the others soon take silence for leaving.
}

func (r *room) beat() {
	maps.DeleteFunc(r.peers, func(_ string, p peer) bool { return time.Since(p.heard) > r.hub.timing.silence })
	r.todo |= announce
	if r.presenting() {
		r.todo |= keepAlive
	}
}

// exchange does the chores that are due. Each may add others further down the list.
func (r *room) exchange() error {
	r.mu.Lock()
	defer close(r.exchanged)
	r.exchanged = make(chan struct{})
	r.mu.Unlock()

	// Not the hub's context: closing must not cut off the last show.
	ctx, cancel := context.WithTimeout(context.Background(), r.hub.timing.patience)
	defer cancel()
	var done chores
	for _, step := range []struct {
		chore chores
		do    func(context.Context) error
	}{
		{catchUp, r.catchUp},
		{keepAlive, r.keepAlive},
		{saveTables, r.saveTables},
		{fetchTable, r.fetchTable},
		{recallGuesses, r.recallGuesses},
		{saveShow, r.saveShow},
		{saveGuesses, r.saveGuesses},
		{announce, func(ctx context.Context) error { return r.tell(ctx, news{}) }},
	} {
		r.mu.Lock()
		due := r.todo & step.chore
		r.todo &^= due
		r.mu.Unlock()
		if due == 0 {
			continue
		}
		if err := step.do(ctx); err != nil {
			r.schedule(due | catchUp)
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

// awaitExchange waits until the chores now due have been tried, or for as long as the store deserves.
func (r *room) awaitExchange(ctx context.Context) error {
	r.mu.Lock()
	exchanged := r.exchanged
	r.mu.Unlock()
	r.due.ring()
	select {
	case <-exchanged:
	case <-time.After(r.hub.timing.patience):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// catchUp makes good a time out of touch, in which this copy may have missed news and the store may
// have lost everything.
func (r *room) catchUp(ctx context.Context) error {
	stored, err := r.hub.store.Lookup(ctx, r.key("show"), "news")
	if err != nil {
		return err
	}
	r.change(func() {
		if last, ok := decode[news](stored); ok {
			r.learn(last)
		}
		r.poll.resend()
		r.todo |= recallGuesses | saveGuesses
		if r.presenting() {
			r.todo |= keepAlive | saveTables
		}
	})
	return r.tell(ctx, news{Hello: true})
}

// keepAlive puts off the room's expiry, and restores whatever the store has dropped. Only a presenter's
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
		r.todo |= saveShow
		if !hasTables && len(r.tables) > 0 {
			r.todo |= saveTables
		}
		if !hasGuesses {
			r.poll.resend()
			r.todo |= saveGuesses
		}
	})
	return nil
}

// saveShow remembers before it tells, and a newcomer subscribes before it catches up: between them, no
// edition is missed.
func (r *room) saveShow(ctx context.Context) error {
	r.mu.Lock()
	latest := news{Edition: new(r.edition), Code: r.code}
	r.mu.Unlock()
	if err := r.hub.store.Remember(ctx, r.key("show"), map[string]string{"news": encode(latest)}, r.hub.timing.idle); err != nil {
		return err
	}
	return r.tell(ctx, latest)
}

func (r *room) tell(ctx context.Context, message news) error {
	r.mu.Lock()
	message.Here = r.here()
	r.todo &^= announce
	r.mu.Unlock()
	return r.hub.store.Publish(ctx, r.id, r.name+" "+encode(message))
}

func (r *room) hear(text string) {
	sender, body, _ := strings.Cut(text, " ")
	if sender == r.name {
		return
	}
	if message, ok := decode[news](body); ok {
		r.change(func() {
			r.peers[sender] = peer{message.Here, time.Now()}
			r.learn(message)
		})
	}
}

// learn merges another copy's news into this one. The room must be locked.
func (r *room) learn(message news) {
	if message.Hello {
		r.todo |= announce
	}
	if message.Code != "" && (r.code == "" || !r.presenting()) {
		r.code = message.Code
	}
	if message.Edition != nil {
		r.adopt(*message.Edition)
		if _, held := r.tables[r.edition.DataHash]; !held && r.edition.DataHash != "" {
			r.todo |= fetchTable
		}
	}
	for ballot, g := range message.Guesses {
		r.hearGuess(ballot, g)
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
