package pool

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"downhill/internal/problem"
)

// sized returns a pool as it would be on a machine with some number of processors.
func sized(processors int) *Pool {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(processors))
	return New(1)
}

func TestAdmitRefusesWhenFull(t *testing.T) {
	p := New(3)
	done, err := p.Admit(2)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := p.Admit(2); err == nil || problem.From(err).Kind != problem.Busy {
		t.Errorf("with one place left: %v", err)
	}
	done()
	done() // Giving places back twice frees them once.
	if _, err := p.Admit(3); err != nil {
		t.Errorf("when empty: %v", err)
	}
	if _, err := p.Admit(1); err == nil {
		t.Error("admitted to a full pool")
	}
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
