package room

import (
	"context"

	"downhill/internal/base/problem"
)

// Presenter is one connection of the holder of a room's key.
type Presenter struct{ room *room }

// Present opens or resumes the room whose id is the hash of key, and keeps nothing else of the key.
// It waits briefly for what the store remembers of the room, and goes on without if the store is down.
//
// notify is called, with no lock held, after the State has changed. It must not block, and a call
// may still arrive just after Leave.
func (h *Hub) Present(ctx context.Context, key string, notify func()) (*Presenter, error) {
	if !keyForm.MatchString(key) {
		return nil, problem.New(problem.Invalid, "key", "room.bad_key")
	}
	p := &Presenter{}
	err := h.enter(digest(key), func(r *room) {
		p.room = r
		r.presenters[p] = notify
		r.pending |= resync
	})
	if err != nil {
		return nil, err
	}
	err = p.room.awaitSync(ctx)
	if err == nil {
		err = p.edit(func(r *room) error {
			if r.code == "" {
				r.code = codeFor(r.id, 0) // Claimed once the store is back.
			}
			return nil
		})
	}
	if err != nil {
		p.Leave()
		return nil, err
	}
	return p, nil
}

// ID returns the room's id, which lets anyone follow and nobody present.
func (p *Presenter) ID() string { return p.room.id }

// State returns the room as it is now.
func (p *Presenter) State() State {
	r := p.room
	r.mu.Lock()
	defer r.mu.Unlock()
	state := r.state()
	state.Version, state.Followers, state.Guessed = r.presenterVersion, r.presenterView.followers, r.presenterView.guessed
	return state
}

// Publish replaces the show without waiting. Followers skip those replaced faster than they are woken.
func (p *Presenter) Publish(show Show) error {
	if len(show.Link) > MaxLink {
		return problem.New(problem.TooBig, "room", "room.link_too_big", "max", MaxLink>>10)
	}
	if err := checkLabels(show.DataHash, show.Question.Round); err != nil {
		return err
	}
	return p.edit(func(r *room) error {
		r.issue(show, false)
		return nil
	})
}

// PutData gives the room a table for shows to name, without waiting. Only the latest few are kept, so
// put a table again when going back to it; that costs little if it is still there.
func (p *Presenter) PutData(hash, text string) error {
	if len(text) > MaxTable {
		return problem.New(problem.TooBig, "data", "room.table_too_big", "max", MaxTable>>20)
	}
	if err := checkLabels(hash); err != nil {
		return err
	}
	return p.edit(func(r *room) error { return r.putTable(hash, text) })
}

// End closes the room for good.
func (p *Presenter) End() {
	_ = p.edit(func(r *room) error { // It fails only if there is nothing left to end.
		r.issue(r.revision.Show, true)
		return nil
	})
}

// Leave disconnects the presenter. The room stays, for the same key to resume.
func (p *Presenter) Leave() {
	p.room.change(func() {
		delete(p.room.presenters, p)
		p.room.noteLeaving()
	})
}

// edit changes the room, unless it has ended or the presenter has left.
func (p *Presenter) edit(change func(*room) error) (err error) {
	r := p.room
	r.change(func() {
		if _, joined := r.presenters[p]; !joined || r.revision.Ended {
			err = problem.New(problem.Missing, "key", "room.ended")
			return
		}
		err = change(r)
	})
	return err
}

func checkLabels(labels ...string) error {
	for _, label := range labels {
		if len(label) > maxLabel {
			return problem.New(problem.TooBig, "room", "room.label_too_long", "max", maxLabel)
		}
	}
	return nil
}
