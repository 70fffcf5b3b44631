// Package wire is the socket's protocol. A page sends Requests as JSON; the server sends binary
// messages, each a row of frames:
//
//	kind (1 byte) | key length (1 byte) | key | payload length (uint32) | payload
//
// Numbers are little-endian. web/src/net/frames.ts reads what this package writes.
package wire

import (
	"encoding/binary"
	"encoding/json"
	"errors"
)

// Kind says what a frame holds.
type Kind byte

// The kinds of frame. All but the first five are parts of a scene, which its header names by key.
const (
	Header   Kind = 'H' // JSON; follows the parts that it names. Its key is the request's id.
	Refusal  Kind = 'E' // JSON: a problem.Report. Its key is the request's id.
	Notice   Kind = 'N' // JSON: the state of a room
	Receipt  Kind = 'R' // empty: answers a ping or a guess. Its key is the id of the last guess taken, if any.
	Deflated Kind = 'Z' // a whole message, in raw deflate. Its key is that of the message's last frame.

	Document Kind = 'J' // JSON
	Contours Kind = 'C'
	Path     Kind = 'P' // some steps of a run, in full
	Draft    Kind = 'D' // some steps of a run, to screen precision
	Ending   Kind = 'O' // JSON: how a run ended
	Training Kind = 'T' // JSON: some steps of a run on a network
)

// Request is one message from a page.
type Request struct {
	// Type is "scene", or one of a room's: see relay.Client.Handle.
	Type string `json:"type"`

	ID    string `json:"id,omitempty"`
	Link  string `json:"link,omitempty"`
	Data  string `json:"data,omitempty"`  // the table that the link names, if the server may lack it
	Draft bool   `json:"draft,omitempty"` // a drag is under way
	// Slow asks for a draft that suits a slow link: coarse, and deflated.
	Slow bool `json:"slow,omitempty"`
	// Question is what a presenter is asking of the class during this scene.
	Question Question `json:"question,omitzero"`
	// Page is the Markdown of the page that a presenter has open, in a lesson that the browser holds.
	Page string `json:"page,omitempty"`

	Key   string     `json:"key,omitempty"`  // present: the presenter's secret
	Room  string     `json:"room,omitempty"` // follow: the room's id
	Voter string     `json:"voter,omitempty"`
	Guess [2]float64 `json:"guess,omitzero"`
}

// Question asks a class where a run will be. Its Round is empty when nothing is asked.
type Question struct {
	Round    string  `json:"round"`
	Run      int     `json:"run"`
	Revealed bool    `json:"revealed"`
	Step     int     `json:"step"` // 0 asks where the run ends
	Near     float64 `json:"near"` // a guess this close to the answer counts as near
}

// MaxID limits a request's id, which comes back as a frame's key.
const MaxID = 32

// Frame is one piece of a message.
type Frame struct {
	Kind    Kind
	Key     string
	Payload []byte
}

// begin starts a frame, and returns the offset that end needs once the payload has been appended.
func begin(message []byte, kind Kind, key string) ([]byte, int) {
	message = append(append(append(message, byte(kind), byte(len(key))), key...), 0, 0, 0, 0)
	return message, len(message)
}

func end(message []byte, start int) []byte {
	binary.LittleEndian.PutUint32(message[start-4:], uint32(len(message)-start))
	return message
}

// Append adds a frame to a message.
func Append(message []byte, kind Kind, key string, payload []byte) []byte {
	message, start := begin(message, kind, key)
	return end(append(message, payload...), start)
}

// JSON encodes a payload, which must hold only finite numbers.
func JSON(value any) []byte {
	payload, err := json.Marshal(value)
	if err != nil {
		return []byte("null")
	}
	return payload
}

var errCut = errors.New("a frame is cut short")

// Split returns the frames of a message.
func Split(message []byte) ([]Frame, error) {
	var frames []Frame
	for len(message) > 0 {
		if len(message) < 2 || len(message) < 6+int(message[1]) {
			return nil, errCut
		}
		keyEnd := 2 + int(message[1])
		size, rest := int(binary.LittleEndian.Uint32(message[keyEnd:])), message[keyEnd+4:]
		if size > len(rest) {
			return nil, errCut
		}
		frames = append(frames, Frame{Kind(message[0]), string(message[2:keyEnd]), rest[:size]})
		message = rest[size:]
	}
	return frames, nil
}
