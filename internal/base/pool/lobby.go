package pool

import (
	"context"
	"slices"
	"sync"
	"time"
)

const (
	// LongestWait is how long a job queues before it is told that the server is busy.
	LongestWait = 5 * time.Second
	// grace is how long in all a client may keep its job waiting while others need the place.
	grace = time.Second
	// briefStall is too short to blame on a client: compressing or a busy processor takes as long.
	briefStall = 50 * time.Millisecond
)

// Lobby limits how many jobs of one kind are in progress, and so the memory that they hold.
//
// A client is a network address, which may be one greedy script or a whole lecture hall. So its jobs queue
// and are not refused, but it never has the last quarter of the places, and a free place goes to the client
// that has fewest. A job that is stalled on its own client loses its place to one that has had to wait.
type Lobby struct {
	// Shut, if set, says when to refuse every job that has not begun.
	Shut func() bool
	// Wait is how long a job may queue. The default is LongestWait.
	Wait time.Duration

	places, share int

	lock          sync.Mutex
	inside, queue []*Place
	held          map[string]int // by client
}

// NewLobby returns a lobby with a number of places.
func NewLobby(places int) *Lobby {
	return &Lobby{Wait: LongestWait, places: places, share: places - places/4, held: map[string]int{}}
}

// Place is one job's place in a lobby.
type Place struct {
	lobby    *Lobby
	client   string
	admitted chan struct{}

	// These are guarded by the lobby's lock.
	evict        func()    // nil once called
	stalledSince time.Time // zero unless the job is in Await
	stalled      time.Duration
}

// Enter waits for a place, which the caller must Leave. It refuses after Wait, or when ctx ends.
// evict must make the job's reads and writes fail, and must not block. It is called only during Await.
func (l *Lobby) Enter(ctx context.Context, client string, evict func()) (*Place, error) {
	if l.shut() {
		return nil, ErrBusy
	}
	p := &Place{lobby: l, client: client, evict: evict, admitted: make(chan struct{})}
	l.lock.Lock()
	if len(l.inside) < l.places && l.held[client] < l.share {
		l.admit(p)
		l.lock.Unlock()
		return p, nil
	}
	l.queue = append(l.queue, p)
	l.lock.Unlock()

	ctx, cancel := context.WithTimeout(ctx, l.Wait)
	defer cancel()
	impatience := time.NewTicker(grace / 2)
	defer impatience.Stop()
	for {
		select {
		case <-p.admitted:
			if l.shut() {
				p.Leave()
				return nil, ErrBusy
			}
			return p, nil
		case <-impatience.C:
			l.evictFor(client)
		case <-ctx.Done():
			p.Leave()
			return nil, ErrBusy
		}
	}
}

func (l *Lobby) shut() bool { return l.Shut != nil && l.Shut() }

// Waiting counts the jobs in the queue.
func (l *Lobby) Waiting() int {
	l.lock.Lock()
	defer l.lock.Unlock()
	return len(l.queue)
}

func (l *Lobby) admit(p *Place) {
	l.inside = append(l.inside, p)
	l.held[p.client]++
	close(p.admitted)
}

// evictFor evicts the job that has stalled longest, of those whose place the client could have.
func (l *Lobby) evictFor(client string) {
	l.lock.Lock()
	defer l.lock.Unlock()
	var worst *Place
	longest := grace
	for _, p := range l.inside {
		if p.evict == nil || p.stalledSince.IsZero() || p.client != client && l.held[client] == l.share {
			continue
		}
		if stalled := p.stalled + time.Since(p.stalledSince); stalled >= longest {
			worst, longest = p, stalled
		}
	}
	if worst != nil {
		worst.evict()
		worst.evict = nil
	}
}

// Await runs a read or a write, whose time is up to the client.
func (p *Place) Await(transfer func()) {
	p.lobby.lock.Lock()
	p.stalledSince = time.Now()
	p.lobby.lock.Unlock()
	transfer()
	p.lobby.lock.Lock()
	defer p.lobby.lock.Unlock()
	if stalled := time.Since(p.stalledSince); stalled > briefStall {
		p.stalled += stalled
	}
	p.stalledSince = time.Time{}
}

// Leave gives the place back. Further calls do nothing.
func (p *Place) Leave() {
	l := p.lobby
	l.lock.Lock()
	defer l.lock.Unlock()
	i := slices.Index(l.inside, p)
	if i < 0 {
		l.queue = slices.DeleteFunc(l.queue, func(queued *Place) bool { return queued == p })
		return
	}
	l.inside = slices.Delete(l.inside, i, i+1)
	if l.held[p.client]--; l.held[p.client] == 0 {
		delete(l.held, p.client)
	}
	next, fewest := -1, l.share
	for i, queued := range l.queue {
		if held := l.held[queued.client]; held < fewest {
			next, fewest = i, held
		}
	}
	if next >= 0 {
		l.admit(l.queue[next])
		l.queue = slices.Delete(l.queue, next, next+1)
	}
}
