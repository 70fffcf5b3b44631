package limit

import (
	"context"
	"slices"
	"sync"
	"time"

	"downhill/internal/base/problem"
)

const (
	// maxStall is how long in all a job may wait on its client before a queued job can evict it.
	maxStall = time.Second
	// minStall is the shortest wait that counts: compression or a busy processor takes as long.
	minStall = 50 * time.Millisecond
)

// ErrBusy is the answer past any limit.
var ErrBusy = problem.New(problem.Busy, "", "error.busy")

// Limiter bounds how many jobs of one kind are in progress, and so the memory that they hold.
//
// A client is a network address, which may be one script or a whole class. So its jobs queue instead of
// being refused, it holds at most three quarters of the slots, and a free slot goes to the client with fewest.
type Limiter struct {
	slots, perClient int
	timeout          time.Duration
	overloaded       func() bool

	lock          sync.Mutex
	active, queue []*Slot
	held          map[string]int // active slots by client
}

// NewLimiter returns a limiter whose jobs queue for up to timeout. While overloaded is true, no job starts.
func NewLimiter(slots int, timeout time.Duration, overloaded func() bool) *Limiter {
	return &Limiter{slots: slots, perClient: slots - slots/4, timeout: timeout, overloaded: overloaded, held: map[string]int{}}
}

// Slot is one job's permission to run.
type Slot struct {
	limiter *Limiter
	client  string
	granted chan struct{}

	// These are guarded by the limiter's lock.
	evict        func()    // nil once called
	stalledSince time.Time // zero unless the job is in Transfer
	stalled      time.Duration
}

// Acquire waits for a slot, which the caller must Release. It fails with ErrBusy.
//
// evict is called if the job stalls in Transfer while another needs the slot. It must make the
// transfer fail, and must not block. A job that never calls Transfer passes nil.
func (l *Limiter) Acquire(ctx context.Context, client string, evict func()) (*Slot, error) {
	if l.overloaded() {
		return nil, ErrBusy
	}
	slot := &Slot{limiter: l, client: client, evict: evict, granted: make(chan struct{})}
	l.lock.Lock()
	if len(l.active) < l.slots && l.held[client] < l.perClient {
		l.grant(slot)
		l.lock.Unlock()
		return slot, nil
	}
	l.queue = append(l.queue, slot)
	l.lock.Unlock()

	if !l.wait(ctx, slot) || l.overloaded() {
		slot.Release()
		return nil, ErrBusy
	}
	return slot, nil
}

// wait reports whether a queued slot is granted in time.
func (l *Limiter) wait(ctx context.Context, slot *Slot) bool {
	ctx, cancel := context.WithTimeout(ctx, l.timeout)
	defer cancel()
	for ticks := time.Tick(maxStall / 2); ; {
		select {
		case <-slot.granted:
			return true
		case <-ctx.Done():
			return false
		case <-ticks:
			l.evictFor(slot.client)
		}
	}
}

// Waiting counts the jobs in the queue.
func (l *Limiter) Waiting() int {
	l.lock.Lock()
	defer l.lock.Unlock()
	return len(l.queue)
}

func (l *Limiter) grant(slot *Slot) {
	l.active = append(l.active, slot)
	l.held[slot.client]++
	close(slot.granted)
}

// evictFor evicts the job that has stalled longest, among those whose slot the client could take.
func (l *Limiter) evictFor(client string) {
	l.lock.Lock()
	defer l.lock.Unlock()
	var slowest *Slot
	longest := maxStall
	for _, slot := range l.active {
		evictable := slot.evict != nil && !slot.stalledSince.IsZero()
		usable := slot.client == client || l.held[client] < l.perClient
		if stalled := slot.stalled + time.Since(slot.stalledSince); evictable && usable && stalled >= longest {
			slowest, longest = slot, stalled
		}
	}
	if slowest != nil {
		slowest.evict()
		slowest.evict = nil
	}
}

// Transfer runs a read or a write, and counts its time as a stall on the client.
func (s *Slot) Transfer(transfer func()) {
	s.limiter.lock.Lock()
	s.stalledSince = time.Now()
	s.limiter.lock.Unlock()
	transfer()
	s.limiter.lock.Lock()
	defer s.limiter.lock.Unlock()
	if stalled := time.Since(s.stalledSince); stalled > minStall {
		s.stalled += stalled
	}
	s.stalledSince = time.Time{}
}

// Release passes the slot on to the queued client that holds fewest. Further calls do nothing.
func (s *Slot) Release() {
	l := s.limiter
	l.lock.Lock()
	defer l.lock.Unlock()
	i := slices.Index(l.active, s)
	if i < 0 {
		l.queue = slices.DeleteFunc(l.queue, func(queued *Slot) bool { return queued == s })
		return
	}
	l.active = slices.Delete(l.active, i, i+1)
	if l.held[s.client]--; l.held[s.client] == 0 {
		delete(l.held, s.client)
	}
	next, fewest := -1, l.perClient
	for i, queued := range l.queue {
		if held := l.held[queued.client]; held < fewest {
			next, fewest = i, held
		}
	}
	if next >= 0 {
		l.grant(l.queue[next])
		l.queue = slices.Delete(l.queue, next, next+1)
	}
}
