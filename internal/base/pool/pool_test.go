package pool

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

// sized returns a pool as it would be on a machine with some number of processors.
func sized(processors int) *Pool {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(processors))
	return New()
}

func TestJobsTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, finish, order := sized(1), make(chan struct{}), ""
		for _, job := range []string{"aaaa", "bb", "c"} {
			go func() {
				for _, name := range job {
					_ = p.Do(t.Context(), func() { <-finish; order += string(name) })
				}
			}()
			synctest.Wait()
		}
		for range 7 {
			finish <- struct{}{}
			synctest.Wait()
		}
		if order != "abcabaa" {
			t.Errorf("slices ran in the order %s", order)
		}
	})
}

func TestCancellingLeavesTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, finish, result := sized(2), make(chan struct{}), make(chan error)
		ctx, cancel := context.WithCancel(t.Context())
		for range 2 {
			go func() { _ = p.Do(t.Context(), func() { <-finish }) }()
		}
		synctest.Wait()
		go func() { result <- p.Do(ctx, func() { t.Error("a third slice ran on two processors") }) }()
		synctest.Wait()
		cancel()
		if err := <-result; !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		close(finish)
		synctest.Wait()
		if err := p.Do(ctx, func() { t.Error("a cancelled job took a free turn") }); err == nil {
			t.Error("no error")
		}
	})
}

func TestEachRunsEveryTaskOnce(t *testing.T) {
	var calls [100]atomic.Int32
	err := sized(3).Each(len(calls), func(i int) error { calls[i].Add(1); return nil })
	for i := range calls {
		if n := calls[i].Load(); n != 1 || err != nil {
			t.Errorf("task %d ran %d times, %v", i, n, err)
		}
	}
}

func TestEachStopsAtTheFirstError(t *testing.T) {
	failure, last := errors.New("failed"), 0
	err := sized(1).Each(100, func(i int) error {
		if last = i; i == 4 {
			return failure
		}
		return nil
	})
	if !errors.Is(err, failure) || last != 4 {
		t.Errorf("got %v after task %d", err, last)
	}
}

func TestEachPassesAPanicToItsCallerAndFreesTheTurn(t *testing.T) {
	p := sized(1)
	defer func() {
		if report, _ := recover().(string); !strings.Contains(report, "a bug") || !strings.Contains(report, "pool_test.go") {
			t.Errorf("the caller learnt %q, want the cause and its place", report)
		}
		if err := p.Do(t.Context(), func() {}); err != nil { // It would wait for ever for a turn that was kept.
			t.Error(err)
		}
	}()
	_ = p.Each(3, func(int) error { return p.Do(t.Context(), func() { panic("a bug") }) })
}
