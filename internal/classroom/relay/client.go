package relay

import (
	"context"
	"sync/atomic"

	"downhill/internal/base/i18n"
	"downhill/internal/base/problem"
	"downhill/internal/classroom/lesson"
	"downhill/internal/classroom/room"
	"downhill/internal/scene"
	"downhill/internal/session"
	"downhill/internal/stream/plan"
	"downhill/internal/stream/wire"
)

// Client is one page's part in a room: presenting, following or, between rooms, neither.
// One goroutine, that which reads the page's requests, calls its methods.
type Client struct {
	relay     *Relay
	session   *session.Session
	language  *i18n.Language
	presenter *room.Presenter
	follower  *follower
	// pageHTML is kept, since the same page comes with every move of a drag.
	page, pageHTML string
}

// Client returns a client that is in no room yet.
func (r *Relay) Client(page *session.Session, language *i18n.Language) *Client {
	return &Client{relay: r, session: page, language: language}
}

// Handle acts on one request. The answer, if any, goes through the session. The types of request are:
//
//	scene    show a link: to the class if presenting, as a private copy if following
//	hide     a presenter's scene with its runs hidden, as they also are while its question is open
//	present  open or resume the room of a key
//	end      close that room for good
//	follow   be sent a room's scenes
//	listen   be in a room while keeping a private copy
//	guess    answer the open question, for a receipt if the request has an id
//	seen     acknowledge an update
//	leave    be on one's own again
func (c *Client) Handle(ctx context.Context, request *wire.Request) error {
	switch kind := request.Type; {
	case kind == "scene" && c.follower != nil:
		return c.follower.goPrivate(c.order(request))
	case (kind == "scene" || kind == "hide") && c.presenter != nil:
		c.session.Offer(c.order(request))
		return nil
	case kind == "present":
		return c.present(ctx, request.Key)
	case kind == "end" && c.presenter != nil:
		c.presenter.End()
		c.Leave()
		return nil
	case kind == "follow", kind == "listen":
		return c.follow(request.Room, kind == "listen")
	case kind == "guess" && c.follower != nil:
		return c.guess(request)
	case kind == "seen":
		if c.follower != nil {
			c.follower.seen(request.ID)
		}
		return nil
	case kind == "leave":
		c.Leave()
		return nil
	}
	return problem.New(problem.Invalid, "type", "error.message")
}

func (c *Client) guess(request *wire.Request) error {
	err := c.follower.member.Guess(request.Voter, request.Question.Round, request.Guess)
	if err == nil && request.ID != "" {
		c.session.Acknowledge(request.ID)
	}
	return err
}

// InRoom reports whether the page is presenting or following.
func (c *Client) InRoom() bool { return c.presenter != nil || c.follower != nil }

// Leave takes the page out of any room.
func (c *Client) Leave() {
	if c.presenter != nil {
		c.presenter.Leave()
	}
	if c.follower != nil {
		c.follower.leave()
	}
	c.presenter, c.follower = nil, nil
}

// order returns the work of showing a page its own scene, which a presenter's room is shown too.
func (c *Client) order(request *wire.Request) session.Order {
	planner, presenter, question := c.relay.planner, c.presenter, request.Question
	hidden := presenter != nil && (request.Type == "hide" || question.Round != "" && !question.Revealed)
	if presenter != nil && request.Page != c.page {
		c.page, c.pageHTML = request.Page, lesson.Excerpt(request.Page)
	}
	page := c.pageHTML
	return func(context.Context) (string, *session.Plan, error) {
		shown, err := planner.Parser.ParseWith(scene.ReadQuery(request.Link), request.Data)
		if err == nil && presenter != nil {
			err = c.relay.publish(presenter, shown, room.Show{Draft: request.Draft, Hidden: hidden, Question: room.Question(question), Page: page})
		}
		switch {
		case err != nil:
			return request.ID, nil, err
		case hidden:
			return request.ID, planner.Hidden(shown, c.language, true), nil
		}
		return request.ID, planner.Plan(shown, plan.Options{Language: c.language, Draft: request.Draft, Coarse: request.Slow}), nil
	}
}

func (r *Relay) publish(presenter *room.Presenter, shown *scene.Scene, show room.Show) error {
	link := shown.Link().Without("lang") // Each follower keeps their own.
	if link.Get("lesson") != "" {
		// Its text stays on the projector, so followers have room for the panels that it hides.
		link = link.Without("lesson", "slide", "controls")
	}
	show.Link = link.String()
	if shown.Table != nil {
		show.DataHash = shown.Table.Hash
		text := r.planner.Parser.TableText(show.DataHash)
		if text == "" {
			return scene.ErrTableMissing
		}
		if err := presenter.PutData(show.DataHash, text); err != nil {
			return err
		}
	}
	return presenter.Publish(show)
}

func (c *Client) present(ctx context.Context, key string) error {
	c.Leave()
	var joined atomic.Pointer[room.Presenter]
	notify := func() {
		if presenter := joined.Load(); presenter != nil {
			c.session.Announce(func() []byte { return noticeOf(presenter.ID(), presenter.State()) })
		}
	}
	presenter, err := c.relay.hub.Present(ctx, key, notify)
	if err == nil {
		c.presenter = presenter
		joined.Store(presenter)
		notify()
	}
	return err
}

func (c *Client) follow(id string, private bool) error {
	if c.follower == nil || c.follower.feed.id != id {
		c.Leave()
		var joined atomic.Pointer[follower]
		member, err := c.relay.hub.Follow(id, func() {
			if f := joined.Load(); f != nil {
				f.wake()
			}
		})
		if err != nil {
			return err
		}
		c.follower = &follower{client: c, member: member, feed: c.relay.enter(id)}
		c.follower.private.Store(private)
		joined.Store(c.follower)
	}
	c.follower.begin(private)
	return nil
}
