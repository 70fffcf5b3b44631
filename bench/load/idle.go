package main

import (
	"fmt"
	"time"

	"downhill/internal/server/probe"
	"downhill/internal/stream/wire"
)

const (
	residentBytes = "process_resident_memory_bytes"
	cpuSeconds    = "process_cpu_seconds_total"
	// firstPing is how soon the server begins to ping a page. Pings are all that an idle one costs.
	firstPing = 20 * time.Second
)

func idleSessions(b *bench) error {
	if _, err := b.open(1); err != nil {
		return err
	}
	empty, err := b.metrics(residentBytes, cpuSeconds)
	if err != nil {
		return err
	}
	all, err := b.connect(b.url, b.many(5000), func(page *probe.Client) error {
		_, err := show(b.ctx, page, wire.Request{Link: race}, 0)
		go drain(page)
		return err
	})
	if err != nil {
		return err
	}
	pause(b.ctx, time.Now().Add(firstPing))
	before, err := b.metrics()
	if err != nil {
		return err
	}
	pause(b.ctx, time.Now().Add(b.duration))
	after, err := b.metrics()
	if err != nil {
		return err
	}
	if left := int(after["downhill_sessions"]); left < len(all) {
		return fmt.Errorf("only %d of %d idle sessions stayed connected", left, len(all))
	}
	each := (after[residentBytes] - empty[residentBytes]) / float64(len(all)) / 1000
	busy := 100 * (after[cpuSeconds] - before[cpuSeconds]) / b.duration.Seconds()
	b.judge(fmt.Sprintf("%d idle sessions: resident memory", len(all)), fmt.Sprintf("%.0f kB each", each), "≤ 100 kB", each <= 100)
	b.judge("  processor, while they are pinged", fmt.Sprintf("%.1f%% of one core", busy), "≤ 5%", busy <= 5)
	return nil
}
