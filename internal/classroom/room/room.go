package room

import (
	"context"
	"crypto/rand"
	"sync"
	"time"
)

// Show is what a presenter publishes.
type Show struct {
	Link     string // the scene, which rooms do not read
	DataHash string // names a table given to PutData, if the scene has one
	Draft    bool   // the presenter is in mid-drag
	Hidden   bool   // the runs are hidden from the class
	Question Question
	Page     string // the HTML of a lesson's page, if the class is shown one
}

// Question asks the class where a run will be.
type Question struct {
	Round    string // "" when nothing is asked; a new value starts afresh
	Run      int
	Revealed bool
	Step     int     // 0 asks where the run ends
	Near     float64 // a guess this close to the answer counts as near
}

// State is a room as one member sees it. Its Link is empty until a show has reached this server.
type State struct {
	Show
	Version uint64 // grows with each change that this member can see; no two rooms of a hub share one
	Code    string
	Live    bool // a presenter is connected
	Ended   bool
	// Guesses is empty until the reveal, and sorted, so that its order tells nothing of who guessed.
	// It is shared: do not change it.
	Guesses [][2]float64

	Followers, Guessed int // on all servers; given to presenters only
}

// stamp orders the versions of a value. It is the time, but always later than the version it replaces,
// so that a server whose clock is slow can still replace a value.
type stamp int64

func (s stamp) next() stamp { return max(s+1, stamp(time.Now().UnixNano())) }

// revision is one version of the show.
type revision struct {
	Show
	Ended  bool
	Stamp  stamp
	Author string // breaks ties
}

func (e revision) supersedes(old revision) bool {
	if e.Ended != old.Ended {
		return e.Ended
	}
	return e.Stamp > old.Stamp || e.Stamp == old.Stamp && e.Author > old.Author
}

// headcount is who is in a room, on one server or on all.
type headcount struct{ Presenters, Followers int }

// peer is another server's copy of the room.
type peer struct {
	headcount
	heard time.Time
}

// followerView is what followers see. They are woken when it changes.
type followerView struct {
	show        Show
	code        string
	live, ended bool
	lateGuesses int // changes to the guesses since the reveal
	hasTable    bool
}

// presenterView is what only presenters see.
type presenterView struct{ followers, guessed int }

// room is this server's copy of a room.
type room struct {
	hub          *Hub
	id           string
	name         string // tells this copy from the others
	changed, due signal // for the goroutines that wake members and that do tasks

	mu         sync.Mutex
	presenters map[*Presenter]func()
	followers  map[*Follower]func()
	private    map[*Follower]bool // the followers who are on a private copy
	lastLeft   time.Time
	peers      map[string]peer
	revision   revision
	code       string
	poll       poll
	tables     map[string]table
	pending    tasks
	synced     chan struct{} // closed when the next sync with the store is over

	followerView                      followerView
	presenterView                     presenterView
	followerVersion, presenterVersion uint64
}

func newRoom(h *Hub, id string) *room {
	version := h.versions.Add(1)
	return &room{
		hub: h, id: id, name: rand.Text(), changed: newSignal(), due: newSignal(),
		presenters: map[*Presenter]func(){}, followers: map[*Follower]func(){}, private: map[*Follower]bool{},
		peers: map[string]peer{}, poll: newPoll(), tables: map[string]table{}, pending: resync, synced: make(chan struct{}),
		followerVersion: version, presenterVersion: version,
	}
}

// run serves the room until it is retired or the hub closes.
func (r *room) run() {
	ctx, stop := context.WithCancel(r.hub.ctx)
	defer stop()
	r.hub.workers.Go(func() { r.wakeMembers(ctx) })
	unsubscribe := r.hub.store.Subscribe(r.id, func() { r.schedule(resync) }, r.receive)
	r.syncLoop(ctx)
	unsubscribe()
	r.change(func() {
		r.trimTables(0)
		r.clearPoll()
	})
}

// change runs edit with the room locked, then wakes whoever the result concerns.
func (r *room) change(edit func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	edit()
	if r.pending != 0 {
		r.due.raise()
	}

	all := r.here()
	for _, other := range r.peers {
		all.Presenters += other.Presenters
		all.Followers += other.Followers
	}
	_, hasTable := r.tables[r.revision.DataHash]
	seen := followerView{r.revision.Show, r.code, all.Presenters > 0 && !r.revision.Ended, r.revision.Ended, r.poll.late, hasTable}
	counted := presenterView{all.Followers, len(r.poll.guesses)}
	if seen == r.followerView && counted == r.presenterView {
		return
	}
	r.presenterVersion = r.hub.versions.Add(1)
	if seen != r.followerView {
		r.followerVersion = r.presenterVersion
	}
	r.followerView, r.presenterView = seen, counted
	r.changed.raise()
}

// wakeMembers never touches the store, so a store that hangs cannot hold up this server's followers.
func (r *room) wakeMembers(ctx context.Context) {
	var announced uint64
	for {
		select {
		case <-ctx.Done():
			return
		case <-r.changed:
		}
		var calls []func()
		r.mu.Lock()
		for _, notify := range r.presenters {
			calls = append(calls, notify)
		}
		if announced != r.followerVersion {
			announced = r.followerVersion
			for _, notify := range r.followers {
				calls = append(calls, notify)
			}
		}
		r.mu.Unlock()
		next := time.Now().Add(r.hub.timing.pace)
		for _, notify := range calls {
			notify()
		}
		pause(ctx, time.Until(next))
	}
}

// The methods below need the room locked.

func (r *room) here() headcount {
	return headcount{len(r.presenters), len(r.followers) - len(r.private)}
}

func (r *room) empty() bool { return len(r.presenters)+len(r.followers) == 0 }

func (r *room) presenting() bool { return len(r.presenters) > 0 }

// state returns the room as followers see it.
func (r *room) state() State {
	state := State{Show: r.revision.Show, Version: r.followerVersion, Code: r.code, Live: r.followerView.live, Ended: r.revision.Ended}
	if state.Question.Revealed {
		state.Guesses = r.poll.points()
	}
	return state
}

// adopt makes a revision the current one, unless it is out of date.
func (r *room) adopt(e revision) {
	if !e.supersedes(r.revision) {
		return
	}
	if e.Question.Round != r.revision.Question.Round {
		r.clearPoll()
		r.pending |= recallGuesses
	}
	r.revision = e
}

// issue makes a new revision on this server.
func (r *room) issue(show Show, ended bool) {
	r.adopt(revision{show, ended, r.revision.Stamp.next(), r.name})
	r.pending |= saveShow
}

func (r *room) noteLeaving() {
	r.lastLeft = time.Now()
	r.pending |= sendHeadcount
}
