package pool

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func enter(t *testing.T, l *Lobby, client string, count int) (places []*Place) {
	t.Helper()
	for range count {
		place, err := l.Enter(t.Context(), client, func() { t.Errorf("a job of %s was evicted", client) })
		if err != nil {
			t.Fatal(err)
		}
		places = append(places, place)
	}
	return places
}

// stall takes a place and waits on its client, a pause at a time, until it is evicted or the test ends.
func stall(t *testing.T, l *Lobby, client string, pause time.Duration) {
	ctx, evict := context.WithCancel(t.Context())
	place, _ := l.Enter(ctx, client, evict)
	go func() {
		defer place.Leave()
		for ctx.Err() == nil {
			place.Await(func() {
				select {
				case <-ctx.Done():
				case <-time.After(pause):
				}
			})
		}
	}()
}

func TestOneClientLeavesAQuarterToOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, begin := NewLobby(8), time.Now()
		enter(t, l, "greedy", 6)
		if _, err := l.Enter(t.Context(), "greedy", nil); !errors.Is(err, ErrBusy) || time.Since(begin) != 5*time.Second {
			t.Errorf("a seventh place: %v after %v", err, time.Since(begin))
		}
		enter(t, l, "other", 2)
		if l.Waiting() != 0 {
			t.Error("the refused job is still in the queue")
		}
	})
}

func TestAFreePlaceGoesToTheClientWithFewest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, admitted := NewLobby(4), make(chan string, 3)
		halls := enter(t, l, "hall", 3)
		enter(t, l, "one", 1)
		for _, job := range [][2]string{{"hall", "a"}, {"hall", "b"}, {"late", "c"}} {
			go func() { enter(t, l, job[0], 1); admitted <- job[1] }()
			synctest.Wait()
		}
		order := ""
		for _, place := range halls {
			place.Leave()
			place.Leave() // Leaving twice frees one place.
			if synctest.Wait(); len(admitted) != 1 {
				t.Fatalf("one place let in %d jobs", len(admitted))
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
			l := NewLobby(1)
			stall(t, l, "hall", pause)
			time.Sleep(time.Minute)
			begin := time.Now()
			enter(t, l, "hall", 1)
			if waited := time.Since(begin); waited == 0 || waited > time.Second {
				t.Errorf("behind a client that %s, the wait was %v", name, waited)
			}
		})
	}
}

func TestABriskReaderKeepsItsPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := NewLobby(1)
		stall(t, l, "brisk", 10*time.Millisecond)
		if _, err := l.Enter(t.Context(), "other", nil); !errors.Is(err, ErrBusy) {
			t.Errorf("got %v", err)
		}
	})
}

func TestAClientAtItsShareEvictsNobodyElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := NewLobby(4)
		stall(t, l, "slow", time.Hour)
		enter(t, l, "greedy", 3)
		_, _ = l.Enter(t.Context(), "greedy", nil)
		if l.held["slow"] != 1 {
			t.Error("the slow client lost a place that nobody could take")
		}
	})
}
