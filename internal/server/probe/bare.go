package probe

import (
	"context"
	"io"
	"net/http"

	"nhooyr.io/websocket"
)

// Bare is the floor for a socket server: it answers every message with the same reply, and does nothing else.
func Bare(reply []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		conn, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		defer func() { _ = conn.CloseNow() }()
		for err == nil {
			var reader io.Reader
			if _, reader, err = conn.Reader(context.Background()); err == nil {
				_, _ = io.Copy(io.Discard, reader) // If this fails, so will the write.
				err = conn.Write(context.Background(), websocket.MessageBinary, reply)
			}
		}
	}
}
