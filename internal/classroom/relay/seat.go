package relay

import (
	"context"
	"sync/atomic"

	"downhill/internal/base/i18n"
	"downhill/internal/base/problem"
	"downhill/internal/classroom/room"
	"downhill/internal/scene"
	"downhill/internal/session"
	"downhill/internal/stream/plan"
	"downhill/internal/stream/wire"
)

// Seat is one page's place in the hall: on its own, presenting or following.
// One goroutine, that which reads the page's requests, calls its methods.
type Seat struct {
	hall      *Hall
	session   *session.Session
	language  *i18n.Language
	presenter *room.Presenter
	follower  *follower
}

// Seat returns a place for a page that is on its own.
func (h *Hall) Seat(page *session.Session, language *i18n.Language) *Seat {
	return &Seat{hall: h, session: page, language: language}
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
//	ping     ask for a receipt, to learn that the server is still there
//	seen     acknowledge an update
//	leave    be on one's own again
func (s *Seat) Handle(ctx context.Context, request *wire.Request) error {
	switch kind := request.Type; {
	case len(request.ID) > wire.MaxID:
	case kind == "scene" && s.follower != nil:
		return s.follower.goPrivate(s.order(request))
	case kind == "scene", kind == "hide" && s.presenter != nil:
		s.session.Offer(s.order(request))
		return nil
	case kind == "present":
		return s.present(ctx, request.Key)
	case kind == "end" && s.presenter != nil:
		s.presenter.End()
		s.Leave()
		return nil
	case kind == "follow", kind == "listen":
		return s.follow(request.Room, kind == "listen")
	case kind == "guess" && s.follower != nil:
		return s.guess(request)
	case kind == "ping":
		s.session.Acknowledge("")
		return nil
	case kind == "seen":
		if s.follower != nil {
			s.follower.seen(request.ID)
		}
		return nil
	case kind == "leave":
		s.Leave()
		return nil
	}
	return problem.New(problem.Invalid, "type", "error.message")
}

func (s *Seat) guess(request *wire.Request) error {
	err := s.follower.member.Guess(request.Voter, request.Question.Round, request.Guess)
	if err == nil && request.ID != "" {
		s.session.Acknowledge(request.ID)
	}
	return err
}

// Leave takes the page out of any room.
func (s *Seat) Leave() {
	if s.presenter != nil {
		s.presenter.Leave()
	}
	if s.follower != nil {
		s.follower.leave()
	}
	s.presenter, s.follower = nil, nil
}

// order returns the work of showing a page its own scene, which a presenter's room is shown too.
func (s *Seat) order(request *wire.Request) session.Order {
	planner, presenter, question := s.hall.planner, s.presenter, request.Question
	hidden := presenter != nil && (request.Type == "hide" || question.Round != "" && !question.Revealed)
	return func(context.Context) (string, *session.Plan, error) {
		shown, err := planner.Parser.ParseWith(scene.ReadQuery(request.Link), request.Data)
		if err == nil && presenter != nil {
			err = s.hall.publish(presenter, shown, room.Show{Draft: request.Draft, Hidden: hidden, Question: room.Question(question)})
		}
		switch {
		case err != nil:
			return request.ID, nil, err
		case hidden:
			return request.ID, planner.Hidden(shown, s.language, true), nil
		}
		return request.ID, planner.Plan(shown, plan.Options{Language: s.language, Draft: request.Draft}), nil
	}
}

func (h *Hall) publish(presenter *room.Presenter, shown *scene.Scene, show room.Show) error {
	link := shown.Link().Without("lang") // Each follower keeps their own.
	if link.Get("lesson") != "" {
		// Its text stays on the projector, so followers have room for the panels that it hides.
		link = link.Without("lesson", "slide", "controls")
	}
	show.Link = link.String()
	if shown.Table != nil {
		show.DataHash = shown.Table.Hash
		text := h.planner.Parser.TableText(show.DataHash)
		if text == "" {
			return scene.ErrTableMissing
		}
		if err := presenter.PutData(show.DataHash, text); err != nil {
			return err
		}
	}
	return presenter.Publish(show)
}

func (s *Seat) present(ctx context.Context, key string) error {
	s.Leave()
	var joined atomic.Pointer[room.Presenter]
	notify := func() {
		if presenter := joined.Load(); presenter != nil {
			s.session.Announce(func() []byte { return noticeOf(presenter.ID(), presenter.State()) })
		}
	}
	presenter, err := s.hall.hub.Present(ctx, key, notify)
	if err == nil {
		s.presenter = presenter
		joined.Store(presenter)
		notify()
	}
	return err
}

func (s *Seat) follow(id string, private bool) error {
	if s.follower == nil || s.follower.stage.id != id {
		s.Leave()
		var joined atomic.Pointer[follower]
		member, err := s.hall.hub.Follow(id, func() {
			if f := joined.Load(); f != nil {
				f.wake()
			}
		})
		if err != nil {
			return err
		}
		s.follower = &follower{seat: s, member: member, stage: s.hall.enter(id)}
		s.follower.private.Store(private)
		joined.Store(s.follower)
	}
	s.follower.begin(private)
	return nil
}
