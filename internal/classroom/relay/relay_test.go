package relay

import (
	"context"
	"log/slog"
	"slices"
	"testing"

	"golang.org/x/sync/semaphore"

	"downhill/internal/base/i18n"
	"downhill/internal/base/pool"
	"downhill/internal/classroom/room"
	"downhill/internal/session"
	"downhill/internal/stream/plan"
	"downhill/internal/stream/wire"
	"downhill/web/templates"
)

func TestPathsAreComputedOncePerServer(t *testing.T) {
	store := room.Memory()
	defer store.Close()
	hub := room.NewHub(store, slog.New(slog.DiscardHandler))
	defer hub.Close()
	presenter, err := hub.Present(t.Context(), "0123456789abcdef0123456789abcdef", func() {})
	if err != nil {
		t.Fatal(err)
	}
	member, err := hub.Follow(presenter.ID(), func() {})
	if err != nil {
		t.Fatal(err)
	}
	// Paths are computed under this context, so once it has ended only what was shared can be read.
	ctx, forbidWork := context.WithCancel(t.Context())
	const budget = 48 << 20
	memory := semaphore.NewWeighted(budget)
	relay := New(ctx, hub, plan.NewPlanner(pool.New(), templates.Controls{}), memory)
	feed := relay.enter(presenter.ID())
	read := func(link string, language *i18n.Language) []byte {
		t.Helper()
		if err := presenter.Publish(room.Show{Link: "surface=bowl&steps=20000&tol=0&" + link}); err != nil {
			t.Fatal(err)
		}
		plan, _, err := relay.plan(feed, member, language)
		if err != nil {
			t.Fatal(err)
		}
		return whole(ctx, plan.Parts[len(plan.Parts)-1])
	}

	first := read("run=adam,lr:0.001", i18n.English)
	if frames, err := wire.Split(first); err != nil || len(frames) < 3 || frames[len(frames)-1].Kind != wire.Ending {
		t.Fatalf("the first follower got %d frames, and %v", len(frames), err)
	}
	forbidWork()
	for name, again := range map[string][]byte{
		"another follower": read("run=adam,lr:0.001", i18n.English),
		"another language": read("run=adam,lr:0.001", i18n.Languages[1]),
		"the next scene":   read("run=adam,lr:0.001&step=3", i18n.English),
	} {
		if !slices.Equal(again, first) {
			t.Errorf("%s needed the path computed again", name)
		}
	}
	if read("run=adam,lr:0.002", i18n.English) != nil {
		t.Error("a new path was computed although work is forbidden, so this test shows nothing")
	}

	if relay.leave(feed); !memory.TryAcquire(budget) {
		t.Error("an empty feed still holds memory")
	}
}

// whole returns all of a part's chunks, or nil if they cannot be computed.
func whole(ctx context.Context, part session.Part) (message []byte) {
	stream := part.Open()
	for more := true; more; {
		var err error
		if message, more, err = stream(ctx, message); err != nil {
			return nil
		}
	}
	return message
}
