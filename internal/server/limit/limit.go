// Package limit holds every server-wide limit on work in progress. Lower layers are passed the ones that they need.
package limit

import (
	"context"
	"runtime"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// requestTimeout is how long one client's job may queue.
	requestTimeout = 5 * time.Second
	// sharedTimeout is how long a shared job may queue. The requests that wait for it hold next to no memory.
	sharedTimeout = time.Minute

	gradingBytes = 128 << 20 // of the allowance, for each grading
	figureBytes  = 96 << 20
	roomBytes    = 48 << 20
)

// Limits are one server's. Each kind of job has its own, so a class that draws maps keeps nobody from opening a page.
type Limits struct {
	Memory *Gauge

	Quick   *Limiter // pages, and answers that take a moment; these go on while memory is short
	Bulk    *Limiter // exports, long runs, and anything about a large scene
	Uploads *Limiter // tables on their way in
	// Gradings are few, since each holds a whole class's files.
	Gradings *Limiter

	// These are for jobs whose result is shared. The processors go round the jobs, so more slots mean more turns.
	Previews *Limiter // the first pass of a map
	Maps     *Limiter // its other passes
	Renders  *Limiter // figures and fair races, which show nothing until they are done

	Sessions    *semaphore.Weighted // connected pages
	UnreadBytes *semaphore.Weighted // messages that pages have yet to read
	RoomBytes   *semaphore.Weighted // encoded parts that rooms keep for their followers
	figureBytes *semaphore.Weighted
	parsers     *semaphore.Weighted
}

// New returns the limits for a number of sessions and bytes of memory.
func New(sessions int, memory int64) *Limits {
	gauge := NewGauge(memory / 3 * 2) // The rest is for garbage, and for the work already under way.
	return &Limits{
		Memory:      gauge,
		Quick:       NewLimiter(16, requestTimeout, func() bool { return false }),
		Bulk:        NewLimiter(16, requestTimeout, gauge.Short),
		Uploads:     NewLimiter(8, requestTimeout, gauge.Short),
		Gradings:    NewLimiter(int(min(max(memory/gradingBytes, 1), 8)), requestTimeout, gauge.Short),
		Previews:    NewLimiter(16, sharedTimeout, gauge.Short),
		Maps:        NewLimiter(4, sharedTimeout, gauge.Short),
		Renders:     NewLimiter(8, sharedTimeout, gauge.Short),
		Sessions:    semaphore.NewWeighted(int64(sessions)),
		RoomBytes:   semaphore.NewWeighted(roomBytes),
		figureBytes: semaphore.NewWeighted(figureBytes),
		UnreadBytes: semaphore.NewWeighted(memory / 16),
		parsers:     semaphore.NewWeighted(int64(max(1, runtime.GOMAXPROCS(0)/2))),
	}
}

// AcquireParser waits for a turn at parsing a new link, which gets half of the processors at most.
func (l *Limits) AcquireParser() (release func(), err error) {
	return acquire(context.Background(), l.parsers, 1, requestTimeout)
}

// AcquireFigure waits for the memory of a figure's paths and pixels. The caller holds a slot of Renders.
func (l *Limits) AcquireFigure(ctx context.Context, bytes int) (release func(), err error) {
	const perSlot = 3 << 20 // A figure of the default size needs only its slot.
	if bytes <= perSlot {
		return func() {}, nil // Even a wait for nothing would queue behind the others.
	}
	return acquire(ctx, l.figureBytes, int64(min(figureBytes, bytes-perSlot)), sharedTimeout)
}

func acquire(ctx context.Context, from *semaphore.Weighted, n int64, timeout time.Duration) (release func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	if from.Acquire(ctx, n) != nil {
		return nil, ErrBusy
	}
	return func() { from.Release(n) }, nil
}
