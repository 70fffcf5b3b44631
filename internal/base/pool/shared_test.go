package pool_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"downhill/internal/base/pool"
)

type text string

func (t text) Bytes() int { return len(t) }

func readAll(ctx context.Context, s *pool.Shared[text], key string, job pool.Job[text]) (all text, err error) {
	for piece, err := range s.Pieces(ctx, key, job) {
		if all += piece; err != nil {
			return all, err
		}
	}
	return all, nil
}

func TestAJobIsDoneOnceAndOutlivesItsFirstReader(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, jobs, finish := pool.NewShared[text](10_000), 0, make(chan struct{})
		job := func(ctx context.Context, emit func(text)) error {
			jobs++
			emit("coarse ")
			<-finish
			emit("fine")
			return ctx.Err()
		}
		first, hangUp := context.WithCancel(t.Context())
		var readers sync.WaitGroup
		readers.Go(func() { _, _ = readAll(first, s, "map", job) })
		synctest.Wait()
		read := func() {
			if got, err := readAll(t.Context(), s, "map", job); got != "coarse fine" || err != nil {
				t.Errorf("read %q, %v", got, err)
			}
		}
		for range 300 {
			readers.Go(read)
		}
		synctest.Wait()
		hangUp()
		synctest.Wait()
		close(finish)
		readers.Wait()
		if read(); jobs != 1 {
			t.Errorf("done %d times", jobs)
		}
	})
}

func TestAJobThatNobodyWaitsForStops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, stopped := pool.NewShared[text](10_000), false
		for _, err := range s.Pieces(t.Context(), "map", func(ctx context.Context, emit func(text)) error {
			emit("coarse")
			<-ctx.Done()
			stopped = true
			return ctx.Err()
		}) {
			if err != nil {
				t.Error(err)
			}
			break
		}
		if synctest.Wait(); !stopped {
			t.Error("it goes on")
		}
	})
}

func TestOnlyGoodResultsAreKeptAndOnlyWithinTheBudget(t *testing.T) {
	s, done := pool.NewShared[text](25_000), ""
	for _, key := range strings.Split("a b a c a b huge huge a failure failure panic panic", " ") {
		_, err := readAll(t.Context(), s, key, func(_ context.Context, emit func(text)) error {
			done += key + " "
			emit(text(make([]byte, 10_000)))
			switch key {
			case "huge":
				emit(text(make([]byte, 20_000)))
			case "failure":
				return errors.New(key)
			case "panic":
				panic(key)
			}
			return nil
		})
		if (err != nil) != (key == "failure" || key == "panic") {
			t.Errorf("%s: %v", key, err)
		}
	}
	if want := "a b c b huge huge failure failure panic panic "; done != want {
		t.Errorf("did %q, want %q", done, want)
	}
}
