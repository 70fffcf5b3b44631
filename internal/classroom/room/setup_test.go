package room

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"downhill/internal/base/i18n"
	"downhill/internal/base/problem"
	"downhill/internal/classroom/room/redistest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	key      = "0123456789abcdefghijklmnopqrstuv"
	otherKey = "Another_key-of-32-characters-ABC"
	campus   = "192.0.2.1"
)

// cluster is a store and the hubs on it.
type cluster struct {
	t       *testing.T
	connect func() Store
	redis   *redistest.Server // nil for the in-process store
	// fakeClock leaves the hubs their real intervals.
	fakeClock bool
}

func inMemory(t *testing.T) *cluster {
	store := Memory()
	return &cluster{t: t, connect: func() Store { return store }}
}

func onFakeClock(t *testing.T, test func(*testing.T, *cluster)) {
	synctest.Test(t, func(t *testing.T) {
		c := inMemory(t)
		c.fakeClock = true
		test(t, c)
	})
}

func onRedis(t *testing.T) *cluster {
	server := redistest.Start(t)
	return &cluster{t: t, redis: server, connect: func() Store {
		store, err := Redis(server.URL)
		check(t, err)
		t.Cleanup(func() { store.Close() })
		return store
	}}
}

func onBothStores(t *testing.T, test func(*testing.T, *cluster)) {
	t.Run("memory", func(t *testing.T) { test(t, inMemory(t)) })
	t.Run("redis", func(t *testing.T) { test(t, onRedis(t)) })
}

func (c *cluster) hub() *Hub { return c.hubOn(c.connect()) }

func (c *cluster) hubOn(store Store) *Hub {
	h := NewHub(store, slog.New(slog.DiscardHandler))
	if !c.fakeClock {
		h.timing.pace, h.timing.heartbeat, h.timing.silence = time.Millisecond, 20*time.Millisecond, time.Minute
	}
	c.t.Cleanup(h.Close)
	return h
}

// quietHub has no heartbeat to make up for a message that was never sent.
func (c *cluster) quietHub() *Hub {
	h := c.hub()
	h.timing.heartbeat = time.Hour
	return h
}

// tap is a store whose publications a test can watch, fail or hold up.
type tap struct {
	Store
	onPublish func(message string) error
}

func (s tap) Publish(ctx context.Context, topic, message string) error {
	if err := s.onPublish(message); err != nil {
		return err
	}
	return s.Store.Publish(ctx, topic, message)
}

// watcher knows only what a session would: the state as of the last time it was woken.
type watcher struct {
	t     *testing.T
	wakes atomic.Int64
	mu    sync.Mutex
	state func() State
	seen  State
}

func (w *watcher) notify() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.state != nil {
		w.seen = w.state()
	}
	w.wakes.Add(1)
}

func (w *watcher) watch(state func() State) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.state, w.seen = state, state()
}

func (w *watcher) sees(what string, wanted func(State) bool) (state State) {
	w.t.Helper()
	eventually(w.t, what, func() bool {
		w.mu.Lock()
		defer w.mu.Unlock()
		state = w.seen
		return wanted(state)
	})
	return state
}

func (w *watcher) seesShow(show Show) State {
	w.t.Helper()
	return w.sees("the show "+show.Link, func(s State) bool { return s.Show == show && s.Live })
}

type teacher struct {
	*Presenter
	*watcher
}

type student struct {
	*Follower
	*watcher
}

func (c *cluster) present(h *Hub, key string) teacher {
	c.t.Helper()
	w := &watcher{t: c.t}
	p, err := h.Present(c.t.Context(), key, w.notify)
	check(c.t, err)
	w.watch(p.State)
	return teacher{p, w}
}

func (c *cluster) follow(h *Hub, id string) student {
	c.t.Helper()
	w := &watcher{t: c.t}
	f, err := h.Follow(id, w.notify)
	check(c.t, err)
	w.watch(f.State)
	return student{f, w}
}

func (p teacher) shows(show Show, to ...student) {
	p.t.Helper()
	check(p.t, p.Publish(show))
	for _, f := range to {
		f.seesShow(show)
	}
}

func (p teacher) counts(followers, guessed int) {
	p.t.Helper()
	p.sees("the counts", func(s State) bool { return s.Followers == followers && s.Guessed == guessed })
}

func (f student) getsTable(hash, want string) {
	f.t.Helper()
	eventually(f.t, "the table "+hash, func() bool {
		text, _ := f.Data(f.t.Context(), hash)
		return text == want
	})
}

func (c *cluster) resolves(h *Hub, code, want string) {
	c.t.Helper()
	eventually(c.t, "the code "+code, func() bool {
		id, _ := h.findCode(c.t.Context(), code)
		return id == want
	})
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, err error, kind problem.Kind, messageID string) {
	t.Helper()
	refusal, ok := errors.AsType[*problem.Error](err)
	if !ok || refusal.Kind != kind || refusal.Message.ID != messageID {
		t.Fatalf("got %v, want %s of kind %d", err, messageID, kind)
	}
	for _, language := range i18n.Languages {
		if text := language.Say(refusal.Message); text == messageID || strings.Contains(text, "<no value>") {
			t.Errorf("%s reads %q in %s", messageID, text, language.Code)
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }
