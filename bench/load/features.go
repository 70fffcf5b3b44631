package main

import (
	"fmt"
	"io"
	"net/url"
	"time"

	"downhill/internal/server/probe"
	"downhill/internal/stream/wire"
)

// action is something that one user does. It differs with i, so that no cache holds its answer.
type action func(i int) error

// median times an action after one untimed go, up to a number of times but for no longer than a phase.
func (b *bench) median(most int, act action) (time.Duration, error) {
	err := act(0)
	var times delays
	for begin := time.Now(); err == nil && len(times) < most && time.Since(begin) < b.duration/5; {
		start := time.Now()
		err = act(1 + len(times))
		times = append(times, time.Since(start))
	}
	return times.percentile(50), err
}

// posting returns the action of posting a form whose seed changes.
func (b *bench) posting(path, form string, read func(io.Reader) error) action {
	return func(i int) error { return b.fetch(path, fmt.Sprintf("%s&seed=%d", form, i), read) }
}

// showing returns the action of showing a scene, up to the ends of so many runs.
func (b *bench) showing(page *probe.Client, endings int, link func(i int) string) action {
	return func(i int) error {
		_, err := show(b.ctx, page, wire.Request{Link: link(i)}, endings)
		return err
	}
}

func zoomed(i int) string { return fmt.Sprintf("&box=-2,3.%03d,-2,2", i) }

func features(b *bench) error {
	all, err := b.open(1)
	if err != nil {
		return err
	}
	page := all[0]
	const adam = "surface=beale&tol=0&run=adam,lr:0.5"
	surfaces := []string{"rosenbrock", "himmelblau", "camel", "rastrigin", "ackley", "styblinski", "wells"}
	for _, row := range []struct {
		what   string
		target time.Duration
		act    action
	}{
		{"new contours on a zoom, by socket", 16, b.showing(page, 0, func(i int) string { return adam + zoomed(i) })},
		{"new contours and six runs on a change of surface", 16, b.showing(page, 6, func(i int) string {
			return "surface=" + surfaces[i%len(surfaces)] + zoomed(i)
		})},
		{"a keystroke in a formula: contours and six tuned runs", 50, b.showing(page, 6, func(i int) string {
			return "f=" + url.PathEscape(fmt.Sprintf("(1.5-x+xy)^2+(2.25-x+xy^2)^2+(2.6%03d-x+xy^3)^2", i))
		})},
		{"a 1200 × 630 PNG figure", 100, b.posting("/figure.png", "surface=beale", whole)},
		{"map of 128 × 128 × 500 Adam steps: whole", 250, b.posting("/api/map", adam, whole)},
		{"  its first pass", 30, b.posting("/api/map", adam, firstLine)},
	} {
		took, err := b.median(21, row.act)
		if err != nil {
			return fmt.Errorf("%s: %w", row.what, err)
		}
		target := row.target * time.Millisecond
		b.judge(row.what, "median "+milliseconds(took), "≤ "+milliseconds(target), took <= target)
	}
	return nil
}
