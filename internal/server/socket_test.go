package server_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"downhill/internal/server"
	"downhill/internal/stream/plan"
	"downhill/internal/stream/wire"
)

// largestScene is 29 MB on the socket and 70 MB from the API, far more than the network's buffers hold.
var largestScene = func() string {
	link := "surface=bowl&steps=100000&tol=0"
	for i := range 12 {
		link += fmt.Sprintf("&run=gd,lr:0.%d,noise:1", 10+i)
	}
	return link
}()

func countFrames(frames []wire.Frame, kind wire.Kind) (count int) {
	for _, frame := range frames {
		if frame.Kind == kind {
			count++
		}
	}
	return count
}

// showWhole is show, and reads on until so many runs have ended.
func (p *page) showWhole(id, link string, runs int) (plan.Header, []wire.Frame) {
	p.t.Helper()
	reply, all := p.show(id, link)
	if reply.Kind != wire.Header {
		p.t.Fatalf("refused: %s", reply.Payload)
	}
	for countFrames(all, wire.Ending) < runs {
		_, more := p.until(func(wire.Frame) bool { return true })
		all = append(all, more...)
	}
	return decode[plan.Header](p.t, reply.Payload), all
}

// streamedPoints joins a run's chunks, exact or draft, into x, y and J for each step.
func streamedPoints(t *testing.T, frames []wire.Frame, kind wire.Kind, key string) (points [][3]float64) {
	t.Helper()
	for _, frame := range frames {
		if frame.Kind != kind || frame.Key != key {
			continue
		}
		var span struct{ First, Count uint32 }
		payload := bytes.NewReader(frame.Payload)
		err := binary.Read(payload, binary.LittleEndian, &span)
		chunk := make([][3]float64, span.Count)
		if err == nil && kind == wire.Path {
			err = binary.Read(payload, binary.LittleEndian, chunk)
		} else if err == nil {
			err = readDraft(payload, chunk)
		}
		if err != nil || payload.Len() > 0 || int(span.First) != len(points) {
			t.Fatalf("after %d points, a chunk from %d with %d bytes over: %v", len(points), span.First, payload.Len(), err)
		}
		points = append(points, chunk...)
	}
	return points
}

func readDraft(payload *bytes.Reader, points [][3]float64) error {
	var grid struct{ X, Y, Grain, Floor, Bits float64 }
	if err := binary.Read(payload, binary.LittleEndian, &grid); err != nil {
		return err
	}
	for j, origin := range []float64{grid.X, grid.Y, grid.Floor} {
		var sum int64
		for i := range points {
			change, err := binary.ReadVarint(payload)
			if sum += change; err != nil {
				return err
			}
			if points[i][j] = origin + grid.Grain*float64(sum); j == 2 {
				points[i][j] = origin + math.Float64frombits(uint64(sum)<<(64-int(grid.Bits)))
			}
		}
	}
	return nil
}

// apiPoints returns x, y and J for each step of each run.
func (s *site) apiPoints(link string) (runs [][][3]float64) {
	s.t.Helper()
	type run struct {
		Path [][2]float64
		Loss []float64
	}
	for _, r := range decode[struct{ Runs []run }](s.t, s.get("/api/run?"+link).body).Runs {
		points := make([][3]float64, len(r.Loss))
		for i, loss := range r.Loss {
			points[i] = [3]float64{r.Path[i][0], r.Path[i][1], loss}
		}
		runs = append(runs, points)
	}
	if len(runs) == 0 {
		s.t.Fatalf("the API has no runs for %s", link)
	}
	return runs
}

func TestStreamedPathsEqualTheAPIsToTheLastBit(t *testing.T) {
	s := start(t, server.Config{})
	p := s.connect()
	for _, link := range []string{
		"surface=beale",
		"surface=ravine&run=gd,lr:9&run=newton",
		"f=sin(x)+y^2&run=adam,noise:0.5&seed=7",
		"surface=logistic&run=momentum,batch:4&run=adam",
		"surface=rosenbrock&steps=10000&tol=0&run=adam&run=rmsprop",
	} {
		want := s.apiPoints(link)
		header, frames := p.showWhole("1", link, len(want))
		for i := range want {
			if got := streamedPoints(t, frames, wire.Path, header.Runs[i].Path); !slices.Equal(got, want[i]) {
				t.Errorf("%s: run %d has %d points that differ from the API's %d", link, i+1, len(got), len(want[i]))
			}
		}
	}
}

func TestSessionsAreIndependent(t *testing.T) {
	s := start(t, server.Config{})
	const link = "surface=bowl&run=gd,lr:0.1"
	first, second := s.connect(), s.connect()
	first.show("a", link)
	if _, frames := second.show("a", link); countFrames(frames, wire.Path) != 1 || countFrames(frames, wire.Contours) != 1 {
		t.Error("a page was not sent what only another page has")
	}
	second.show("b", "surface=saddle")
	second.show("c", "steps=0")
	second.Close()
	if _, frames := first.show("d", link); len(frames) != 1 {
		t.Errorf("a page whose scene is unchanged got %d frames", len(frames))
	}
}

func TestTheNewestSceneWins(t *testing.T) {
	s := start(t, server.Config{})
	p := s.connect()
	link := func(i int) string { return fmt.Sprintf("surface=bowl&steps=4000&tol=0&run=gd,lr:0.%03d,noise:1", i) }
	// The answers to all of these would be 29 MB, and none is read until the last is sent.
	const burst = 300
	for i := 1; i < burst; i++ {
		p.send(wire.Request{Type: "scene", ID: fmt.Sprint(i), Link: link(i)})
	}
	reply, frames := p.show("last", link(burst))
	if answered := countFrames(frames, wire.Header); answered == burst {
		t.Error("no scene was skipped")
	}
	key := decode[plan.Header](t, reply.Payload).Runs[0].Path
	if !slices.Equal(streamedPoints(t, frames, wire.Path, key), s.apiPoints(link(burst))[0]) {
		t.Error("the last path is not the last scene's")
	}
}

func TestOnlyWhatChangedIsResent(t *testing.T) {
	p := start(t, server.Config{}).connect()
	p.show("0", "surface=bowl&run=gd,lr:0.1&run=adam,lr:0.1")
	for _, step := range []struct{ change, kinds string }{
		{"", "H"},
		{"&view=side&step=3", "H"},
		{"&box=-9,9,-9,9", "CH"},
		{"&box=-9,9,-9,9&start=1,1", "POPOH"},
	} {
		_, frames := p.show("1", "surface=bowl&run=gd,lr:0.1&run=adam,lr:0.1"+step.change)
		kinds := ""
		for _, frame := range frames {
			kinds += string(frame.Kind)
		}
		if kinds != step.kinds {
			t.Errorf("%q brought the frames %s, want %s", step.change, kinds, step.kinds)
		}
	}
	header, frames := p.showWhole("2", "surface=bowl&run=gd,lr:0.1&run=adam,lr:0.2&box=-9,9,-9,9&start=1,1", 1)
	if len(frames) != 3 || frames[0].Key != header.Runs[1].Path {
		t.Errorf("a change to the second run brought %d frames, the first for %s", len(frames), frames[0].Key)
	}
}

func TestADraftIsWithinItsPrecisionAndTheExactPathFollows(t *testing.T) {
	s := start(t, server.Config{})
	p := s.connect()
	const link = "surface=bowl&box=-4,4,-4,4&start=3,-2&tol=0&run=momentum,lr:0.02,noise:1"
	p.send(wire.Request{Type: "scene", ID: "1", Link: link, Draft: true})
	reply, frames := p.until(func(f wire.Frame) bool { return f.Kind == wire.Header })
	key := decode[plan.Header](t, reply.Payload).Runs[0].Path
	draft, exact := streamedPoints(t, frames, wire.Draft, key), s.apiPoints(link)[0]
	if len(draft) != len(exact) {
		t.Fatalf("the draft has %d points of %d", len(draft), len(exact))
	}
	const quarterOfAPixel = 8.0 / 2048 / 4 // with the viewport 2,048 pixels wide
	for i, want := range exact {
		if got := draft[i]; math.Hypot(got[0]-want[0], got[1]-want[1]) > quarterOfAPixel || math.Abs(got[2]/want[2]-1) > 2.5e-4 {
			t.Fatalf("step %d is drafted as %v, and is %v", i, got, want)
		}
	}
	if _, frames = p.show("2", link); !slices.Equal(streamedPoints(t, frames, wire.Path, key), exact) {
		t.Error("the exact path did not follow")
	}
}

func TestLongRunsFlowInChunksAndAreCancelled(t *testing.T) {
	p := start(t, server.Config{}).connect()
	reply, frames := p.show("1", largestScene)
	for i, run := range decode[plan.Header](t, reply.Payload).Runs {
		if steps := len(streamedPoints(t, frames, wire.Path, run.Path)); steps < 1000 || steps > 10_000 {
			t.Errorf("run %d opens with %d steps", i+1, steps)
		}
	}
	if _, frames = p.show("2", "surface=saddle&run=gd"); countFrames(frames, wire.Ending) > 12 {
		t.Error("the long runs went on to their ends")
	}
	if _, frames = p.show("3", "surface=saddle&run=gd"); len(frames) != 1 {
		t.Errorf("%d frames came after the long runs were cancelled", len(frames)-1)
	}
}

func TestAPageThatLacksItsTableIsAskedForIt(t *testing.T) {
	table := strings.Repeat("1.25,2.5\n3.5,4.25\n", 2500) // More than a small message holds.
	isReply := func(f wire.Frame) bool { return f.Kind == wire.Header || f.Kind == wire.Refusal }
	p := start(t, server.Config{}).connect()
	p.send(wire.Request{Type: "scene", Link: "surface=line&steps=5&run=gd", Data: table})
	reply, _ := p.until(isReply)
	link := decode[plan.Header](t, reply.Payload).Link

	p = start(t, server.Config{}).connect()
	if reply, _ = p.show("1", link); decode[struct{ Field string }](t, reply.Payload).Field != "table" {
		t.Errorf("another server answered %s", reply.Payload)
	}
	p.send(wire.Request{Type: "scene", Link: link, Data: table})
	p.until(isReply)
	if reply, _ = p.show("2", link); reply.Kind != wire.Header {
		t.Errorf("after the table was sent: %s", reply.Payload)
	}
}
