package server_test

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"downhill/internal/base/problem"
	"downhill/internal/server"
	"downhill/internal/server/probe"
	"downhill/internal/stream/wire"
)

func (p *page) nextRefusal() problem.Report {
	p.t.Helper()
	frame, _ := p.until(func(f wire.Frame) bool { return f.Kind == wire.Refusal })
	return decode[problem.Report](p.t, frame.Payload)
}

func TestABadMessageIsRefusedByNameAndTheSessionLives(t *testing.T) {
	p := start(t, server.Config{}).connect()
	p.show("0", "")
	scene := func(link string) string { return `{"type":"scene","id":"1","link":"` + link + `"}` }
	for _, bad := range []struct{ message, field string }{
		{"", "message"},
		{"\x00\xff garbled", "message"},
		{`{"type":"scene","link":7}`, "message"},
		{strings.Repeat("[", 100_000), "message"},
		{`{"type":"dance"}`, "type"},
		{`{"type":"end"}`, "type"},
		{`{"type":"scene","id":"` + strings.Repeat("9", 300) + `"}`, "type"},
		{scene(strings.Repeat("x", 3<<20)), "data"},
		{scene("caption=" + strings.Repeat("x", 40_000)), "link"},
		{scene("start=NaN,0"), "start"},
		{scene("scale=1e999"), "scale"},
		{scene("steps=1000000000"), "steps"},
		{scene("run=gd,lr:-1"), "run"},
		{scene("run=momentum,gamma:1.5"), "run"},
		{scene("run=adamm"), "run"},
	} {
		if err := p.SendRaw(p.ctx, []byte(bad.message)); err != nil {
			t.Fatal(err)
		}
		if got := p.nextRefusal(); got.Field != bad.field || got.Message == "" || got.Busy {
			t.Errorf("%.40q was refused with %+v, want the field %s", bad.message, got, bad.field)
		}
		if _, frames := p.show("2", ""); len(frames) != 1 || frames[0].Kind != wire.Header {
			t.Errorf("after %.40q the last good picture took %d frames", bad.message, len(frames))
		}
	}
}

func TestAnEndlessMessageClosesOnlyItsOwnSocket(t *testing.T) {
	s := start(t, server.Config{})
	p, other := s.connect(), s.connect()
	_ = p.SendRaw(p.ctx, make([]byte, 10<<20)) // The server may hang up before the end.
	p.expectDropped()
	other.showWhole("1", "", 6)
}

func TestTooManyMessagesAreToldBusyAndTheSessionLives(t *testing.T) {
	p := start(t, server.Config{}).connect()
	refused, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for range 2500 {
			select {
			case <-refused:
				return
			default:
				_ = p.SendRaw(p.ctx, []byte(`{"type":"seen"}`))
			}
		}
	}()
	if got := p.nextRefusal(); !got.Busy {
		t.Errorf("refused with %+v", got)
	}
	close(refused)
	<-stopped
	p.showWhole("1", "", 6)
}

func TestOnlyTheServersOwnPagesMayConnect(t *testing.T) {
	plain := start(t, server.Config{})
	proxied := start(t, server.Config{PublicURL: &url.URL{Scheme: "https", Host: "downhill.example.edu"}})
	spelledOut := start(t, server.Config{PublicURL: &url.URL{Scheme: "https", Host: "[2001:db8::1]:443"}})
	for _, c := range []struct {
		site    *site
		origin  string
		allowed bool
	}{
		{plain, plain.url, true},
		{plain, "https://downhill.example.edu", false},
		{proxied, "https://downhill.example.edu", true},
		{proxied, "https://downhill.example.edu.example.com", false},
		{spelledOut, "https://[2001:db8::1]", true},
		{spelledOut, "https://d", false},
	} {
		socket, err := probe.Dial(t.Context(), c.site.url, http.Header{"Origin": {c.origin}})
		if err == nil {
			socket.Close()
		}
		if c.allowed && err != nil || !c.allowed && (err == nil || !strings.Contains(err.Error(), "403")) {
			t.Errorf("from %s: %v", c.origin, err)
		}
	}
}

func TestASandboxedPageGetsScenesAndNoRooms(t *testing.T) {
	socket, err := probe.Dial(t.Context(), start(t, server.Config{}).url, http.Header{"Origin": {"null"}})
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	p := &page{socket, t, t.Context()}
	if reply, _ := p.show("1", "surface=bowl"); reply.Kind != wire.Header {
		t.Errorf("a scene got %s", reply.Payload)
	}
	p.send(wire.Request{Type: "present", Key: strings.Repeat("a", 32)})
	if reply, _ := p.until(func(f wire.Frame) bool { return f.Kind == wire.Refusal || f.Kind == wire.Notice }); !strings.Contains(string(reply.Payload), `"field":"message"`) {
		t.Errorf("presenting got %s", reply.Payload)
	}
}

func (s *site) turnsAway() bool {
	s.t.Helper()
	p := s.connect()
	defer p.Close()
	_ = p.Send(p.ctx, wire.Request{Type: "scene"}) // The read tells why, if this fails.
	_, err := p.Read(p.ctx)
	if err != nil && !probe.TurnedAway(err) {
		s.t.Fatal(err)
	}
	return err != nil
}

func TestAFullServerSaysBusyUntilAPageLeaves(t *testing.T) {
	s := start(t, server.Config{MaxSessions: 1})
	first := s.connect()
	first.show("1", "")
	if !s.turnsAway() || s.get("/").status != http.StatusOK {
		t.Error("a full server should turn sockets away, and still serve pages")
	}
	first.Close()
	s.waitUntil("there is room", func() bool { return !s.turnsAway() })
}

func TestAPageThatIsTurnedAwayInMidMessageIsStillDropped(t *testing.T) {
	s := start(t, server.Config{MaxSessions: 1})
	s.connect().show("1", "")
	conn := s.begin("GET /socket HTTP/1.1\r\nHost: test\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n", "101")
	_, _ = io.WriteString(conn, "\x81\x89mask{") // The first of a text message's nine bytes.
	_ = conn.SetReadDeadline(time.Now().Add(time.Minute))
	if _, err := io.Copy(io.Discard, conn); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the server kept the connection")
	}
}

// FuzzRequest holds that any message leaves the session able to answer the next, in finite numbers.
func FuzzRequest(f *testing.F) {
	for _, seed := range []string{
		`{"type":"scene","id":"1","link":"f=1/x&run=newton&start=0,0","draft":true}`,
		`{"type":"scene","link":"surface=line&steps=9","data":"1,2\n3,4\n5,7","question":{"round":"a","run":-1}}`,
		`{"type":"present","key":"0123456789abcdef0123456789abcdef"}`,
		`{"type":"follow","room":"\u0000"}`,
		`{"type":"guess","voter":"v","guess":[1e308,0]}`,
		`{"type":"seen","id":"#-1"}`,
		`null`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		p := start(t, server.Config{}).connect()
		if err := p.SendRaw(p.ctx, message); err != nil {
			t.Fatal(err)
		}
		// A scene is awaited, or the next one would replace it unread.
		var frames []wire.Frame
		if request := new(wire.Request); json.Unmarshal(message, request) == nil && request.Type == "scene" {
			_, frames = p.until(func(f wire.Frame) bool { return f.Kind == wire.Header || f.Kind == wire.Refusal })
		}
		reply, more := p.show("the next", "surface=bowl&run=gd,lr:0.1")
		if reply.Kind != wire.Header {
			t.Errorf("the next scene was refused: %s", reply.Payload)
		}
		for _, frame := range append(frames, more...) {
			if strings.ContainsRune("HENJO", rune(frame.Kind)) && (!json.Valid(frame.Payload) || string(frame.Payload) == "null") {
				t.Errorf("a frame %c holds %q", frame.Kind, frame.Payload)
			}
		}
	})
}
