package wire

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"io"
	"math"
	"testing"

	"downhill/internal/maths/plane"
	"downhill/internal/run"
)

const twoFrames = "J\x02ab\x03\x00\x00\x00[1]" + "H\x00\x00\x00\x00\x00"

func TestFramesAreSpelledAsDocumented(t *testing.T) {
	if got := Append(Append(nil, Document, "ab", []byte("[1]")), Header, "", nil); string(got) != twoFrames {
		t.Errorf("got %q", got)
	}
}

func TestAMessageSplitsOnlyBetweenFrames(t *testing.T) {
	whole := map[int]int{0: 0, 11: 1, 17: 2}
	for length := range len(twoFrames) + 1 {
		frames, err := Split([]byte(twoFrames[:length]))
		if count, ok := whole[length]; ok != (err == nil) || len(frames) != count {
			t.Errorf("%d bytes gave %d frames and %v", length, len(frames), err)
		}
	}
}

func TestADraftKeepsTheDirectionOfAFarPoint(t *testing.T) {
	far := []run.Point{{Vec: plane.Vec{X: 3e200, Y: -1e200}}}
	frames, _ := Split(AppendDraft(nil, "", 0, far, Grid{Grain: 1e-4, Bits: 24}))
	varints := bytes.NewReader(frames[0].Payload[8+5*8:])
	x, _ := binary.ReadVarint(varints)
	y, _ := binary.ReadVarint(varints)
	if x < 1<<40 || x >= 1<<53 || math.Abs(float64(x)/float64(y)+3) > 1e-9 {
		t.Errorf("sent as %d, %d", x, y)
	}
}

func TestADeflatedMessageInflatesToItself(t *testing.T) {
	message := Append(Append(nil, Document, "a", bytes.Repeat([]byte("[1]"), 900)), Header, "7", nil)
	frames, err := Split(Deflate(message))
	if err != nil || len(frames) != 1 || frames[0].Kind != Deflated || frames[0].Key != "7" || len(frames[0].Payload) > 200 {
		t.Fatalf("got %v, %v", frames, err)
	}
	if got, err := io.ReadAll(flate.NewReader(bytes.NewReader(frames[0].Payload))); err != nil || !bytes.Equal(got, message) {
		t.Errorf("inflates to %q, %v", got, err)
	}
	if got := Deflate([]byte(twoFrames)); string(got) != twoFrames {
		t.Errorf("a short message became %q", got)
	}
}

func FuzzSplit(f *testing.F) {
	f.Add([]byte(twoFrames))
	f.Add([]byte("P\xff"))
	f.Add([]byte("P\x00\xff\xff\xff\xff"))
	f.Fuzz(func(t *testing.T, message []byte) {
		frames, err := Split(message)
		var joined []byte
		for _, frame := range frames {
			joined = Append(joined, frame.Kind, frame.Key, frame.Payload)
		}
		if err == nil && !bytes.Equal(joined, message) {
			t.Errorf("the frames of %q join as %q", message, joined)
		}
	})
}
