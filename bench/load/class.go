package main

import (
	"fmt"
	"io"
	"sync"
	"time"
)

// atOnce has a class do something in the same instant, and returns how long each student waited.
func (b *bench) atOnce(act action) (delays, error) {
	begin := time.Now()
	return together(b.many(300), func(i int) (delays, error) {
		err := act(i)
		return delays{time.Since(begin)}, err
	})
}

// wholeClass asks for heavy things from one address, as a class does when the lecturer says so. A refusal is an error.
func wholeClass(b *bench) error {
	for _, row := range []struct{ what, path, form string }{
		{"the logistic map", "/api/map", "surface=logistic"},
		{"the opening basins", "/api/basins", "v=1"},
		{"a fair race", "/api/tune", "surface=logistic"},
		{"a PNG", "/figure.png", "v=1"},
		{"a GIF", "/figure.gif", "v=1"},
	} {
		request := b.posting(row.path, row.form, whole)
		one, err := b.median(3, func(i int) error { return request(1 + i) })
		if err != nil {
			return fmt.Errorf("%s: %w", row.what, err)
		}
		waits, err := b.atOnce(func(int) error { return request(0) })
		if err != nil {
			return fmt.Errorf("%s, for a class: %w", row.what, err)
		}
		last := waits.percentile(100)
		b.judge(fmt.Sprintf("%d ask for %s: the last has it", len(waits), row.what),
			fmt.Sprintf("%s, %.1f × one's %s", milliseconds(last), float64(last)/float64(one), milliseconds(one)), "≤ 2 ×", last <= 2*one)
	}
	for _, surface := range []string{"beale", "logistic"} {
		// Each student stays for the finer passes, which compete with the others' first.
		var firsts delays
		arrived, over, begin := make(chan time.Duration, b.many(300)), make(chan struct{}), time.Now()
		go func() {
			defer close(over)
			for range cap(arrived) {
				firsts = append(firsts, <-arrived)
			}
		}()
		_, err := b.atOnce(func(i int) error {
			report := sync.OnceFunc(func() { arrived <- time.Since(begin) })
			defer report()
			return b.fetch("/api/map", fmt.Sprintf("surface=%s&run=momentum,lr:0.01&start=1.%03d,1", surface, i), func(body io.Reader) error {
				err := firstLine(body)
				report()
				<-over
				return err
			})
		})
		if <-over; err != nil {
			return fmt.Errorf("different maps of %s: %w", surface, err)
		}
		last := firsts.percentile(100)
		b.judge(fmt.Sprintf("%d different maps of %s: the last first pass", len(firsts), surface), milliseconds(last), "≤ 3000 ms", last <= 3*time.Second)
	}
	return nil
}
