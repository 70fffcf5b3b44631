package figure

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/draw"
	"image/gif"
	"io"
	"runtime"
	"slices"
	"testing"

	"go.uber.org/goleak"

	"downhill/internal/base/pool"
	"downhill/internal/base/problem"
)

var workers = pool.New()

func TestGIFEndsOnTheStillPicture(t *testing.T) {
	f := race()
	f.Runs, f.SideBySide = f.Runs[:4], true
	var file bytes.Buffer
	var reports [][2]int
	if err := f.GIF(t.Context(), workers, &file, func(done, total int) { reports = append(reports, [2]int{done, total}) }); err != nil {
		t.Fatal(err)
	}
	if file.Len() > 400_000 {
		t.Errorf("the GIF has %d bytes", file.Len())
	}
	animation, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	if len(animation.Image) != 50 || len(reports) != 50 || reports[49] != [2]int{50, 50} {
		t.Fatalf("%d frames, with progress %v", len(animation.Image), reports)
	}
	still := pixels(t, f)
	shown := image.NewRGBA(still.Bounds())
	for _, frame := range animation.Image {
		draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
	}
	wrong := 0
	for i := range f.Width * f.Height {
		want, _, _, _ := still.At(i%f.Width, i/f.Width).RGBA()
		if difference := int(shown.Pix[4*i]) - int(want>>8); max(difference, -difference) > 64 {
			wrong++
		}
	}
	if wrong > 30 {
		t.Errorf("%d pixels differ from the PNG's", wrong)
	}
}

func TestFramesFavourEarlySteps(t *testing.T) {
	for last, want := range map[int][]int{0: {0}, 3: {0, 1, 2, 3}} {
		if got := FrameSteps(last); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	for _, last := range []int{500, 100_000} {
		if steps := FrameSteps(last); len(steps) != 50 || steps[1] > 3 || steps[25] > last/4 || steps[49] != last {
			t.Errorf("frames show steps %v", steps)
		}
	}
}

func TestGIFStopsWhenCancelled(t *testing.T) {
	defer goleak.VerifyNone(t)
	for _, frames := range []int{3, 50} { // while drawing, and before encoding
		ctx, cancel := context.WithCancel(t.Context())
		var file bytes.Buffer
		drawn := 0
		err := race().GIF(ctx, workers, &file, func(done, _ int) {
			if drawn = done; done == frames {
				cancel()
			}
		})
		cancel()
		if !errors.Is(err, context.Canceled) || drawn != frames || file.Len() != 0 {
			t.Errorf("got %v after %d frames and %d bytes", err, drawn, file.Len())
		}
	}
}

func TestGIFHasALowerSizeLimit(t *testing.T) {
	f := walk()
	f.Width, f.Height = 1920, 1080
	if err := f.GIF(t.Context(), workers, io.Discard, nil); problem.From(err).Kind != problem.TooBig {
		t.Errorf("got %v", err)
	}
}

func TestAGIFHoldsNoMoreThanItIsCountedFor(t *testing.T) {
	liveHeap := func() int {
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return int(memory.HeapAlloc)
	}
	f := race()
	f.SideBySide = true
	pixels(t, f) // The fonts stay loaded.
	before, held := liveHeap(), 0
	err := f.GIF(t.Context(), workers, io.Discard, func(done, total int) {
		if done == total {
			held = liveHeap() - before
		}
	})
	if counted := GIFCanvases * 4 * f.Width * f.Height; err != nil || held > counted || held < counted/3 {
		t.Errorf("holds %d bytes, and is counted for %d: %v", held, counted, err)
	}
}
