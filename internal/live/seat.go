package live

import (
	"context"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"downhill/internal/i18n"
	"downhill/internal/picture"
	"downhill/internal/problem"
	"downhill/internal/room"
	"downhill/internal/scene"
	"downhill/internal/session"
	"downhill/internal/wire"
)

// A follower says when it has seen every ackEvery-th update, and is never sent more than ackWindow
// ahead. So a slow one skips to the newest state, where otherwise the network would queue them all.
const (
	ackEvery  = 4
	ackWindow = 8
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

// Handle acts on one request. The answer, if any, goes through the session.
func (s *Seat) Handle(ctx context.Context, request *wire.Request) error {
	switch {
	case len(request.ID) > wire.MaxID:
	case request.Type == "scene":
		s.show(request)
		return nil
	case request.Type == "present":
		return s.present(ctx, request.Key)
	case request.Type == "follow":
		return s.follow(request.Room)
	case request.Type == "end" && s.presenter != nil:
		s.presenter.End()
		s.Leave()
		return nil
	case request.Type == "guess" && s.follower != nil:
		return s.follower.member.Guess(request.Voter, request.Question.Round, request.Guess)
	case request.Type == "seen":
		if s.follower != nil {
			s.follower.seen(request.ID)
		}
		return nil
	}
	return problem.New(problem.Invalid, "type", "error.message")
}

// Leave takes the page out of any room.
func (s *Seat) Leave() {
	if s.presenter != nil {
		s.presenter.Leave()
	}
	if f := s.follower; f != nil {
		f.lock.Lock()
		f.gone.Store(true)
		f.lock.Unlock()
		f.member.Leave()
		s.hall.leave(f.stage)
	}
	s.presenter, s.follower = nil, nil
}

func (s *Seat) show(request *wire.Request) {
	if s.follower != nil {
		s.Leave() // A scene of one's own is a private copy.
	}
	planner, presenter := s.hall.planner, s.presenter
	s.session.Offer(func(context.Context) (string, *session.Plan, error) {
		shown, err := planner.Parser.ParseWith(scene.ReadQuery(request.Link), request.Data)
		if err == nil && presenter != nil {
			err = s.hall.publish(presenter, shown, request)
		}
		if err != nil {
			return request.ID, nil, err
		}
		return request.ID, planner.Plan(shown, picture.Options{Language: s.language, Draft: request.Draft}), nil
	})
}

func (h *Hall) publish(presenter *room.Presenter, shown *scene.Scene, request *wire.Request) error {
	// Each follower keeps their own language and tab.
	show := room.Show{Link: shown.Link().Without("lang", "tab").String(), Question: room.Question(request.Question)}
	if request.Draft {
		show.Link = draftMark + show.Link
	}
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

func (s *Seat) follow(id string) error {
	s.Leave()
	var joined atomic.Pointer[follower]
	member, err := s.hall.hub.Follow(id, func() {
		if f := joined.Load(); f != nil {
			f.wake()
		}
	})
	if err == nil {
		s.follower = &follower{seat: s, member: member, stage: s.hall.enter(id)}
		joined.Store(s.follower)
		s.follower.wake()
	}
	return err
}

type follower struct {
	seat   *Seat
	member *room.Follower
	stage  *stage

	lock               sync.Mutex
	gone, waiting      atomic.Bool
	sent, acknowledged atomic.Int64
	shown              *session.Plan // used by the session's goroutine alone
}

func (f *follower) wake() {
	// The lock keeps a late call from displacing the private scene that follows it.
	f.lock.Lock()
	defer f.lock.Unlock()
	if !f.gone.Load() {
		f.seat.session.Announce(f.notice)
		f.seat.session.Offer(f.order)
	}
}

func (f *follower) notice() []byte {
	if f.gone.Load() {
		return nil
	}
	f.stage.lock.Lock()
	defer f.stage.lock.Unlock()
	f.seat.hall.catchUp(f.stage, f.member.State())
	return f.stage.notice
}

func (f *follower) order(context.Context) (id string, plan *session.Plan, err error) {
	f.waiting.Store(true)
	if f.gone.Load() || f.sent.Load()-f.acknowledged.Load() >= ackWindow {
		return "", nil, nil
	}
	f.waiting.Store(false)
	if plan, err = f.seat.hall.plan(f.stage, f.member, f.seat.language); plan == nil || plan == f.shown {
		return "", nil, err
	}
	f.shown = plan
	if sent := f.sent.Add(1); sent%ackEvery == 0 {
		id = ackMark + strconv.FormatInt(sent, 10)
	}
	return id, plan, nil
}

// ackMark begins the id of an update that the page should acknowledge.
const ackMark = "#"

func (f *follower) seen(id string) {
	if number, err := strconv.ParseInt(strings.TrimPrefix(id, ackMark), 10, 64); err == nil {
		f.acknowledged.Store(number)
	}
	if f.waiting.Load() {
		f.wake()
	}
}
