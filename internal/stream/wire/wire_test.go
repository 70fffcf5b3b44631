package wire

import (
	"bytes"
	"encoding/binary"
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
	frames, _ := Split(AppendDraft(nil, "", 0, far, Grid{Grain: 1e-4}))
	varints := bytes.NewReader(frames[0].Payload[8+4*8:])
	x, _ := binary.ReadVarint(varints)
	y, _ := binary.ReadVarint(varints)
	if x < 1<<40 || x >= 1<<53 || math.Abs(float64(x)/float64(y)+3) > 1e-9 {
		t.Errorf("sent as %d, %d", x, y)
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
