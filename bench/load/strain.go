package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"downhill/internal/server/probe"
	"downhill/internal/stream/wire"
)

const (
	goroutines  = "go_goroutines"
	liveHeap    = "go_gc_heap_live_bytes"
	collections = "go_gc_duration_seconds_count"
	// recovery is longer than the server takes to find a dead peer.
	recovery = 90 * time.Second
)

func strain(b *bench) error {
	before, err := b.atRest()
	if err != nil {
		return err
	}
	if err := inTurn(b.flood, b.floodAPI, b.leaveHalfOpen, b.neverRead, b.churn); err != nil {
		return err
	}
	// Those that never read and the half-open are still there: it is for the server to drop them.
	for deadline := time.Now().Add(recovery); time.Now().Before(deadline) && pause(b.ctx, time.Now().Add(time.Second)); {
		if now, err := b.metrics(); err != nil || isCalm(before, now) {
			break
		}
	}
	after, err := b.atRest()
	if err != nil {
		return err
	}
	b.judge("  goroutines before and afterwards", fmt.Sprintf("%.0f, %.0f", before[goroutines], after[goroutines]),
		"at most 2 more", isCalm(before, after))
	// The server's bound on the figures and maps that it keeps. Its full caches of parsed runs and of contours,
	// the digits, and the runtime's records of past goroutines come to about 8 MB more.
	const keptResults = softLimit / 32
	b.judge("  live heap before and afterwards", fmt.Sprintf("%.1f MB, %.1f MB", before[liveHeap]/1e6, after[liveHeap]/1e6),
		"kept results + 9 MB", after[liveHeap] <= before[liveHeap]+keptResults+9e6)
	b.note("  answers of busy; connections dropped as too slow",
		fmt.Sprintf("%.0f; %.0f", after[`downhill_refusals_total{kind="busy"}`], after["downhill_dropped_total"]))
	// Then it all again beside full rooms. They come last, since a room is kept for hours after its presenter has left.
	if err := inTurn(b.fillRooms, b.flood, b.floodAPI, b.leaveHalfOpen, b.neverRead); err != nil {
		return err
	}
	_, err = b.collected()
	if b.profiles != "" {
		return err // A profiled server has no cap to judge it by.
	}
	b.judge("  alive at the end", strconv.FormatBool(err == nil), "true", err == nil)
	if err != nil {
		return err
	}
	return b.judgePeak()
}

func inTurn(phases ...func() error) error {
	for _, phase := range phases {
		if err := phase(); err != nil {
			return err
		}
	}
	return nil
}

// isCalm allows for the connections that ask for the figures.
func isCalm(before, now map[string]float64) bool { return now[goroutines] <= before[goroutines]+2 }

// atRest returns the server's figures once its caches hold a known set of scenes, so that any other growth is a leak.
func (b *bench) atRest() (map[string]float64, error) {
	const moreThanAnyCache = 300
	_, err := b.connect(b.url, 1, func(page *probe.Client) (err error) {
		defer page.Close()
		for i := 0; i < moreThanAnyCache && err == nil; i++ {
			link := []string{"surface=line", "surface=line", "surface=network&layers=0"}[i%3] + "&steps=1&run=custom,lr:0.1&" + freshRule(1, i)
			_, err = show(b.ctx, page, wire.Request{Link: link, Data: freshTable(6, i)}, 0)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return b.collected()
}

// collected returns the server's figures after three collections, which empty its pools of buffers.
// Nothing outside can force one, but answering with figures makes garbage.
func (b *bench) collected() (map[string]float64, error) {
	first, err := b.metrics(goroutines, liveHeap, collections)
	now := first
	for err == nil && now[collections] < first[collections]+3 {
		now, err = b.metrics()
	}
	return now, err
}

// costlyKinds is how many kinds of scene costly takes in turn.
const costlyKinds = 8

// costly returns a request that no cache can answer.
func costly(i int) wire.Request {
	request := wire.Request{Type: "scene"}
	switch i % costlyKinds {
	case 0:
		request.Link = "f=" + freshFormula(40, i)
	case 1:
		request.Link, request.Data = "surface=line&steps=20", freshTable(10_000, i)
	case 2:
		request.Link = twelveRuns(100_000, i)
	case 3:
		request.Link = fmt.Sprintf("surface=network&dataset=digits&layers=96,96&steps=300&seed=%d", i)
	case 4:
		request.Link, request.Data = fmt.Sprintf("surface=network&steps=2000&seed=%d", i), freshTable(10_000, i)
	case 5:
		request.Link = "surface=beale&tol=0&steps=100000&" + freshRule(40, i)
	case 6:
		request.Link = fmt.Sprintf("surface=network&layers=128,128&steps=300&seed=%d&%s&run=custom,lr:0.01,batch:8", i, freshRule(20, i))
		for run := range 11 {
			request.Link += fmt.Sprintf("&run=adam,lr:0.00%d1,batch:8", run)
		}
	default:
		request.Link = fmt.Sprintf("%s&box=-2,3.%d,-2,2", twelveRuns(4000, i), i)
	}
	return request
}

// bystander opens an ordinary user's page. As a page does, it tries again while the server is full from the last phase.
func (b *bench) bystander() (pages, error) {
	deadline := time.Now().Add(recovery)
	for {
		page, err := b.open(1)
		if !probe.TurnedAway(err) || time.Now().After(deadline) || !pause(b.ctx, time.Now().Add(time.Second)) {
			return page, err
		}
	}
}

// beside reports how one ordinary user's drag fares during some abuse.
func (b *bench) beside(what string, bystander pages) {
	b.note("strain: a drag beside "+what, b.drag(bystander).String())
	bystander.close()
}

func (b *bench) flood() error {
	bystander, err := b.bystander()
	if err != nil {
		return err
	}
	all, err := b.connect(b.url, b.many(200), nil)
	if err != nil {
		return err
	}
	defer all.close()
	ctx, stop := context.WithCancel(b.ctx)
	defer stop()
	for n, page := range all {
		go drain(page)
		go func() {
			// Each page keeps to one kind of scene, and a table is sent again as it is: making one is slow.
			request := costly(n)
			for i := n; page.Send(ctx, request) == nil && pause(ctx, time.Now().Add(50*time.Millisecond)); i += costlyKinds * len(all) {
				if request.Data == "" {
					request = costly(i + costlyKinds*len(all))
				}
			}
		}()
	}
	b.beside(fmt.Sprintf("%d floods of costly scenes", len(all)), bystander)
	return nil
}

// floodAPI has clients post the costliest forms again and again. Busy is the only refusal that they may get.
func (b *bench) floodAPI() error {
	bystander, err := b.bystander()
	if err != nil {
		return err
	}
	const network = "surface=network&dataset=digits&layers=96,96&steps=300&run=adam,lr:0.01,batch:32"
	posts := []action{
		b.posting("/api/grade", homework(5000)+"&format=lines", whole),
		b.posting("/api/grade", homework(1)+"&format=lines&handin="+url.QueryEscape(bulkyZip()), whole),
		b.posting("/api/check", "surface=camel&start=1,0&run=adam,lr:0.1&"+wrongPath(10_000), whole),
		b.posting("/api/landscape", network, whole),
		b.posting("/api/series", network+"&of=sharpness", whole),
		b.posting("/figure.gif", network, whole),
	}
	deadline := time.Now().Add(b.duration)
	var answered atomic.Int64
	var clients errgroup.Group
	count := b.many(8) * len(posts)
	for n := range count {
		clients.Go(func() error {
			for i := n; time.Now().Before(deadline); i += count {
				if err := posts[n%len(posts)](i); err == nil {
					answered.Add(1)
				} else if !errors.Is(err, errBusy) && !isCutOff(err) {
					return err
				}
				pause(b.ctx, time.Now().Add(50*time.Millisecond))
			}
			return nil
		})
	}
	b.beside(fmt.Sprintf("%d floods of gradings, checks and networks", count), bystander)
	err = clients.Wait()
	b.note("  those answered", strconv.FormatInt(answered.Load(), 10))
	return err
}

// isCutOff reports whether the server closed a connection, as it does to a client that is too slow, or whose form it refuses unread.
func isCutOff(err error) bool {
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.EPIPE) || errors.Is(err, syscall.ECONNRESET)
}

// abandon writes the start of an exchange on a number of connections, and never touches them again.
func (b *bench) abandon(count int, opening string) error {
	for range count {
		conn, err := new(net.Dialer).DialContext(b.ctx, "tcp", strings.TrimPrefix(b.url, "http://"))
		if err != nil {
			return err
		}
		context.AfterFunc(b.ctx, func() { _ = conn.Close() })
		if _, err := io.WriteString(conn, opening); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) leaveHalfOpen() error {
	count := b.many(250)
	_, err := b.connect(b.url, count, nil)
	b.note("strain: half-open sockets, connections, headers and bodies", fmt.Sprintf("%d of each", count))
	return errors.Join(err,
		b.abandon(count, ""),
		b.abandon(count, "GET / HTTP/1.1\r\nHost: "+strings.Repeat("a", 60_000)),
		b.abandon(count, "POST /api/run HTTP/1.1\r\nHost: load\r\nContent-Length: 3000000\r\n\r\ndata="),
	)
}

func (b *bench) neverRead() error {
	bystander, err := b.bystander()
	if err != nil {
		return err
	}
	all, err := b.connect(b.url, b.many(1000), nil)
	if err != nil {
		return err
	}
	for n, page := range all {
		go func() {
			// Megabytes of answers, to fill the network's buffers, and then a table that would wait behind them.
			for i := range 8 {
				steps := []int{1500, 4000, 100_000}[n%3]
				_ = page.Send(b.ctx, wire.Request{Type: "scene", Link: twelveRuns(steps, i)}) // Being dropped is expected.
				pause(b.ctx, time.Now().Add(b.duration/8))
			}
			if n%10 == 1 {
				_ = page.Send(b.ctx, costly(1))
			}
		}()
	}
	downloads := b.many(100)
	if err := b.abandon(downloads, "GET /api/run?"+twelveRuns(100_000, 1)+" HTTP/1.1\r\nHost: load\r\n\r\n"); err != nil {
		return err
	}
	b.beside(fmt.Sprintf("%d clients that never read", len(all)+downloads), bystander)
	return nil
}

func (b *bench) churn() error {
	start := time.Now()
	var dropped atomic.Int64 // Beside those that never read, a page has one second to read its scene.
	all, err := b.connect(b.url, b.many(10_000), func(page *probe.Client) error {
		defer page.Close()
		_, err := b.insist(func() error {
			_, err := show(b.ctx, page, wire.Request{Link: race}, 0)
			return err
		})
		if isCutOff(err) || probe.TurnedAway(err) {
			dropped.Add(1)
			return nil
		}
		return err
	})
	if err == nil {
		b.note(fmt.Sprintf("strain: %d connects, each with a scene, and disconnects", len(all)),
			fmt.Sprintf("%s in all, %d dropped or turned away", milliseconds(time.Since(start)), dropped.Load()))
	}
	return err
}

// fillRooms has presenters show tables of nearly the largest size, and stay. Being refused or dropped is expected.
func (b *bench) fillRooms() error {
	rows := strings.ReplaceAll(freshTable(100, 0), "\n", ","+strings.Repeat("a", 9000)+"\n")
	var shown atomic.Int64
	all, err := b.connect(b.url, b.many(400), func(page *probe.Client) error {
		_, err := ask(b.ctx, page, wire.Request{Type: "present", Key: rand.Text() + rand.Text()}, wire.Notice)
		if err == nil {
			table := "x,y,note " + rand.Text() + "\n" + rows
			_, err = show(b.ctx, page, wire.Request{Link: "surface=line&steps=1&run=gd,lr:0.1", Data: table}, 0)
		}
		go drain(page)
		if err == nil {
			shown.Add(1)
		}
		return nil
	})
	b.note(fmt.Sprintf("strain: %d rooms with a 0.9 MB table each", len(all)), fmt.Sprintf("%d were let in", shown.Load()))
	if err == nil && shown.Load() == 0 {
		return errors.New("no room took its table")
	}
	return err
}
