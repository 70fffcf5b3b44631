package server_test

import (
	"testing"

	"downhill/internal/picture"
	"downhill/internal/server"
)

func TestAPIAndSocketResolveALinkAlike(t *testing.T) {
	s := start(t, server.Config{})
	const link = "surface=ravine&run=adam"
	reply, _ := s.connect().show("1", link)
	want := decode[picture.Header](t, reply.Payload).Link
	for _, got := range []answer{s.get("/api/run?" + link), s.post("/api/run", link)} {
		if resolved := decode[struct{ Link string }](t, got.body).Link; resolved != want {
			t.Errorf("the API resolved it to %s, and the socket to %s", resolved, want)
		}
	}
}
