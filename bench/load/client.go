package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"downhill/internal/base/problem"
	"downhill/internal/server/probe"
	"downhill/internal/stream/plan"
	"downhill/internal/stream/wire"
)

var errBusy = errors.New("the server is busy")

var web = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1000, IdleConnTimeout: 2 * time.Second}}

// fetch gets a path, or posts a form to it if there is one, and hands the answer to read.
func (b *bench) fetch(path, form string, read func(io.Reader) error) error {
	method := http.MethodGet
	if form != "" {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(b.ctx, method, b.url+path, strings.NewReader(form))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := web.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		return read(response.Body)
	}
	reason, _ := io.ReadAll(response.Body)
	if response.StatusCode == http.StatusTooManyRequests {
		return errBusy
	}
	return fmt.Errorf("%.60s: %s: %.200s", path, response.Status, reason)
}

func whole(body io.Reader) error {
	_, err := io.Copy(io.Discard, body)
	return err
}

func firstLine(body io.Reader) error {
	_, err := bufio.NewReader(body).ReadBytes('\n')
	return err
}

// metrics returns the server's own figures by name. It fails if one that is needed is absent.
func (b *bench) metrics(needed ...string) (map[string]float64, error) {
	values := map[string]float64{}
	err := b.fetch("/metrics", "", func(body io.Reader) error {
		lines := bufio.NewScanner(body)
		for lines.Scan() {
			name, text, _ := strings.Cut(lines.Text(), " ")
			values[name], _ = strconv.ParseFloat(text, 64) // Comments have no number.
		}
		return lines.Err()
	})
	for _, name := range needed {
		if _, ok := values[name]; !ok && err == nil {
			err = fmt.Errorf("the server reports no %s on this system", name)
		}
	}
	return values, err
}

// show sends a scene and reads until its header, and the ends of so many runs, have arrived. It returns the resolved link.
func show(ctx context.Context, page *probe.Client, request wire.Request, endings int) (link string, err error) {
	request.Type, request.ID = "scene", "shown"
	err = page.Send(ctx, request)
	for err == nil && (link == "" || endings > 0) {
		var frames []wire.Frame
		frames, err = page.Read(ctx)
		for _, frame := range frames {
			switch {
			case frame.Kind == wire.Ending:
				endings--
			case frame.Kind == wire.Refusal:
				return "", refusalIn(frame)
			case frame.Kind == wire.Header && frame.Key == request.ID:
				var header plan.Header
				err = json.Unmarshal(frame.Payload, &header)
				link = header.Link
			}
		}
	}
	return link, err
}

func refusalIn(frame wire.Frame) error {
	var report problem.Report
	if json.Unmarshal(frame.Payload, &report) == nil && report.Busy {
		return errBusy
	}
	return fmt.Errorf("refused: %s", frame.Payload)
}

// glance returns the frames of a page's next message, which last until the next call.
func glance(page *probe.Client) ([]wire.Frame, error) {
	message, err := page.Glance()
	if err != nil {
		return nil, err
	}
	return wire.Split(message)
}

type pages []*probe.Client

// connect opens pages, a few at a time, and has each greet the server if greet is not nil.
// They close when the scenario ends, if not before.
func (b *bench) connect(url string, count int, greet func(*probe.Client) error) (pages, error) {
	all := make(pages, count)
	group, ctx := errgroup.WithContext(b.ctx)
	group.SetLimit(32)
	for i := range all {
		group.Go(func() (err error) {
			if all[i], err = probe.Dial(ctx, url, nil); err != nil {
				return err
			}
			context.AfterFunc(b.ctx, all[i].Close)
			if greet == nil {
				return nil
			}
			return greet(all[i])
		})
	}
	return all, group.Wait()
}

// open connects pages that show the race.
func (b *bench) open(count int) (pages, error) {
	return b.connect(b.url, count, func(page *probe.Client) error {
		_, err := show(b.ctx, page, wire.Request{Link: race}, 0)
		return err
	})
}

func (all pages) close() {
	for _, page := range all {
		page.Close()
	}
}

// together runs task(0) to task(n−1) at once. It returns all their delays, and the first error.
func together(n int, task func(i int) (delays, error)) (all delays, err error) {
	var lock sync.Mutex
	var group errgroup.Group
	for i := range n {
		group.Go(func() error {
			some, err := task(i)
			lock.Lock()
			defer lock.Unlock()
			all = append(all, some...)
			return err
		})
	}
	err = group.Wait()
	return all, err
}

// pause sleeps until a time, and reports whether ctx is still live.
func pause(ctx context.Context, until time.Time) bool {
	select {
	case <-time.After(time.Until(until)):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}
