// Package pool schedules heavy jobs: a Pool shares the processors among them, and Shared their results.
//
// A job works in slices of about a millisecond and queues again for each, first come first served.
// So jobs take turns whatever their size, and light work that bypasses the pool waits for one slice at most.
package pool

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

// SliceCost is the work of one slice, in the units of run.Spec.StepCost (about 10 ns).
const SliceCost = 100_000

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
	group, failed := errgroup.WithContext(context.Background())
	work := func() (err error) {
		for i := int(next.Add(1)) - 1; i < n && err == nil && failed.Err() == nil; i = int(next.Add(1)) - 1 {
			err = task(i)
		}
		return err
	}
	for range min(n, p.workers) {
		group.Go(func() error { return catchPanic(work) })
	}
	err := group.Wait()
	if errors.Is(err, errPanic) {
		panic(err.Error())
	}
	return err
}

var errPanic = errors.New("panic")

// catchPanic turns a panic into an error. On a goroutine of this package it would end the whole program.
func catchPanic(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v\n%s", errPanic, cause, debug.Stack())
		}
	}()
	return work()
}
