// Package room lets a class follow one presenter, on one server or many.
//
// Each server holds a full copy of every room in which it has someone, and answers from that copy
// without waiting. In the background the copies exchange their changes through a Store, and the newest
// value of everything wins. So a store that is down delays only other servers, and one that has
// forgotten everything is filled again from the copies.
package room

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"log/slog"
	"regexp"
	"sync"
	"sync/atomic"
	"time"

	"downhill/internal/base/problem"
)

// Limits on what a room holds, in bytes unless they count things.
const (
	MaxRooms   = 1000 // on one server
	MaxLink    = 32 << 10
	MaxTable   = 1 << 20
	MaxGuesses = 10_000 // in one round

	maxLabel    = 128 // a round's name or a table's hash
	tablesKept  = 3
	guessBudget = 100_000 // the guesses of all rooms on one server
	// usualTableBudget is for their tables, until the hub is told its memory.
	usualTableBudget = 32 << 20
)

var (
	keyForm = regexp.MustCompile(`^[A-Za-z0-9_-]{32,64}$`)
	idForm  = regexp.MustCompile(`^[0-9a-f]{32}$`)
)

// timing holds the intervals, which tests shorten.
type timing struct {
	pace      time.Duration // the least time between wake-ups, and between syncs with the store
	heartbeat time.Duration // how often a server tells the others that it is still there
	silence   time.Duration // after which they take it for dead
	timeout   time.Duration // the longest wait for the store
	linger    time.Duration // how long an empty room tries to save its last show
	idle      time.Duration // how long the store keeps a room with no presenter
}

// Hub holds the rooms in which this server has someone.
type Hub struct {
	store  Store
	logger *slog.Logger
	timing timing
	misses *missLimiter

	tableBudget int64

	ctx     context.Context // ends at Close
	stop    context.CancelFunc
	workers sync.WaitGroup

	versions   atomic.Uint64
	tableBytes atomic.Int64
	guesses    atomic.Int64

	noting      sync.Mutex
	lastFailure time.Time // of the store; zero once it is known to work again
	lastWarning time.Time

	mu    sync.Mutex // taken before a room's
	rooms map[string]*room
}

// NewHub returns a hub whose rooms are shared with every other hub on the same store.
func NewHub(store Store, logger *slog.Logger) *Hub {
	ctx, stop := context.WithCancel(context.Background())
	return &Hub{
		store: store, logger: logger, misses: newMissLimiter(), ctx: ctx, stop: stop, rooms: map[string]*room{},
		tableBudget: usualTableBudget,
		timing: timing{
			pace:      time.Second / 30,
			heartbeat: time.Second,
			silence:   3500 * time.Millisecond,
			timeout:   2 * time.Second,
			linger:    time.Minute,
			idle:      2 * time.Hour,
		},
	}
}

// LimitMemory gives the rooms' tables a sixteenth of a server's memory, and at least enough for one room.
// Call it before anyone enters.
func (h *Hub) LimitMemory(bytes int64) {
	h.tableBudget = max(bytes/16, (tablesKept+1)*MaxTable)
	if store, ok := h.store.(*memory); ok { // It holds a copy of each.
		store.mu.Lock()
		defer store.mu.Unlock()
		store.budget = memoryBudget - usualTableBudget + int(h.tableBudget)
	}
}

// Close saves what is unsaved and tells the other servers that everyone here has left.
// The rooms live on in the store, which stays open.
func (h *Hub) Close() {
	h.mu.Lock()
	h.stop()
	h.mu.Unlock()
	h.workers.Wait()
}

// Rooms counts the rooms with someone on this server.
func (h *Hub) Rooms() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	count := 0
	for _, r := range h.rooms {
		r.mu.Lock()
		if !r.empty() {
			count++
		}
		r.mu.Unlock()
	}
	return count
}

// enter calls join with the room locked, opening this server's copy if there is none.
func (h *Hub) enter(id string, join func(*room)) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	r, open := h.rooms[id]
	if h.ctx.Err() != nil || !open && len(h.rooms) >= MaxRooms {
		return problem.New(problem.Busy, "room", "room.too_many")
	}
	if !open {
		r = newRoom(h, id)
		h.rooms[id] = r
		defer h.workers.Go(r.run)
	}
	r.change(func() { join(r) })
	return nil
}

// retire drops this server's copy of a room if it is no longer needed.
func (h *Hub) retire(r *room, storeFailed bool) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	r.mu.Lock()
	defer r.mu.Unlock()
	gaveUp := storeFailed && (r.pending&saveShow == 0 || time.Since(r.lastLeft) > h.timing.linger)
	if !r.empty() || r.pending != 0 && !gaveUp {
		return false
	}
	delete(h.rooms, r.id)
	return true
}

// noteStore logs when the store starts or stops failing, and the cause once a minute in between.
func (h *Hub) noteStore(err error) {
	h.noting.Lock()
	defer h.noting.Unlock()
	failing := !h.lastFailure.IsZero()
	switch {
	case err != nil:
		if h.lastFailure = time.Now(); !failing || time.Since(h.lastWarning) > time.Minute {
			h.lastWarning = h.lastFailure
			h.logger.Warn("the room store is failing; rooms go on within each server", "error", err)
		}
	// A full store fails some rooms and serves others, so one success proves nothing.
	case failing && time.Since(h.lastFailure) > h.timing.heartbeat:
		h.lastFailure = time.Time{}
		h.logger.Info("the room store works again")
	}
}

// digest returns 128 bits of a text's hash. A room's id is the digest of its key.
func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}
