package wire

import (
	"bytes"
	"sync"

	"github.com/klauspost/compress/flate"
)

// A writer holds about a megabyte, so sessions share them.
var deflaters = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, 6) // Only a bad level fails.
	return w
}}

// Deflate returns a message as one Deflated frame, unless it fits in a packet as it is.
func Deflate(message []byte) []byte {
	const packet = 1400
	frames, err := Split(message)
	if len(message) <= packet || err != nil {
		return message
	}
	w := deflaters.Get().(*flate.Writer)
	defer deflaters.Put(w)
	head, start := begin(make([]byte, 0, len(message)/3), Deflated, frames[len(frames)-1].Key)
	out := bytes.NewBuffer(head)
	w.Reset(out)
	_, _ = w.Write(message) // A buffer takes everything.
	_ = w.Close()
	return end(out.Bytes(), start)
}
