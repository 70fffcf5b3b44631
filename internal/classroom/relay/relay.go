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

// Relay holds a feed for each room that has followers on this server.
type Relay struct {
	ctx     context.Context // ends the shared work when the server stops
	hub     *room.Hub
	planner *plan.Planner
	memory  *semaphore.Weighted

	lock  sync.Mutex
	feeds map[string]*feed
}

// New returns a relay over a hub's rooms. memory limits the bytes of the parts
// that they keep; past it, followers compute their own.
func New(ctx context.Context, hub *room.Hub, planner *plan.Planner, memory *semaphore.Weighted) *Relay {
	return &Relay{ctx: ctx, hub: hub, planner: planner, memory: memory, feeds: map[string]*feed{}}
}

// feed is what the followers of one room share.
type feed struct {
	id        string
	followers int // guarded by the relay's lock

	lock    sync.Mutex
	closed  bool
	version uint64
	show    room.Show
	notice  []byte
	plans   map[*i18n.Language]*session.Plan
	// parts holds this show's shared parts, and earlier the last show's, which the next plan may reuse.
	parts, earlier map[string]session.Part
}

func (r *Relay) enter(id string) *feed {
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.feeds[id] == nil {
		r.feeds[id] = &feed{id: id, plans: map[*i18n.Language]*session.Plan{}, parts: map[string]session.Part{}}
	}
	r.feeds[id].followers++
	return r.feeds[id]
}

func (r *Relay) leave(f *feed) {
	r.lock.Lock()
	f.followers--
	empty := f.followers == 0
	if empty {
		delete(r.feeds, f.id)
	}
	r.lock.Unlock()
	if empty {
		f.lock.Lock()
		defer f.lock.Unlock()
		r.release(f.parts)
		r.release(f.earlier)
		f.parts, f.earlier, f.closed = nil, nil, true
	}
}

func (r *Relay) release(parts map[string]session.Part) {
	for _, part := range parts {
		r.memory.Release(int64(part.Bytes))
	}
}

// catchUp brings the feed to a state of its room, unless it has seen a later one. The caller holds its lock.
func (r *Relay) catchUp(f *feed, state room.State) {
	if f.closed || f.notice != nil && state.Version <= f.version {
		return
	}
	state.Hidden = hidesRuns(state)
	if state.Show != f.show {
		clear(f.plans)
		if len(f.parts) > 0 { // Otherwise the last show was skipped, and the one before it is still on screen.
			r.release(f.earlier)
			f.parts, f.earlier = map[string]session.Part{}, f.parts
		}
	}
	f.version, f.show, f.notice = state.Version, state.Show, noticeOf(f.id, state)
}

// hidesRuns reports whether a room hides its runs. One that ends in mid-question leaves nobody waiting.
func hidesRuns(state room.State) bool { return state.Hidden && !state.Ended }

// plan returns the room's scene in a language, or nil if it has none yet, and whether its runs are hidden.
func (r *Relay) plan(f *feed, member *room.Follower, language *i18n.Language) (plan *session.Plan, hidden bool, err error) {
	f.lock.Lock()
	defer f.lock.Unlock()
	r.catchUp(f, member.State())
	if f.plans[language] == nil && f.show.Link != "" && !f.closed {
		f.plans[language], err = r.draw(f, member, language)
	}
	return f.plans[language], f.show.Hidden, err
}

func (r *Relay) draw(f *feed, member *room.Follower, language *i18n.Language) (made *session.Plan, err error) {
	options := plan.Options{Language: language, Draft: f.show.Draft}
	if f.show.DataHash != "" {
		if options.Table, err = member.Data(r.ctx, f.show.DataHash); err != nil {
			return nil, err
		}
	}
	shown, err := r.planner.Parser.ParseWith(scene.ReadQuery(f.show.Link), options.Table)
	if err != nil {
		return nil, err
	}
	if f.show.Hidden {
		made = r.planner.Hidden(shown, language, false)
	} else {
		made = r.planner.Plan(shown, options)
	}
	for i, part := range made.Parts {
		made.Parts[i] = r.share(f, part)
	}
	return made, nil
}

func (r *Relay) share(f *feed, part session.Part) session.Part {
	// An exact part serves as a draft too.
	for _, key := range []string{part.Key, part.Key + part.Draft} {
		if shared, ok := f.earlier[key]; ok {
			delete(f.earlier, key)
			f.parts[key] = shared
		}
		if shared, ok := f.parts[key]; ok {
			return shared
		}
	}
	if !r.memory.TryAcquire(int64(part.Bytes)) {
		return part
	}
	f.parts[part.Key+part.Draft] = session.Shared(r.ctx, part)
	return f.parts[part.Key+part.Draft]
}
