package server_test

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"
	"testing"
	"time"

	"downhill/internal/classroom/relay"
	"downhill/internal/classroom/room"
	"downhill/internal/classroom/room/redistest"
	"downhill/internal/server"
	"downhill/internal/stream/plan"
	"downhill/internal/stream/wire"
)

const (
	lecturersKey = "the-lecturers-key-0123456789abcdefghij"
	strangersKey = "the-strangers-key-0123456789abcdefghij"
	lectureRace  = "surface=ravine&start=-5,-2&steps=77&tol=0&run=momentum,lr:0.123,gamma:0.456&run=adam,lr:0.0789"
)

func roomOf(key string) string {
	sum := sha256.Sum256([]byte(key))
	return hex.EncodeToString(sum[:16])
}

// campus is where a class meets: the presenter connects to front, and students to back.
// They are one server, or two replicas that share a Redis.
type campus struct {
	t           *testing.T
	config      server.Config
	redis       *redistest.Server
	front, back *site
}

func onEachCampus(t *testing.T, test func(*testing.T, *campus)) {
	t.Run("memory", func(t *testing.T) { test(t, openCampus(t, server.Config{}, nil)) })
	t.Run("redis", func(t *testing.T) { test(t, openCampus(t, server.Config{}, redistest.Start(t))) })
}

func openCampus(t *testing.T, config server.Config, redis *redistest.Server) *campus {
	c := &campus{t: t, config: config, redis: redis}
	c.open()
	return c
}

func (c *campus) open() {
	c.front = c.replica()
	if c.back = c.front; c.redis != nil {
		c.back = c.replica()
	}
}

func (c *campus) replica() *site {
	config := c.config
	if c.redis != nil {
		var err error
		if config.Rooms, err = room.Redis(c.redis.URL); err != nil {
			c.t.Fatal(err)
		}
	}
	return start(c.t, config)
}

// restart replaces every process with one that remembers nothing.
func (c *campus) restart() {
	c.front.stop()
	c.back.stop()
	if c.redis != nil {
		c.redis.Restart()
	}
	c.open()
}

// member is a page in a room. It keeps the latest of what it is sent, and all the frames.
type member struct {
	*page
	notice  relay.Notice
	header  plan.Header
	refusal string
	frames  []wire.Frame
}

func (s *site) present(key string) *member {
	s.t.Helper()
	m := &member{page: s.connect()}
	m.send(wire.Request{Type: "present", Key: key})
	m.await(func() bool { return m.notice.Code != "" })
	return m
}

func (s *site) follow(id string) *member {
	s.t.Helper()
	m := &member{page: s.connect()}
	m.send(wire.Request{Type: "follow", Room: id})
	return m
}

// await reads until a condition holds.
func (m *member) await(holds func() bool) {
	m.t.Helper()
	for !holds() {
		frames, err := m.Read(m.ctx)
		if err != nil {
			m.t.Fatalf("%v, with %+v, the link %q and the refusal %q", err, m.notice, m.header.Link, m.refusal)
		}
		for _, frame := range frames {
			m.take(frame)
		}
	}
}

func (m *member) take(frame wire.Frame) {
	m.frames = append(m.frames, frame)
	switch frame.Kind {
	case wire.Notice:
		m.notice = decode[relay.Notice](m.t, frame.Payload)
	case wire.Header:
		m.header = decode[plan.Header](m.t, frame.Payload)
	case wire.Refusal:
		m.refusal = string(frame.Payload)
	default:
	}
	if strings.HasPrefix(frame.Key, "#") {
		m.send(wire.Request{Type: "seen", ID: frame.Key})
	}
}

func (m *member) awaitLink(part string) {
	m.t.Helper()
	m.await(func() bool { return strings.Contains(m.header.Link+"&", part+"&") })
}

// awaitRefusal sends a request, and fails unless it is refused with some words.
func (m *member) awaitRefusal(request wire.Request, words string) {
	m.t.Helper()
	m.refusal = ""
	m.send(request)
	if m.await(func() bool { return m.refusal != "" }); !strings.Contains(m.refusal, words) {
		m.t.Errorf("%s was refused with %s, want %q", request.Type, m.refusal, words)
	}
}

// showStep shows the lecture's race at a step, which tells one scene from the next.
func (m *member) showStep(step int) {
	m.t.Helper()
	m.send(wire.Request{Type: "scene", Link: lectureRace + "&step=" + strconv.Itoa(step)})
	m.awaitStep(step)
}

func (m *member) awaitStep(step int) {
	m.t.Helper()
	m.awaitLink("&step=" + strconv.Itoa(step))
}

func (m *member) received(kind wire.Kind) (frames []wire.Frame) {
	for _, frame := range m.frames {
		if frame.Kind == kind {
			frames = append(frames, frame)
		}
	}
	return frames
}

// awaitCode waits until a server can look a code up, and returns where it leads.
func (s *site) awaitCode(code string) string {
	s.t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(250 * time.Millisecond) {
		if target := s.get("/join/" + code).header.Get("Location"); target != "" {
			return target
		}
	}
	s.t.Fatalf("the code %s leads nowhere", code)
	return ""
}
