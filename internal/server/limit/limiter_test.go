package limit

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func limiter(slots int) *Limiter {
	return NewLimiter(slots, 5*time.Second, func() bool { return false })
}

func fill(t *testing.T, l *Limiter, client string, count int) (slots []*Slot) {
	t.Helper()
	for range count {
		slot, err := l.Acquire(t.Context(), client, func() { t.Errorf("a job of %s was evicted", client) })
		if err != nil {
			t.Fatal(err)
		}
		slots = append(slots, slot)
	}
	return slots
}

// stall takes a slot and waits on its client, a pause at a time, until it is evicted or the test ends.
func stall(t *testing.T, l *Limiter, client string, pause time.Duration) context.Context {
	ctx, evict := context.WithCancel(t.Context())
	slot, _ := l.Acquire(ctx, client, evict)
	go func() {
		defer slot.Release()
		for ctx.Err() == nil {
			slot.Transfer(func() {
				select {
				case <-ctx.Done():
				case <-time.After(pause):
				}
			})
		}
	}()
	return ctx
}

func TestOneClientLeavesAQuarterToOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, begin := limiter(8), time.Now()
		fill(t, l, "greedy", 6)
		if _, err := l.Acquire(t.Context(), "greedy", nil); !errors.Is(err, ErrBusy) || time.Since(begin) != 5*time.Second {
			t.Errorf("a seventh slot: %v after %v", err, time.Since(begin))
		}
		fill(t, l, "other", 2)
		if l.Waiting() != 0 {
			t.Error("the refused job is still in the queue")
		}
	})
}

func TestAFreeSlotGoesToTheClientWithFewest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, admitted := limiter(4), make(chan string, 3)
		held := fill(t, l, "class", 3)
		fill(t, l, "one", 1)
		for _, job := range [][2]string{{"class", "a"}, {"class", "b"}, {"late", "c"}} {
			go func() { fill(t, l, job[0], 1); admitted <- job[1] }()
			synctest.Wait()
		}
		order := ""
		for _, slot := range held {
			slot.Release()
			slot.Release() // Releasing twice frees one slot.
			if synctest.Wait(); len(admitted) != 1 {
				t.Fatalf("one slot let in %d jobs", len(admitted))
			}
			order += <-admitted
		}
		if order != "cab" {
			t.Errorf("admitted in the order %s", order)
		}
	})
}

func TestAStalledJobGivesWayOnlyToOneThatWaits(t *testing.T) {
	for name, pause := range map[string]time.Duration{"never reads": time.Hour, "trickles": 200 * time.Millisecond} {
		synctest.Test(t, func(t *testing.T) {
			l := limiter(1)
			stall(t, l, "class", pause)
			time.Sleep(time.Minute)
			begin := time.Now()
			fill(t, l, "class", 1)
			if waited := time.Since(begin); waited == 0 || waited > time.Second {
				t.Errorf("behind a client that %s, the wait was %v", name, waited)
			}
		})
	}
}

func TestABriskReaderKeepsItsSlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := limiter(1)
		stall(t, l, "brisk", 10*time.Millisecond)
		if _, err := l.Acquire(t.Context(), "other", nil); !errors.Is(err, ErrBusy) {
			t.Errorf("got %v", err)
		}
	})
}

func TestAClientAtItsShareEvictsNobodyElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := limiter(4)
		slow := stall(t, l, "slow", time.Hour)
		fill(t, l, "greedy", 3)
		_, _ = l.Acquire(t.Context(), "greedy", nil)
		if slow.Err() != nil {
			t.Error("the slow client lost a slot that nobody could take")
		}
	})
}
