package server_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"downhill/internal/server"
	"downhill/internal/stream/wire"
)

func (s *site) metric(name string) float64 {
	s.t.Helper()
	_, rest, _ := strings.Cut(s.get("/metrics").body, "\n"+name+" ")
	text, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		s.t.Fatalf("no metric %s", name)
	}
	return value
}

func (s *site) waitUntil(what string, holds func() bool) {
	s.t.Helper()
	for begin := time.Now(); !holds(); time.Sleep(10*time.Millisecond + time.Since(begin)/10) {
		if time.Since(begin) > 2*time.Minute {
			s.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func (s *site) waitForSessions(count float64) {
	s.t.Helper()
	s.waitUntil(fmt.Sprint(count, " pages are connected"), func() bool { return s.metric("downhill_sessions") == count })
}

// expectAfter is for a server on a fake clock.
func (s *site) expectAfter(wait time.Duration, metric string, want float64) {
	s.t.Helper()
	time.Sleep(wait)
	if got := s.metric(metric); got != want {
		s.t.Errorf("%v later, %s is %v, want %v", wait, metric, got, want)
	}
}

// expectDropped reads what is left, and fails unless it was the server that ended the connection.
func (p *page) expectDropped() {
	p.t.Helper()
	for {
		if _, err := p.Read(p.ctx); err != nil {
			if p.ctx.Err() != nil {
				p.t.Fatal("the server kept the connection")
			}
			return
		}
	}
}

// begin sends the start of a request, and reads no more than the first line of the answer.
func (s *site) begin(request, wantStatus string) net.Conn {
	s.t.Helper()
	conn, err := s.dial(s.t.Context(), "tcp", strings.TrimPrefix(s.url, "http://"))
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { conn.Close() })
	_, _ = io.WriteString(conn, request) // If this fails, so will the read.
	if status, err := bufio.NewReader(conn).ReadString('\n'); !strings.Contains(status, wantStatus) {
		s.t.Fatalf("answered %q, %v", status, err)
	}
	return conn
}

// untiring is a server that drops nobody for slowness alone within a test's time.
var untiring = server.Config{Timeout: time.Hour}

// addressShare is how many slots of a limiter one address can hold.
const addressShare = 12

func TestAPageThatNeverReadsHoldsUpNobody(t *testing.T) {
	onFakeClock(t, untiring, func(t *testing.T, s *site) {
		for range addressShare {
			s.connect().show("1", largestScene)
		}
		p := s.connect()
		p.showWhole("1", "", 6)
		if reply, _ := p.show("2", "steps=5000&run=adam"); reply.Kind != wire.Header {
			t.Errorf("a long run got %s", reply.Payload)
		}
		s.waitUntil("one has given way", func() bool { return s.metric("downhill_sessions") <= addressShare })
		if s.metric("downhill_dropped_total") == 0 {
			t.Error("the dropped page was not counted")
		}
	})
}

func TestAPageThatStopsReadingIsDropped(t *testing.T) {
	onFakeClock(t, server.Config{}, func(_ *testing.T, s *site) {
		p := s.connect()
		p.send(wire.Request{Type: "scene"})
		s.expectAfter(19*time.Second, "downhill_sessions", 1)
		s.expectAfter(2*time.Second, "downhill_sessions", 0)
		p.expectDropped()
	})
}

func TestUnreadMessagesKeepToASixteenthOfMemory(t *testing.T) {
	onFakeClock(t, server.Config{Memory: 320e6}, func(t *testing.T, s *site) {
		// Each answer is 288 kB of paths and less than that of controls, so 20 MB holds between 34 and 69. The rest need slots.
		link := strings.Replace(largestScene, "steps=100000", "steps=1000", 1)
		ignoreAnswers := func(pages int) {
			for range pages {
				s.connect().send(wire.Request{Type: "scene", Link: link})
			}
		}
		ignoreAnswers(34 + addressShare)
		s.expectAfter(5*time.Second, "downhill_dropped_total", 0)
		ignoreAnswers(36)
		time.Sleep(5 * time.Second)
		if s.metric("downhill_dropped_total") == 0 {
			t.Error("no page gave way")
		}
	})
}

func TestShortOfMemoryNewWorkIsBusyAndDragsGoOn(t *testing.T) {
	s := start(t, server.Config{Memory: 500e6})
	p := s.connect()
	p.show("1", "")
	held := make([]byte, 400e6)
	runtime.GC()
	if !s.turnsAway() || s.get("/api/run").status != http.StatusTooManyRequests {
		t.Error("a new page and an export should be told that the server is busy")
	}
	for _, large := range []string{largestScene, "steps=2000"} {
		if reply, _ := p.show("2", large); !strings.Contains(string(reply.Payload), `"busy":true`) {
			t.Errorf("%s got %s", large, reply.Payload)
		}
	}
	if reply, _ := p.show("3", "run=adam,lr:0.3"); reply.Kind != wire.Header {
		t.Errorf("a drag got %s", reply.Payload)
	}
	if response, err := client.Get(s.url + "/healthz?" + strings.Repeat("a", 60_000)); err == nil {
		response.Body.Close()
		t.Error("a long header was read")
	}
	runtime.KeepAlive(held)
	s.waitUntil("there is memory again", func() bool { return !s.turnsAway() })
	if got := s.get("/healthz?" + strings.Repeat("a", 60_000)); got.status != http.StatusOK {
		t.Errorf("with memory to spare, a long header got %d", got.status)
	}
}

func TestPingFindsADeadPeerAndSparesAnIdleOne(t *testing.T) {
	onFakeClock(t, server.Config{}, func(t *testing.T, s *site) {
		idle, answered := s.connect(), make(chan error, 1)
		go func() { _, err := idle.Read(idle.ctx); answered <- err }() // A client answers pings only while it reads.
		s.waitForSessions(1)
		// The second dead peer arrives after the idle one's first ping was due.
		for range 2 {
			s.connect().show("1", "")
			s.waitForSessions(1)
		}
		idle.send(wire.Request{Type: "scene"})
		if err := <-answered; err != nil {
			t.Errorf("the idle page: %v", err)
		}
	})
}

func TestUnreadDownloadsGiveWay(t *testing.T) {
	onFakeClock(t, untiring, func(t *testing.T, s *site) {
		for range addressShare {
			s.begin("GET /api/run?"+largestScene+" HTTP/1.1\r\nHost: test\r\n\r\n", "200")
		}
		for _, path := range []string{"/", "/api/step?step=3", "/api/run?steps=3"} {
			if got := s.get(path); got.status != http.StatusOK {
				t.Errorf("%s: %d %s", path, got.status, got.body)
			}
		}
	})
}

func TestADownloadThatIsNotReadIsDropped(t *testing.T) {
	onFakeClock(t, server.Config{}, func(t *testing.T, s *site) {
		conn := s.begin("GET /api/run?"+largestScene+" HTTP/1.1\r\nHost: test\r\n\r\n", "200")
		s.expectAfter(19*time.Second, "downhill_dropped_total", 0)
		s.expectAfter(2*time.Second, "downhill_dropped_total", 1)
		if _, err := io.WriteString(conn, "\r\n"); err == nil {
			t.Error("the server kept the connection")
		}
	})
}

func TestUnfinishedUploadsGiveWay(t *testing.T) {
	onFakeClock(t, untiring, func(t *testing.T, s *site) {
		// The server asks for a body once it has a slot for it. There are more of these than slots.
		for range 9 {
			s.begin("POST /api/run HTTP/1.1\r\nHost: test\r\nContent-Length: 1000000\r\nExpect: 100-continue\r\n\r\n", "100")
		}
		form := "surface=line&steps=3&data=" + strings.Repeat("1,2%0A3,5%0A", 2000)
		if got := s.post("/api/run", form); got.status != http.StatusOK {
			t.Errorf("%d %s", got.status, got.body)
		}
	})
}

func TestAClassAtOneAddressQueuesForItsSteps(t *testing.T) {
	onFakeClock(t, server.Config{}, func(t *testing.T, s *site) {
		var class sync.WaitGroup
		for student := range 100 {
			class.Go(func() {
				response, err := s.client.Get(fmt.Sprintf("%s/api/step?run=adam,lr:0.1&step=%d", s.url, student))
				if err != nil {
					t.Error(err)
					return
				}
				defer response.Body.Close()
				if response.StatusCode != http.StatusOK {
					t.Errorf("student %d: %s", student, response.Status)
				}
			})
		}
		class.Wait()
	})
}

func TestShutdownClosesSocketsAndLetsRequestsFinish(t *testing.T) {
	onFakeClock(t, server.Config{}, func(t *testing.T, s *site) {
		idle, flowing := s.connect(), s.connect()
		idle.show("1", "")
		flowing.show("1", largestScene)
		// This request is in progress until its body arrives, which is after the sockets have closed.
		conn, err := s.dial(s.t.Context(), "tcp", strings.TrimPrefix(s.url, "http://"))
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		reader := bufio.NewReader(conn)
		status := func(request string) int {
			_, _ = io.WriteString(conn, request) // If this fails, so will the read.
			response, err := http.ReadResponse(reader, nil)
			if err != nil {
				t.Fatal(err)
			}
			defer response.Body.Close()
			return response.StatusCode
		}
		status("POST /api/code HTTP/1.1\r\nHost: test\r\nContent-Type: application/x-www-form-urlencoded\r\n" +
			"Content-Length: 11\r\nExpect: 100-continue\r\n\r\n")
		var stopping sync.WaitGroup
		stopping.Go(s.stop)
		idle.expectDropped()
		if got := status("run=gd,lr:1"); got != http.StatusOK {
			t.Errorf("the request in progress ended with %d", got)
		}
		stopping.Wait()
		flowing.expectDropped()
	})
}

func TestMetricsCountAndRevealNothing(t *testing.T) {
	s := start(t, server.Config{})
	p := s.connect()
	p.send(wire.Request{Type: "present", Key: strings.Repeat("confidential", 3)})
	notice, _ := p.until(func(f wire.Frame) bool { return f.Kind == wire.Notice })
	room := decode[struct{ ID string }](t, notice.Payload)
	p.show("1", "title=confidential")
	p.show("2", "surface=confidential")
	s.get("/api/run?steps=0")
	s.get("/confidential")
	s.waitUntil("both scenes are timed", func() bool { return s.metric("downhill_update_seconds_count") == 2 })
	for name, want := range map[string]float64{
		"downhill_sessions": 1, "downhill_rooms": 1, `downhill_waiting{limiter="bulk"}`: 0,
		`downhill_refusals_total{kind="invalid"}`: 2, `downhill_refusals_total{kind="missing"}`: 1, `downhill_refusals_total{kind="busy"}`: 0,
	} {
		if got := s.metric(name); got != want {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
	if body := s.get("/metrics").body; strings.Contains(body, "confidential") || strings.Contains(body, room.ID) {
		t.Error("the metrics tell of a scene or a room")
	}
}
