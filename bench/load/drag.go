package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync/atomic"
	"time"

	"downhill/internal/server/probe"
	"downhill/internal/stream/wire"
)

// dragMessage spells the request by hand, since the generator shares the processors with the server.
func dragMessage(i int, draft bool, more string) []byte {
	return []byte(`{"type":"scene","id":"` + strconv.Itoa(i) + `","link":"` + raceUpToAdam + draggedRate(i) + more +
		`","draft":` + strconv.FormatBool(draft) + "}")
}

// drag has each page move Adam's slider at 30 Hz, evenly out of step with the others.
func (b *bench) drag(all pages) delays {
	start := time.Now().Add(100 * time.Millisecond)
	measured, _ := together(len(all), func(n int) (delays, error) {
		plan := scheduleFor(start.Add(time.Second/30*time.Duration(n)/time.Duration(len(all))), 30, b.duration)
		go plan.send(b.ctx, all[n], func(i int) []byte { return dragMessage(i, true, "") })
		return plan.receive(all[n], func(header wire.Frame) int { return indexIn(header.Key) }), nil
	})
	return measured
}

func crowd(b *bench) error {
	all, err := b.open(b.many(500))
	if err == nil {
		b.judgeTail(fmt.Sprintf("%d sessions dragging one run at 30 Hz", len(all)), b.drag(all), 50*time.Millisecond)
	}
	return err
}

// roundTrips returns how many answers a second the pages get, each asking again as soon as it has one.
func roundTrips(all pages, turn int, duration time.Duration, draft bool, check func(reply []byte) error) (float64, error) {
	start := time.Now()
	var trips atomic.Int64
	_, err := together(len(all), func(n int) (_ delays, err error) {
		// A turn starts where the last cannot have ended, or its first answer would hold no run.
		for i := turn % 2 * 500; err == nil && time.Since(start) < duration; i++ {
			var reply []byte
			if err = all[n].SendRaw(context.Background(), dragMessage(i, draft, "")); err == nil {
				reply, err = all[n].Glance()
			}
			err = errors.Join(err, check(reply))
			trips.Add(1)
		}
		return nil, err
	})
	return float64(trips.Load()) / time.Since(start).Seconds(), err
}

func isOneRun(reply []byte) error {
	frames, _ := wire.Split(reply)
	if len(frames) != 3 || frames[1].Kind != wire.Ending {
		return fmt.Errorf("an answer was not one whole run and a header: %.200q", reply)
	}
	return nil
}

func updateRate(b *bench) error {
	// With this many, none comes near a session's limit on messages.
	const sessions = 200
	bare, err := startSelf(b.ctx, bareRole)
	if err != nil {
		return err
	}
	defer bare.stop()
	type contender struct {
		what      string
		draft     bool
		check     func([]byte) error
		pages     pages
		rate, cpu float64
	}
	floor := &contender{what: "bare websocket server, 12 kB replies", check: func([]byte) error { return nil }}
	exact := &contender{what: "one-run updates of a six-run scene, exact (12 kB)", check: isOneRun}
	drafts := &contender{what: "one-run updates of a six-run scene, drafts as in a drag", check: isOneRun, draft: true}
	var failures [3]error
	floor.pages, failures[0] = b.connect(bare.url, sessions, nil)
	exact.pages, failures[1] = b.open(sessions)
	drafts.pages, failures[2] = b.open(sessions)
	if err := errors.Join(failures[:]...); err != nil {
		return err
	}
	// They take turns, so that a slow spell of the machine falls on all alike.
	const turns = 10
	for turn := range turns {
		for _, c := range []*contender{floor, exact, drafts} {
			before, beforeErr := b.metrics()
			rate, err := roundTrips(c.pages, turn, b.duration/turns, c.draft, c.check)
			after, afterErr := b.metrics()
			if err := errors.Join(beforeErr, err, afterErr); err != nil {
				return err
			}
			c.rate, c.cpu = c.rate+rate/turns, c.cpu+after[cpuSeconds]-before[cpuSeconds]
		}
	}
	b.note(floor.what, fmt.Sprintf("%.0f a second", floor.rate))
	for _, c := range []*contender{exact, drafts} {
		b.judge(c.what, fmt.Sprintf("%.0f a second, %.2f × bare", c.rate, c.rate/floor.rate), "≥ 0.33 × bare", c.rate >= floor.rate/3)
		b.note("  the server's cost for each", fmt.Sprintf("%.0f µs", 1e6*c.cpu/c.rate/b.duration.Seconds()))
	}
	return nil
}

func reseeded(i int) string { return replaced(race, fmt.Sprintf("seed=%d", i)) }

var heavyJobs = []struct {
	name string
	do   func(b *bench, i int) error
}{
	{"maps", func(b *bench, i int) error { return b.fetch("/api/map", reseeded(i)+"&focus=6", whole) }},
	{"figures", func(b *bench, i int) error { return b.fetch("/figure.png", reseeded(i), whole) }},
	{"12 × 100,000 steps by API", func(b *bench, i int) error { return b.fetch("/api/run", twelveRuns(100_000, i), whole) }},
	{"12 × 100,000 steps by socket", func(b *bench, i int) error {
		_, err := b.connect(b.url, 1, func(page *probe.Client) error {
			defer page.Close()
			_, err := show(b.ctx, page, wire.Request{Link: twelveRuns(100_000, i)}, 12)
			return err
		})
		return err
	}},
}

// insist repeats a request while the server is busy, as the page does, and returns how often it was.
func (b *bench) insist(request func() error) (refusals int, err error) {
	for err = request(); errors.Is(err, errBusy) && pause(b.ctx, time.Now().Add(400*time.Millisecond)); err = request() {
		refusals++
	}
	return refusals, err
}

func crowdBesideHeavyUsers(b *bench) error {
	all, err := b.open(b.many(200))
	if err != nil {
		return err
	}
	usersEach := b.many(20 / len(heavyJobs))
	var dragged atomic.Bool
	var dragging delays
	finished, failures := make([]delays, len(heavyJobs)), make([]error, len(heavyJobs))
	_, _ = together(1+len(heavyJobs), func(kind int) (delays, error) {
		if kind == len(heavyJobs) {
			dragging = b.drag(all)
			dragged.Store(true)
			return nil, nil
		}
		finished[kind], failures[kind] = together(usersEach, func(user int) (times delays, err error) {
			for i := user; !dragged.Load(); i += usersEach { // No two ask the same, so nothing is shared.
				start := time.Now()
				if _, err := b.insist(func() error { return heavyJobs[kind].do(b, i) }); err != nil {
					return times, err
				}
				times = append(times, time.Since(start))
			}
			return times, nil
		})
		return nil, nil
	})
	b.judgeTail(fmt.Sprintf("%d sessions dragging beside %d heavy users", len(all), usersEach*len(heavyJobs)), dragging, 100*time.Millisecond)
	for kind, job := range heavyJobs {
		measured := fmt.Sprintf("%d finished, the slowest in %s", len(finished[kind]), milliseconds(finished[kind].percentile(100)))
		if failures[kind] != nil {
			measured = failures[kind].Error()
		}
		b.judge("  "+job.name+", begun during the drag", measured, "all finish", failures[kind] == nil)
	}
	return nil
}

// classInspects has a class at one address open the Step tab in the same instant, and each step on a few times.
func classInspects(b *bench) error {
	var refusals atomic.Int64
	students := b.many(500)
	measured, err := together(students, func(student int) (times delays, err error) {
		for step := 0; step < 5 && err == nil; step++ {
			start, refused := time.Now(), 0
			refused, err = b.insist(func() error { return b.fetch("/api/step", fmt.Sprintf("%s&step=%d", race, student%400+step), whole) })
			refusals.Add(int64(refused))
			times = append(times, time.Since(start))
		}
		return times, err
	})
	if err == nil {
		b.judge(fmt.Sprintf("%d students at one address inspecting steps at once", students),
			fmt.Sprintf("%v, %d refused", measured, refusals.Load()), "none refused", refusals.Load() == 0)
	}
	return err
}
