package pool

import (
	"context"
	"iter"
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// Sized is a piece of a result, which knows how much memory it holds.
type Sized interface{ Bytes() int }

// Job makes a result, piece by piece.
type Job[Piece Sized] func(ctx context.Context, emit func(Piece)) error

// Shared does a job once for all who ask for it by the same key, and keeps the latest results within a budget.
// A job goes on for as long as anybody waits for it. One that fails is not kept.
type Shared[Piece Sized] struct {
	lock         sync.Mutex
	running      map[string]*result[Piece]
	kept         *simplelru.LRU[string, *result[Piece]]
	held, budget int
}

// result is guarded by the lock of its Shared.
type result[Piece Sized] struct {
	pieces  []Piece
	bytes   int
	readers int
	done    bool
	err     error
	changed chan struct{} // closed and replaced with each piece, and at the end
	cancel  context.CancelFunc
}

// entryBytes is the memory of a kept result besides its key and pieces.
const entryBytes = 512

// NewShared returns a Shared that keeps so many bytes of results.
func NewShared[Piece Sized](budget int) *Shared[Piece] {
	s := &Shared[Piece]{running: map[string]*result[Piece]{}, budget: budget}
	s.kept, _ = simplelru.NewLRU(math.MaxInt, func(_ string, r *result[Piece]) { s.held -= r.bytes }) // Only a size below 1 fails.
	return s
}

// Pieces yields a job's pieces from the first, as they come. If the job fails or ctx ends, the error comes last.
func (s *Shared[Piece]) Pieces(ctx context.Context, key string, job Job[Piece]) iter.Seq2[Piece, error] {
	return func(yield func(Piece, error) bool) {
		r := s.join(key, job)
		defer s.leave(key, r)
		var none Piece
		for next := 0; ; {
			s.lock.Lock()
			now := *r
			s.lock.Unlock()
			for ; next < len(now.pieces); next++ {
				if !yield(now.pieces[next], nil) {
					return
				}
			}
			if now.done {
				if now.err != nil {
					yield(none, now.err)
				}
				return
			}
			select {
			case <-now.changed:
			case <-ctx.Done():
				yield(none, ctx.Err())
				return
			}
		}
	}
}

func (s *Shared[Piece]) join(key string, job Job[Piece]) *result[Piece] {
	s.lock.Lock()
	defer s.lock.Unlock()
	r, found := s.kept.Get(key)
	if !found {
		r, found = s.running[key]
	}
	if !found {
		ctx, cancel := context.WithCancel(context.Background())
		r = &result[Piece]{bytes: entryBytes + len(key), changed: make(chan struct{}), cancel: cancel}
		s.running[key] = r
		go s.run(ctx, key, r, job)
	}
	r.readers++
	return r
}

func (s *Shared[Piece]) leave(key string, r *result[Piece]) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if r.readers--; r.readers == 0 {
		r.cancel()
		s.forget(key, r)
	}
}

// forget leaves alone a newer job with the same key.
func (s *Shared[Piece]) forget(key string, r *result[Piece]) {
	if s.running[key] == r {
		delete(s.running, key)
	}
}

func (s *Shared[Piece]) run(ctx context.Context, key string, r *result[Piece], job Job[Piece]) {
	update := func(change func()) {
		s.lock.Lock()
		defer s.lock.Unlock()
		change()
		close(r.changed)
		r.changed = make(chan struct{})
	}
	err := catchPanic(func() error {
		return job(ctx, func(piece Piece) {
			update(func() { r.pieces, r.bytes = append(r.pieces, piece), r.bytes+piece.Bytes() })
		})
	})
	update(func() {
		r.done, r.err = true, err
		s.forget(key, r)
		if err == nil && r.bytes <= s.budget && !s.kept.Contains(key) {
			s.kept.Add(key, r)
			for s.held += r.bytes; s.held > s.budget; {
				s.kept.RemoveOldest()
			}
		}
	})
}
