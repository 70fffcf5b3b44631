package room

import (
	"fmt"
	"log/slog"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"downhill/internal/base/problem"
	"downhill/internal/classroom/room/redistest"
)

func TestFollowersSeeTheShow(t *testing.T) {
	onBothStores(t, func(t *testing.T, c *cluster) {
		a, b := c.quietHub(), c.quietHub()
		early := c.follow(b, keyID)
		if state := early.State(); state.Live || state.Link != "" {
			t.Errorf("a room that nobody has opened is %+v", state)
		}
		p := c.present(a, key)
		near := c.follow(a, p.ID())
		for i := range 1000 {
			p.shows(Show{Link: fmt.Sprint("steps=", i)})
		}
		last := Show{Link: "caption=<鞍点>&steps=1000"}
		p.shows(last, early, near)
		late := c.follow(c.quietHub(), p.ID())
		if code := late.seesShow(last).Code; code != firstCode {
			t.Errorf("a late joiner sees the code %q", code)
		}
		p.counts(3, 0)
		early.Leave()
		early.Leave()
		p.counts(2, 0)
		if a.Rooms() != 1 || b.Rooms() != 0 {
			t.Errorf("the hubs count %d and %d rooms, want 1 and 0", a.Rooms(), b.Rooms())
		}
	})
}

func TestTheKeyResumesTheRoom(t *testing.T) {
	onBothStores(t, func(t *testing.T, c *cluster) {
		f := c.follow(c.quietHub(), keyID)
		first := c.present(c.quietHub(), key)
		first.shows(Show{Link: "one"}, f)
		first.Leave()
		f.sees("the presenter gone", func(s State) bool { return !s.Live && s.Link == "one" })
		refused(t, first.Publish(Show{Link: "stale"}), problem.Missing, "room.ended")

		second, third := c.present(c.quietHub(), key), c.present(c.quietHub(), key)
		if state := second.State(); state.Link != "one" || state.Code != firstCode {
			t.Errorf("the resumed room is %+v", state)
		}
		for i, p := range []teacher{second, third, third, second} {
			show := Show{Link: fmt.Sprint("turn ", i)}
			p.shows(show, f)
			second.seesShow(show)
			third.seesShow(show)
		}
	})
}

func TestASlowClockCanHaveTheLastWord(t *testing.T) {
	c := inMemory(t)
	fast, slow := c.present(c.hub(), key), c.present(c.hub(), key)
	fast.room.change(func() { fast.room.revision.Stamp = stamp(time.Now().Add(time.Hour).UnixNano()) })
	fast.shows(Show{Link: "fast"})
	slow.seesShow(Show{Link: "fast"})
	slow.shows(Show{Link: "slow"})
	fast.seesShow(Show{Link: "slow"})
}

func TestTheIDIsNoKey(t *testing.T) {
	onBothStores(t, func(t *testing.T, c *cluster) {
		h := c.hub()
		p, f := c.present(h, key), c.follow(h, keyID)
		p.shows(Show{Link: "lecture"}, f)
		stranger := c.present(h, p.ID())
		stranger.shows(Show{Link: "prank"})
		stranger.End()
		if state := f.State(); state.Link != "lecture" || state.Ended {
			t.Errorf("a stranger changed the room to %+v", state)
		}
	})
}

func TestEndIsForGood(t *testing.T) {
	onBothStores(t, func(t *testing.T, c *cluster) {
		a := c.quietHub()
		p, twin, f := c.present(a, key), c.present(c.hub(), key), c.follow(c.quietHub(), keyID)
		p.End()
		_ = twin.Publish(Show{Link: "crosses the end on its way"})
		p.Leave()
		a.Close()
		for _, w := range []*watcher{f.watcher, twin.watcher, c.follow(c.hub(), keyID).watcher} {
			w.sees("the end", func(s State) bool { return s.Ended && !s.Live })
		}
		refused(t, twin.Publish(Show{}), problem.Missing, "room.ended")
		twin.room.hub.Close()
		refused(t, errorOf(c.hub().Present(t.Context(), key, func() {})), problem.Missing, "room.ended")
	})
}

func TestPredictThenReveal(t *testing.T) {
	onBothStores(t, func(t *testing.T, c *cluster) {
		a, b := c.quietHub(), c.quietHub()
		p, ann, bo, cy := c.present(a, key), c.follow(a, keyID), c.follow(b, keyID), c.follow(b, keyID)
		refused(t, ann.Guess("ann", "", [2]float64{}), problem.Invalid, "room.question_closed")
		p.shows(Show{Question: Question{Round: "1", Run: 2}}, ann, bo, cy)
		refused(t, ann.Guess("ann", "0", [2]float64{}), problem.Invalid, "room.question_closed")
		check(t, ann.Guess("ann", "1", [2]float64{9, 9}))
		check(t, bo.Guess("bo", "1", [2]float64{8, 8}))
		p.counts(3, 2)
		check(t, bo.Guess("bo under another name", "1", [2]float64{3, 0.1}))
		ann.Leave()
		check(t, c.follow(b, keyID).Guess("ann", "1", [2]float64{3, -1}))
		check(t, cy.Guess("cy", "1", [2]float64{-2, 5}))
		p.counts(3, 3)
		if p.State().Guesses != nil || bo.State().Guesses != nil {
			t.Error("guesses are visible before the reveal")
		}

		p.shows(Show{Question: Question{Round: "1", Run: 2, Revealed: true}}, bo)
		refused(t, bo.Guess("bo", "1", [2]float64{}), problem.Invalid, "room.question_closed")
		for _, w := range []*watcher{p.watcher, bo.watcher, c.follow(c.quietHub(), keyID).watcher} {
			w.sees("the guesses", func(s State) bool { return slices.Equal(s.Guesses, [][2]float64{{-2, 5}, {3, -1}, {3, 0.1}}) })
		}

		p.shows(Show{Question: Question{Round: "2"}}, bo)
		p.counts(4, 0)
		check(t, bo.Guess("bo", "2", [2]float64{1, 1}))
		p.counts(4, 1)
		eventually(t, "the store to hold only this round's guess", func() bool {
			stored, _ := a.store.Recall(t.Context(), p.room.key("guesses"))
			return len(stored) == 1
		})
	})
}

func TestCountsWakeOnlyThePresenter(t *testing.T) {
	onBothStores(t, func(t *testing.T, c *cluster) {
		h := c.hub()
		p, f := c.present(c.hub(), key), c.follow(h, keyID)
		p.shows(Show{Question: Question{Round: "1"}}, f)
		wakes, version := f.wakes.Load(), f.State().Version
		for i := range 20 {
			check(t, c.follow(h, keyID).Guess(fmt.Sprint(i), "1", [2]float64{}))
			p.counts(i+2, i+1)
		}
		// One wake-up may have been under way already.
		if more := f.wakes.Load() - wakes; more > 1 || f.State().Version != version {
			t.Errorf("a follower was woken %d times, and went from version %d to %d", more, version, f.State().Version)
		}
	})
}

func TestPublicationsArePaced(t *testing.T) {
	onFakeClock(t, func(t *testing.T, c *cluster) {
		h := c.hub()
		f, p := c.follow(h, keyID), c.present(h, key)
		time.Sleep(time.Second / 2)
		before := f.wakes.Load()
		for i := range 20 {
			p.shows(Show{Link: fmt.Sprint(i)})
			time.Sleep(time.Millisecond)
		}
		if wakes := f.wakes.Load() - before; wakes != 1 {
			t.Errorf("%d wake-ups within a thirtieth of a second", wakes)
		}
		h.Close()
		c.follow(c.hub(), keyID).sees("the last show, saved on closing", func(s State) bool { return s.Link == "19" })
	})
}

func TestTables(t *testing.T) {
	onBothStores(t, func(t *testing.T, c *cluster) {
		a, b := c.quietHub(), c.quietHub()
		p, f := c.present(a, key), c.follow(b, keyID)
		p.shows(Show{DataHash: "big"}, f)
		refused(t, errorOf(f.Data(t.Context(), "big")), problem.Busy, "room.table_pending")
		version, big := f.State().Version, strings.Repeat("1 2\n", MaxTable/4)
		check(t, p.PutData("big", big))
		f.sees("a wake-up for the table", func(s State) bool { return s.Version > version })
		f.getsTable("big", big)

		for _, hash := range []string{"1", "2", "3", "4", "5"} {
			check(t, p.PutData(hash, "table "+hash))
		}
		eventually(t, "the store to hold the table on show and the two latest", func() bool {
			stored, _ := a.store.Recall(t.Context(), p.room.key("tables"))
			return len(stored) == 3 && stored["big"] != "" && stored["4"] != "" && stored["5"] != ""
		})
		p.shows(Show{DataHash: "4"}, f)
		f.getsTable("4", "table 4")
		p.Leave()
		f.Leave()
		eventually(t, "empty rooms to free their tables", func() bool { return a.tableBytes.Load()+b.tableBytes.Load() == 0 })
	})
}

func TestBadInput(t *testing.T) {
	c := inMemory(t)
	h := c.hub()
	for _, bad := range []string{"", key[1:], key + key + "x", key + "\n", key + "/"} {
		refused(t, errorOf(h.Present(t.Context(), bad, nil)), problem.Invalid, "room.bad_key")
	}
	for _, bad := range []string{"", firstCode, keyID + "0", keyID[1:] + "*"} {
		refused(t, errorOf(h.Follow(bad, nil)), problem.Invalid, "room.bad_id")
	}
	p, f := c.present(h, key), c.follow(h, keyID)
	check(t, p.Publish(Show{Link: strings.Repeat("x", 32768), Question: Question{Round: "1"}}))
	refused(t, p.Publish(Show{Link: strings.Repeat("x", 32769)}), problem.TooBig, "room.link_too_big")
	refused(t, p.Publish(Show{Question: Question{Round: strings.Repeat("x", 129)}}), problem.TooBig, "room.label_too_long")
	refused(t, p.PutData("hash", strings.Repeat("x", 1<<20+1)), problem.TooBig, "room.table_too_big")
	refused(t, f.Guess("ann", "1", [2]float64{0, math.NaN()}), problem.Invalid, "room.bad_guess")
	refused(t, f.Guess("ann", "1", [2]float64{math.Inf(-1), 0}), problem.Invalid, "room.bad_guess")
	refused(t, f.Guess("", "1", [2]float64{}), problem.Invalid, "room.no_voter")
}

func TestLimits(t *testing.T) {
	c := inMemory(t)
	h := c.quietHub()
	p, first := c.present(h, key), c.follow(h, keyID)
	p.shows(Show{Question: Question{Round: "1"}})
	check(t, first.Guess("first", "1", [2]float64{}))
	for i := range MaxGuesses - 1 {
		f := c.follow(h, keyID)
		check(t, f.Guess(fmt.Sprint(i), "1", [2]float64{}))
		f.Leave()
	}
	refused(t, c.follow(h, keyID).Guess("late", "1", [2]float64{}), problem.TooBig, "room.too_many_guesses")
	check(t, first.Guess("first", "1", [2]float64{1, 1}))

	p.shows(Show{Question: Question{Round: "2"}})
	h.guesses.Add(guessBudget - 1) // as if in other rooms; the first round's are forgotten
	check(t, first.Guess("first", "2", [2]float64{}))
	check(t, first.Guess("first", "2", [2]float64{1, 1}))
	refused(t, c.follow(h, keyID).Guess("late", "2", [2]float64{}), problem.Busy, "error.busy")

	h.tableBytes.Store(h.tableBudget - 3)
	refused(t, p.PutData("hash", "1234"), problem.Busy, "error.busy")
	check(t, p.PutData("hash", "123"))

	var last student
	for i := range MaxRooms - 1 {
		last = c.follow(h, fmt.Sprintf("%032x", i))
	}
	refused(t, errorOf(h.Present(t.Context(), otherKey, func() {})), problem.Busy, "room.too_many")
	c.follow(h, keyID)
	last.Leave()
	eventually(t, "a free place", func() bool { return errorOf(h.Present(t.Context(), otherKey, func() {})) == nil })
}

func TestTablesGetASixteenthOfTheMemory(t *testing.T) {
	megabyte := strings.Repeat("x", 1<<20)
	for allowance, want := range map[int64]int{1 << 20: 4, 128 << 20: 8, 1 << 30: 64} {
		c := inMemory(t)
		h := c.quietHub()
		h.LimitMemory(allowance)
		kept := 0
		for kept < 100 && c.present(h, fmt.Sprintf("%032d", kept)).PutData("hash", megabyte) == nil {
			kept++
		}
		if kept != want {
			t.Errorf("%d bytes hold %d tables, want %d", allowance, kept, want)
		}
		h.Close()
		if stored, _ := h.store.Lookup(t.Context(), "room:"+digest(fmt.Sprintf("%032d", 0))+":tables", "hash"); stored == "" {
			t.Errorf("with %d bytes, the store dropped the first table", allowance)
		}
	}
}

// BenchmarkFanOut times one publication from Publish until 2,000 followers on another hub have read it.
func BenchmarkFanOut(b *testing.B) {
	server := redistest.Start(b)
	shared := Memory()
	for name, connect := range map[string]func() (Store, error){
		"memory": func() (Store, error) { return shared, nil },
		"redis":  func() (Store, error) { return Redis(server.URL) },
	} {
		b.Run(name, func(b *testing.B) {
			var hubs [2]*Hub
			for i := range hubs {
				store, err := connect()
				check(b, err)
				defer store.Close()
				hubs[i] = NewHub(store, slog.New(slog.DiscardHandler))
				hubs[i].timing.pace = 0
				defer hubs[i].Close()
			}
			p, err := hubs[0].Present(b.Context(), key, func() {})
			check(b, err)
			followers, woken := make([]*Follower, 2000), newSignal()
			for i := range followers {
				followers[i], err = hubs[1].Follow(keyID, woken.raise)
				check(b, err)
			}
			for i := 0; b.Loop(); i++ {
				link := fmt.Sprintf("%0500d", i)
				check(b, p.Publish(Show{Link: link}))
				for _, f := range followers {
					for f.State().Link != link {
						<-woken
					}
				}
			}
		})
	}
}
