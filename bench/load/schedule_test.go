package main

import (
	"slices"
	"testing"
	"time"
)

func TestAStallShowsInEveryRequestThatItHeldBack(t *testing.T) {
	const ms = time.Millisecond
	start := time.Now()
	plan := scheduleFor(start, 100, 40*ms)
	measured := plan.settle(nil, 0, start.Add(2*ms))
	measured = plan.settle(measured, -1, start.Add(5*ms))
	measured = plan.settle(measured, 3, start.Add(100*ms))
	if want := (delays{2 * ms, 90 * ms, 80 * ms, 70 * ms}); !slices.Equal(measured, want) || plan.count != len(want) {
		t.Errorf("%d requests with the delays %d", plan.count, measured)
	}
}

func TestPercentilesCountTheUnanswered(t *testing.T) {
	measured := append(delays{never}, slices.Repeat(delays{time.Millisecond}, 99)...)
	if got := measured.String(); got != "p50 1.0 ms, p99 1.0 ms" {
		t.Errorf("one in a hundred unanswered: %s", got)
	}
	measured[0] = never
	if got := measured.String(); got != "p50 1.0 ms, p99 never" {
		t.Errorf("two in a hundred unanswered: %s", got)
	}
}
