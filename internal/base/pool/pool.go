// Package pool shares the server fairly among heavy jobs: a Pool shares the processors, a Lobby the memory,
// and Shared the results.
//
// A job works in slices of about a millisecond and queues again for each, first come first served.
// So jobs take turns whatever their size, and light work that bypasses the pool waits for one slice at most.
package pool

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"downhill/internal/base/problem"
)

// SliceCost is the work of one slice, in the units of run.Spec.StepCost (about 10 ns).
const SliceCost = 100_000

// ErrBusy is the answer past any limit on work.
var ErrBusy = problem.New(problem.Busy, "", "error.busy")

// Pool runs slices of work, one per processor at a time.
type Pool struct {
	workers int
	turns   *semaphore.Weighted
}

// New returns a pool for all the processors.
func New() *Pool {
	workers := runtime.GOMAXPROCS(0)
	return &Pool{workers, semaphore.NewWeighted(int64(workers))}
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
// A task's panic is passed on to the caller, where it ends one request and not the whole program.
func (p *Pool) Each(n int, task func(i int) error) error {
	var next atomic.Int64
	var failure atomic.Pointer[error]
	var fault atomic.Pointer[string]
	var group sync.WaitGroup
	for range min(n, p.workers) {
		group.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					fault.Store(new(fmt.Sprintf("%v\n%s", cause, debug.Stack())))
					next.Store(int64(n))
				}
			}()
			for i := int(next.Add(1)) - 1; i < n && failure.Load() == nil; i = int(next.Add(1)) - 1 {
				if err := task(i); err != nil {
					failure.CompareAndSwap(nil, &err)
				}
			}
		})
	}
	group.Wait()
	if report := fault.Load(); report != nil {
		panic(*report)
	}
	if err := failure.Load(); err != nil {
		return *err
	}
	return nil
}
