package session

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"downhill/internal/base/pool"
	"downhill/internal/stream/wire"
)

// Plan is all that a page needs to show one scene: a header, and the parts that it names.
type Plan struct {
	Header []byte
	Parts  []Part
}

// Part is a piece of a plan that a page can keep from one scene to the next.
type Part struct {
	// Key is the same for two parts only if they show the same thing.
	Key string
	// Draft is empty for an exact part, and otherwise names the draft's precision.
	Draft string
	// Cost is the work of the first chunk, in the units of pool.SliceCost.
	Cost int
	// Long parts come in many chunks, and hold memory until the last is sent.
	Long bool
	// Bytes estimates the size of all the chunks.
	Bytes int
	Open  func() Stream
}

// Stream appends a part's next chunk to a message, and reports whether more follow. It fails only if ctx ends.
type Stream func(ctx context.Context, message []byte) (longer []byte, more bool, err error)

// Heavy reports whether any part is more than one slice of work.
func (p *Plan) Heavy() bool {
	return slices.ContainsFunc(p.Parts, func(part Part) bool { return part.Long || part.Cost > pool.SliceCost })
}

// long reports whether sending the parts may have to wait for the page, with much memory held meanwhile.
func (p *Plan) long() bool {
	const largeMessage = 512 << 10
	return p.bytes() > largeMessage || slices.ContainsFunc(p.Parts, func(part Part) bool { return part.Long })
}

func (p *Plan) bytes() (total int) {
	for i := range p.Parts {
		total += p.Parts[i].Bytes
	}
	return total
}

// slight reports whether the first chunks of all the parts together are one slice of work at most.
func slight(parts []Part) bool {
	cost := 0
	for i := range parts {
		cost += parts[i].Cost
	}
	return cost <= pool.SliceCost
}

// Shared returns a part whose chunks are computed and encoded once, however many sessions send them.
// The work stops only with ctx, not when the session that happened to start it goes away.
func Shared(ctx context.Context, part Part) Part {
	var (
		lock   sync.Mutex
		source Stream
		chunks [][]byte
		more   = true
	)
	chunk := func(i int) ([]byte, bool, error) {
		lock.Lock()
		defer lock.Unlock()
		if i == len(chunks) {
			if source == nil {
				source = part.Open()
			}
			next, follows, err := source(ctx, nil)
			if err != nil {
				return nil, false, err
			}
			if chunks, more = append(chunks, next), follows; !more {
				source = nil
			}
		}
		return chunks[i], more || i+1 < len(chunks), nil
	}
	return Part{Key: part.Key, Draft: part.Draft, Bytes: part.Bytes, Open: func() Stream {
		i := -1
		return func(_ context.Context, message []byte) ([]byte, bool, error) {
			i++
			next, more, err := chunk(i)
			return append(message, next...), more, err
		}
	}}
}

// flow is a part on its way to the page.
type flow struct {
	key    string
	stream Stream
}

// start appends the first chunk of each part, and returns those that have more.
func start(ctx context.Context, workers *pool.Pool, message []byte, parts []Part) ([]byte, []flow, error) {
	type opening struct {
		stream Stream
		chunk  []byte
		more   bool
	}
	var flows []flow
	if slight(parts) {
		for i := range parts {
			stream := parts[i].Open()
			longer, more, err := stream(ctx, message)
			if message = longer; err != nil {
				return nil, nil, err
			}
			if more {
				flows = append(flows, flow{parts[i].Key, stream})
			}
		}
		return message, flows, nil
	}
	openings := make([]opening, len(parts))
	err := workers.Each(len(parts), func(i int) (err error) {
		o := &openings[i]
		o.stream = parts[i].Open()
		o.chunk, o.more, err = o.stream(ctx, nil)
		return err
	})
	size := 0
	for _, o := range openings {
		size += len(o.chunk)
	}
	message = slices.Grow(message, size) // A page that does not read holds the spare room too.
	for i, o := range openings {
		if message = append(message, o.chunk...); o.more {
			flows = append(flows, flow{parts[i].Key, o.stream})
		}
	}
	return message, flows, err
}

// Opening is the first message that a new session would send, to be put in the page itself.
type Opening struct {
	// Documents are apart from the other frames, because text compresses badly in base64.
	Documents map[string]json.RawMessage `json:"documents"`
	Frames    []byte                     `json:"frames"`
}

// Open returns a plan's opening.
func Open(ctx context.Context, workers *pool.Pool, plan *Plan) (*Opening, error) {
	message, _, err := start(ctx, workers, nil, plan.Parts)
	if err != nil {
		return nil, err
	}
	frames, err := wire.Split(wire.Append(message, wire.Header, "", plan.Header))
	opening := &Opening{Documents: map[string]json.RawMessage{}}
	for _, frame := range frames {
		if frame.Kind == wire.Document {
			opening.Documents[frame.Key] = frame.Payload
		} else {
			opening.Frames = wire.Append(opening.Frames, frame.Kind, frame.Key, frame.Payload)
		}
	}
	return opening, err
}
