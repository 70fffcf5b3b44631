package room

import (
	"context"
	"slices"

	"downhill/internal/base/problem"
)

type guess struct {
	Round string
	Point [2]float64
	Stamp stamp
}

// poll holds the guesses of one round by ballot, which is a hash of the voter and the round.
type poll struct {
	guesses map[string]guess
	unsent  map[string]bool
	sorted  [][2]float64 // nil when out of date
	late    int          // guesses that were still on their way from other servers at the reveal
}

func newPoll() poll { return poll{guesses: map[string]guess{}, unsent: map[string]bool{}} }

// clearPoll forgets the guesses. The room must be locked.
func (r *room) clearPoll() {
	r.hub.guesses.Add(-int64(len(r.poll.guesses)))
	r.poll = newPoll()
}

func (p *poll) points() [][2]float64 {
	if p.sorted == nil {
		for _, g := range p.guesses {
			p.sorted = append(p.sorted, g.Point)
		}
		slices.SortFunc(p.sorted, func(a, b [2]float64) int { return slices.Compare(a[:], b[:]) })
	}
	return p.sorted
}

func (p *poll) resend() {
	for ballot := range p.guesses {
		p.unsent[ballot] = true
	}
}

// cast takes a guess made on this server. The room must be locked.
func (r *room) cast(ballot string, point [2]float64) error {
	if !r.count(ballot, guess{r.revision.Question.Round, point, r.poll.guesses[ballot].Stamp.next()}) {
		if len(r.poll.guesses) < MaxGuesses {
			return problem.New(problem.Busy, "guess", "error.busy")
		}
		return problem.New(problem.TooBig, "guess", "room.too_many_guesses", "max", MaxGuesses)
	}
	r.poll.unsent[ballot] = true
	r.pending |= saveGuesses
	return nil
}

// receiveGuess takes a guess that another server has just saved. The store keeps the last write, not the
// newest, so one that is out of date has to be put right there. The room must be locked.
func (r *room) receiveGuess(ballot string, g guess) {
	r.count(ballot, g)
	if g.Stamp < r.poll.guesses[ballot].Stamp {
		r.poll.unsent[ballot] = true
		r.pending |= saveGuesses
	}
	if g.Round != r.revision.Question.Round && r.presenting() {
		r.pending |= recallGuesses
	}
}

// count keeps a guess if it is of this round, is its voter's newest, and fits. The room must be locked.
func (r *room) count(ballot string, g guess) bool {
	old, replaces := r.poll.guesses[ballot]
	if g.Round != r.revision.Question.Round || g.Stamp <= old.Stamp || !replaces && len(r.poll.guesses) >= MaxGuesses {
		return false
	}
	if !replaces && r.hub.guesses.Add(1) > guessBudget {
		r.hub.guesses.Add(-1)
		return false
	}
	r.poll.guesses[ballot] = g
	r.poll.sorted = nil
	if r.revision.Question.Revealed {
		r.poll.late++
	}
	return true
}

// recallGuesses reads this round's guesses from the store. A presenter's server clears out the rest.
func (r *room) recallGuesses(ctx context.Context) error {
	stored, err := r.hub.store.Recall(ctx, r.key("guesses"))
	if err != nil {
		return err
	}
	guesses := make(map[string]guess, len(stored))
	for ballot, text := range stored {
		if g, ok := decode[guess](text); ok {
			guesses[ballot] = g
		}
	}
	var past []string
	r.change(func() {
		for ballot, g := range guesses {
			r.count(ballot, g)
			if g.Round != r.revision.Question.Round && r.presenting() {
				past = append(past, ballot)
			}
		}
	})
	if len(past) == 0 {
		return nil
	}
	return r.hub.store.Forget(ctx, r.key("guesses"), past)
}

// saveGuesses sends on the new guesses together. If it fails, catching up sends them all again.
func (r *room) saveGuesses(ctx context.Context) error {
	batch := map[string]guess{}
	r.mu.Lock()
	for ballot := range r.poll.unsent {
		batch[ballot] = r.poll.guesses[ballot]
	}
	clear(r.poll.unsent)
	r.mu.Unlock()
	if len(batch) == 0 {
		return nil
	}
	fields := make(map[string]string, len(batch))
	for ballot, g := range batch {
		fields[ballot] = encode(g)
	}
	if err := r.hub.store.Remember(ctx, r.key("guesses"), fields, r.hub.timing.idle); err != nil {
		return err
	}
	return r.broadcast(ctx, update{Guesses: batch})
}
