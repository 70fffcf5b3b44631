package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"downhill/internal/classroom/relay"
	"downhill/internal/server/probe"
	"downhill/internal/stream/wire"
)

// ask sends a request and returns the next frame of a kind.
func ask(ctx context.Context, page *probe.Client, request wire.Request, kind wire.Kind) (wire.Frame, error) {
	err := page.Send(ctx, request)
	for err == nil {
		var frames []wire.Frame
		frames, err = page.Read(ctx)
		for _, frame := range frames {
			if frame.Kind == wire.Refusal {
				return frame, refusalIn(frame)
			}
			if frame.Kind == kind {
				return frame, nil
			}
		}
	}
	return wire.Frame{}, err
}

// openRoom returns a presenter who is showing the race, and followers who have its picture.
func (b *bench) openRoom(count int) (presenter *probe.Client, followers pages, err error) {
	var room struct{ ID string }
	presenters, err := b.connect(b.url, 1, func(page *probe.Client) error {
		notice, err := ask(b.ctx, page, wire.Request{Type: "present", Key: rand.Text() + rand.Text()}, wire.Notice)
		if err == nil {
			err = json.Unmarshal(notice.Payload, &room)
		}
		if err == nil {
			_, err = show(b.ctx, page, wire.Request{Link: race}, 0)
		}
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	followers, err = b.connect(b.url, count, func(page *probe.Client) error {
		_, err := ask(b.ctx, page, wire.Request{Type: "follow", Room: room.ID}, wire.Header)
		return err
	})
	return presenters[0], followers, err
}

// present drags a slider at 20 Hz, and returns the delay of each position at each follower.
func (b *bench) present(presenter *probe.Client, followers pages, duration time.Duration) delays {
	// The title tells a follower which position it has been sent.
	const mark = "title="
	plan := scheduleFor(time.Now().Add(100*time.Millisecond), 20, duration)
	go drain(presenter)
	go plan.send(b.ctx, presenter, func(i int) []byte { return dragMessage(i, true, "&"+mark+strconv.Itoa(i)) })
	measured, _ := together(len(followers), func(n int) (delays, error) {
		return plan.receive(followers[n], func(header wire.Frame) int {
			if strings.HasPrefix(header.Key, "#") {
				_ = followers[n].Send(context.Background(), wire.Request{Type: "seen", ID: header.Key}) // If this fails, so will the read.
			}
			_, rest, _ := bytes.Cut(header.Payload, []byte(mark))
			title, _, _ := bytes.Cut(rest, []byte(`"`))
			return indexIn(string(title))
		}), nil
	})
	return measured
}

// poll asks the class a question, and returns when the presenter has been told that everyone has guessed.
func (b *bench) poll(presenter *probe.Client, followers pages) error {
	question := wire.Question{Round: "first"}
	if _, err := show(b.ctx, presenter, wire.Request{Link: race, Question: question}, 0); err != nil {
		return err
	}
	_, err := together(len(followers), func(n int) (delays, error) {
		if err := b.awaitNotice(followers[n], func(notice relay.Notice) bool { return notice.Question.Round != "" }); err != nil {
			return nil, err
		}
		return nil, followers[n].Send(b.ctx, wire.Request{Type: "guess", Voter: rand.Text(), Question: question, Guess: [2]float64{1, 1}})
	})
	if err != nil {
		return err
	}
	return b.awaitNotice(presenter, func(notice relay.Notice) bool { return notice.Guessed == len(followers) })
}

func (b *bench) awaitNotice(page *probe.Client, wanted func(relay.Notice) bool) error {
	for {
		frames, err := page.Read(b.ctx)
		if err != nil {
			return err
		}
		for _, frame := range frames {
			var notice relay.Notice
			if frame.Kind == wire.Notice && json.Unmarshal(frame.Payload, &notice) == nil && wanted(notice) {
				return nil
			}
		}
	}
}

// drain reads, and so answers pings, until the page closes.
func drain(page *probe.Client) {
	for {
		if _, err := page.Glance(); err != nil {
			return
		}
	}
}

func lecture(b *bench) error {
	start := time.Now()
	presenter, followers, err := b.openRoom(b.many(2000))
	if err != nil {
		return err
	}
	b.note(fmt.Sprintf("%d followers joining a room", len(followers)), milliseconds(time.Since(start))+" in all")
	b.judgeTail(fmt.Sprintf("a presenter dragging one run at 20 Hz to %d followers", len(followers)),
		b.present(presenter, followers, b.duration), 100*time.Millisecond)
	return nil
}
