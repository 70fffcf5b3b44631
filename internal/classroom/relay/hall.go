// Package relay joins rooms to sessions: a presenter's scenes go out to the room, and the room's come
// in to each follower, computed and encoded once per server.
package relay

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"

	"downhill/internal/base/i18n"
	"downhill/internal/classroom/room"
	"downhill/internal/scene"
	"downhill/internal/session"
	"downhill/internal/stream/plan"
)

// sharedBytes limits the encoded parts that all rooms together keep. Past it, followers compute their own.
const sharedBytes = 48 << 20

// Hall holds a stage for each room that has followers on this server.
type Hall struct {
	ctx     context.Context // ends the shared work when the server stops
	hub     *room.Hub
	planner *plan.Planner
	memory  *semaphore.Weighted

	lock   sync.Mutex
	stages map[string]*stage
}

// NewHall returns a hall over a hub's rooms.
func NewHall(ctx context.Context, hub *room.Hub, planner *plan.Planner) *Hall {
	return &Hall{ctx: ctx, hub: hub, planner: planner, memory: semaphore.NewWeighted(sharedBytes), stages: map[string]*stage{}}
}

// stage is what the followers of one room share.
type stage struct {
	id        string
	followers int // guarded by the hall's lock

	lock    sync.Mutex
	closed  bool
	version uint64
	show    room.Show
	notice  []byte
	plans   map[*i18n.Language]*session.Plan
	// parts holds this show's shared parts, and earlier the last show's, which the next plan may reuse.
	parts, earlier map[string]session.Part
}

func (h *Hall) enter(id string) *stage {
	h.lock.Lock()
	defer h.lock.Unlock()
	if h.stages[id] == nil {
		h.stages[id] = &stage{id: id, plans: map[*i18n.Language]*session.Plan{}, parts: map[string]session.Part{}}
	}
	h.stages[id].followers++
	return h.stages[id]
}

func (h *Hall) leave(s *stage) {
	h.lock.Lock()
	s.followers--
	empty := s.followers == 0
	if empty {
		delete(h.stages, s.id)
	}
	h.lock.Unlock()
	if empty {
		s.lock.Lock()
		defer s.lock.Unlock()
		h.release(s.parts)
		h.release(s.earlier)
		s.parts, s.earlier, s.closed = nil, nil, true
	}
}

func (h *Hall) release(parts map[string]session.Part) {
	for _, part := range parts {
		h.memory.Release(int64(part.Bytes))
	}
}

// catchUp brings the stage to a state of its room, unless it has seen a later one. The caller holds its lock.
func (h *Hall) catchUp(s *stage, state room.State) {
	if s.closed || s.notice != nil && state.Version <= s.version {
		return
	}
	state.Hidden = hidesRuns(state)
	if state.Show != s.show {
		clear(s.plans)
		if len(s.parts) > 0 { // Otherwise the last show was skipped, and the one before it is still on screen.
			h.release(s.earlier)
			s.parts, s.earlier = map[string]session.Part{}, s.parts
		}
	}
	s.version, s.show, s.notice = state.Version, state.Show, noticeOf(s.id, state)
}

// hidesRuns reports whether a room hides its runs. One that ends in mid-question leaves nobody waiting.
func hidesRuns(state room.State) bool { return state.Hidden && !state.Ended }

// plan returns the room's scene in a language, or nil if it has none yet, and whether its runs are hidden.
func (h *Hall) plan(s *stage, member *room.Follower, language *i18n.Language) (plan *session.Plan, hidden bool, err error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	h.catchUp(s, member.State())
	if s.plans[language] == nil && s.show.Link != "" && !s.closed {
		s.plans[language], err = h.draw(s, member, language)
	}
	return s.plans[language], s.show.Hidden, err
}

func (h *Hall) draw(s *stage, member *room.Follower, language *i18n.Language) (made *session.Plan, err error) {
	options := plan.Options{Language: language, Draft: s.show.Draft}
	if s.show.DataHash != "" {
		if options.Table, err = member.Data(h.ctx, s.show.DataHash); err != nil {
			return nil, err
		}
	}
	shown, err := h.planner.Parser.ParseWith(scene.ReadQuery(s.show.Link), options.Table)
	if err != nil {
		return nil, err
	}
	if s.show.Hidden {
		made = h.planner.Hidden(shown, language, false)
	} else {
		made = h.planner.Plan(shown, options)
	}
	for i, part := range made.Parts {
		made.Parts[i] = h.share(s, part)
	}
	return made, nil
}

func (h *Hall) share(s *stage, part session.Part) session.Part {
	// An exact part serves as a draft too.
	for _, key := range []string{part.Key, part.Key + part.Draft} {
		if shared, ok := s.earlier[key]; ok {
			delete(s.earlier, key)
			s.parts[key] = shared
		}
		if shared, ok := s.parts[key]; ok {
			return shared
		}
	}
	if !h.memory.TryAcquire(int64(part.Bytes)) {
		return part
	}
	s.parts[part.Key+part.Draft] = session.Shared(h.ctx, part)
	return s.parts[part.Key+part.Draft]
}
