package room

import (
	"cmp"
	"context"
	"math"

	"downhill/internal/base/problem"
)

// Follower is one student's connection to a room.
type Follower struct {
	room  *room
	voter string // guarded by the room's lock
}

// CheckID refuses a text that cannot be the id of any room.
func CheckID(id string) error {
	if !idForm.MatchString(id) {
		return problem.New(problem.Invalid, "room", "room.bad_id")
	}
	return nil
}

// Follow joins a room without waiting for the store. A room that nobody has opened is no error, since
// after a restart followers may be back before their presenter. notify is as for Present, but is not
// called for changes of the counts.
func (h *Hub) Follow(id string, notify func()) (*Follower, error) {
	if err := CheckID(id); err != nil {
		return nil, err
	}
	f := &Follower{}
	err := h.enter(id, func(r *room) {
		f.room = r
		r.followers[f] = notify
		r.pending |= sendHeadcount
	})
	if err != nil {
		return nil, err
	}
	return f, nil
}

// State returns the room as it is now.
func (f *Follower) State() State {
	f.room.mu.Lock()
	defer f.room.mu.Unlock()
	return f.room.state()
}

// SetPrivate takes the follower out of the presenter's count, or puts it back. It is notified of changes either way.
func (f *Follower) SetPrivate(private bool) {
	r := f.room
	r.change(func() {
		delete(r.private, f)
		if _, joined := r.followers[f]; joined && private {
			r.private[f] = true
		}
		r.pending |= sendHeadcount
	})
}

// Data returns the table that the show names, waiting briefly if it has not reached this server.
// If that is not enough the refusal is Busy, and the follower is notified when the table arrives.
func (f *Follower) Data(ctx context.Context, hash string) (string, error) {
	if text, ok := f.room.table(hash); ok {
		return text, nil
	}
	if err := f.room.awaitSync(ctx); err != nil {
		return "", err
	}
	if text, ok := f.room.table(hash); ok {
		return text, nil
	}
	return "", problem.New(problem.Busy, "data", "room.table_pending")
}

// Guess answers the open question, replacing the voter's earlier answer. A voter is any text that the
// browser keeps across reconnections. A Follower stays the first voter it names: it has one guess a round.
func (f *Follower) Guess(voter, round string, point [2]float64) (err error) {
	for _, coordinate := range point {
		if math.IsNaN(coordinate) || math.IsInf(coordinate, 0) {
			return problem.New(problem.Invalid, "guess", "room.bad_guess")
		}
	}
	if voter == "" {
		return problem.New(problem.Invalid, "guess", "room.no_voter")
	}
	voter = digest(voter)
	r := f.room
	r.change(func() {
		_, joined := r.followers[f]
		if question := r.revision.Question; !joined || r.revision.Ended || round == "" || round != question.Round || question.Revealed {
			err = problem.New(problem.Invalid, "guess", "room.question_closed")
			return
		}
		f.voter = cmp.Or(f.voter, voter)
		err = r.cast(digest(f.voter+round), point)
	})
	return err
}

// Leave disconnects the follower. Its guess stays.
func (f *Follower) Leave() {
	f.room.change(func() {
		delete(f.room.followers, f)
		delete(f.room.private, f)
		f.room.noteLeaving()
	})
}
