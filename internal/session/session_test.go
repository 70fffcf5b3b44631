package session

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"downhill/internal/base/i18n"
	"downhill/internal/base/pool"
	"downhill/internal/base/problem"
	"downhill/internal/server/limit"
	"downhill/internal/stream/wire"
)

// rig is a session whose page takes a message only when the test reads one.
type rig struct {
	*Session
	t       *testing.T
	limiter *limit.Limiter
	sent    chan string
}

func inRig(t *testing.T, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t, limiter: limit.NewLimiter(1, time.Second, func() bool { return false }), sent: make(chan string)}
		r.Session = New(pool.New(), r, i18n.English, r)
		go func() { _ = r.Run(t.Context()) }()
		test(r)
	})
}

func (*rig) Updated(time.Duration)  {}
func (*rig) Refused(*problem.Error) {}

func (r *rig) Acquire(ctx context.Context, _ bool) (Slot, error) {
	return r.limiter.Acquire(ctx, "", nil)
}

func (*rig) Reserve(int) bool { return true }

func (r *rig) Send(message []byte) error {
	frames, err := wire.Split(message)
	var names []string
	for _, frame := range frames {
		names = append(names, string(frame.Kind)+frame.Key)
	}
	select {
	case r.sent <- strings.Join(names, " "):
	case <-r.t.Context().Done():
	}
	return err
}

func (r *rig) offer(id string, parts ...Part) {
	r.Offer(func(context.Context) (string, *Plan, error) { return id, &Plan{Parts: parts}, nil })
	synctest.Wait()
}

// expect reads until the session falls silent. Messages are separated by commas.
func (r *rig) expect(want string) {
	r.t.Helper()
	var got []string
	for {
		select {
		case message := <-r.sent:
			got = append(got, message)
		case <-time.After(time.Minute):
			if got := strings.Join(got, ", "); got != want {
				r.t.Errorf("sent %q, want %q", got, want)
			}
			return
		}
	}
}

func part(key, draft string, chunks int) Part {
	return Part{Key: key, Draft: draft, Long: chunks > 1, Open: func() Stream {
		left := chunks
		return func(_ context.Context, message []byte) ([]byte, bool, error) {
			left--
			return wire.Append(message, wire.Path, key, nil), left > 0, nil
		}
	}}
}

func TestAPageThatFallsBehindSkipsToTheNewest(t *testing.T) {
	inRig(t, func(r *rig) {
		for _, id := range []string{"1", "2", "3"} {
			r.offer(id, part(id, "", 1))
		}
		r.expect("P1 H1, P3 H3")
	})
}

func TestAPartIsResentOnlyForMorePrecisionOrOnceDropped(t *testing.T) {
	inRig(t, func(r *rig) {
		for _, step := range []struct{ key, draft, want string }{
			{"a", "coarse", "Pa H"}, {"a", "coarse", "H"}, {"a", "fine", "Pa H"}, {"a", "", "Pa H"}, {"a", "coarse", "H"},
			{"b", "", "Pb H"}, {"a", "", "Pa H"},
		} {
			r.offer("", part(step.key, step.draft, 1))
			r.expect(step.want)
		}
	})
}

func TestANewSceneCancelsOnlyTheFlowsThatItLacks(t *testing.T) {
	inRig(t, func(r *rig) {
		r.offer("1", part("a", "", 9), part("b", "", 3))
		r.offer("2", part("b", "", 3), part("c", "", 2))
		r.expect("Pa Pb H1, Pc H2, Pb, Pb, Pc")
		if _, err := r.Acquire(t.Context(), true); err != nil {
			t.Error("the session kept its slot after the last chunk")
		}
	})
}

func TestAFullLimiterRefusesHeavyScenesAndKeepsThePicture(t *testing.T) {
	inRig(t, func(r *rig) {
		_, _ = r.Acquire(t.Context(), true)
		costly := part("c", "", 1)
		costly.Cost = 2 * pool.SliceCost
		r.offer("1", part("a", "", 1))
		r.expect("Pa H1")
		for _, heavy := range []Part{part("b", "", 2), costly} {
			r.offer("2", heavy)
			r.expect("E2")
		}
		r.offer("3", part("a", "", 1))
		r.expect("H3")
	})
}

func TestCaughtUpWaitsForThePageToRead(t *testing.T) {
	inRig(t, func(r *rig) {
		r.offer("1")
		r.offer("2")
		caughtUp := r.CaughtUp()
		select {
		case <-caughtUp:
			t.Error("caught up with an order still in the mailbox")
		case <-time.After(time.Minute):
		}
		r.expect("H1, H2")
		<-caughtUp
	})
}

func TestANoticeIsNotRepeated(t *testing.T) {
	inRig(t, func(r *rig) {
		for _, step := range [][2]string{{"a", "N"}, {"a", ""}, {"b", "N"}} {
			r.Announce(func() []byte { return []byte(step[0]) })
			r.expect(step[1])
		}
	})
}

func TestASharedPartIsComputedOnce(t *testing.T) {
	opened, source := 0, part("a", "", 3)
	shared := Shared(t.Context(), Part{Key: "a", Open: func() Stream { opened++; return source.Open() }})
	for range 2 {
		inRig(t, func(r *rig) {
			r.offer("", shared)
			r.expect("Pa H, Pa, Pa")
		})
	}
	if opened != 1 {
		t.Errorf("opened %d times", opened)
	}
}
