package main

import (
	"context"
	"strconv"
	"time"

	"downhill/internal/server/probe"
	"downhill/internal/stream/wire"
)

// lastCall is how long after the final send an answer still counts.
const lastCall = 10 * time.Second

// schedule is when a client means to send. Delays count from these times and not from the sends,
// so a stall shows in every request that it held back.
type schedule struct {
	start  time.Time
	period time.Duration
	count  int
}

func scheduleFor(start time.Time, hertz int, duration time.Duration) schedule {
	period := time.Second / time.Duration(hertz)
	return schedule{start, period, max(1, int(duration/period))}
}

func (s schedule) at(i int) time.Time { return s.start.Add(time.Duration(i) * s.period) }

// send keeps to the schedule until a write fails.
func (s schedule) send(ctx context.Context, page *probe.Client, message func(i int) []byte) {
	for i := 0; i < s.count && ctx.Err() == nil; i++ {
		time.Sleep(time.Until(s.at(i)))
		if page.SendRaw(context.Background(), message(i)) != nil {
			return
		}
	}
}

// receive returns the delay of each request. An answer also settles the earlier ones, which the server skipped.
// answers says which request a header is for, or −1.
func (s schedule) receive(page *probe.Client, answers func(header wire.Frame) int) delays {
	defer time.AfterFunc(time.Until(s.at(s.count))+lastCall, page.Close).Stop()
	measured := make(delays, 0, s.count)
	for len(measured) < s.count {
		frames, err := glance(page)
		if err != nil {
			break
		}
		for _, frame := range frames {
			if frame.Kind == wire.Header {
				measured = s.settle(measured, answers(frame), time.Now())
			}
		}
	}
	for len(measured) < s.count {
		measured = append(measured, never)
	}
	return measured
}

func (s schedule) settle(measured delays, answered int, now time.Time) delays {
	for i := len(measured); i <= answered; i++ {
		measured = append(measured, now.Sub(s.at(i)))
	}
	return measured
}

func indexIn(text string) int {
	if i, err := strconv.Atoi(text); err == nil {
		return i
	}
	return -1
}
