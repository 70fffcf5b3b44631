// Package pool shares the processor fairly among heavy jobs, and turns away those past its limit.
//
// A job works in slices of about a millisecond and queues again for each, first come first served.
// So jobs take turns whatever their size, and light work that bypasses the pool waits for one slice at most.
package pool

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"downhill/internal/problem"
)

// SliceCost is the work of one slice, in the units of run.Spec.StepCost (about 10 ns).
const SliceCost = 100_000

// ErrBusy is the answer past any limit on work.
var ErrBusy = problem.New(problem.Busy, "", "error.busy")

// Pool runs slices of work, one per processor at a time.
type Pool struct {
	workers int
	turns   *semaphore.Weighted
	jobs    *semaphore.Weighted
}

// New returns a pool with a number of places for jobs.
func New(places int) *Pool {
	workers := runtime.GOMAXPROCS(0)
	return &Pool{workers, semaphore.NewWeighted(int64(workers)), semaphore.NewWeighted(int64(places))}
}

// Admit takes places for memory that a job needs beyond its place in a Lobby, one for each 3 MB or so,
// or refuses at once. The caller gives them back with done, and must not wait for a client meanwhile.
func (p *Pool) Admit(places int) (done func(), err error) {
	if !p.jobs.TryAcquire(int64(places)) {
		return nil, ErrBusy
	}
	return sync.OnceFunc(func() { p.jobs.Release(int64(places)) }), nil
}

// Do waits for a turn and runs one slice. It fails only if ctx ends first.
func (p *Pool) Do(ctx context.Context, slice func()) error {
	if err := p.turns.Acquire(ctx, 1); err != nil {
		return err
	}
	defer p.turns.Release(1)
	runtime.Gosched() // Sliders' goroutines that are ready go first.
	slice()
	return nil
}

// Each runs task(0) to task(n−1) side by side, and stops at the first error. A task calls Do for its work.
func (p *Pool) Each(n int, task func(i int) error) error {
	var next atomic.Int64
	var failure atomic.Pointer[error]
	var group sync.WaitGroup
	for range min(n, p.workers) {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < n && failure.Load() == nil; i = int(next.Add(1)) - 1 {
				if err := task(i); err != nil {
					failure.CompareAndSwap(nil, &err)
				}
			}
		})
	}
	group.Wait()
	if err := failure.Load(); err != nil {
		return *err
	}
	return nil
}
