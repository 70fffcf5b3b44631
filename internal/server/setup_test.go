package server_test

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"downhill/internal/server"
	"downhill/internal/server/probe"
	"downhill/internal/stream/wire"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// site is a running server.
type site struct {
	t      *testing.T
	url    string
	stop   func()
	client *http.Client
	dial   func(ctx context.Context, network, address string) (net.Conn, error)
}

func start(t *testing.T, config server.Config) *site { return startAt(t, "127.0.0.1:0", config) }

func startAt(t *testing.T, addr string, config server.Config) *site {
	t.Helper()
	var listener net.Listener
	// While a server is down for a restart, another test may have its port.
	(&site{t: t}).waitUntil(addr+" is free", func() bool {
		var err error
		listener, err = net.Listen("tcp", addr)
		return err == nil
	})
	return serveOn(t, listener, config)
}

func serveOn(t *testing.T, listener net.Listener, config server.Config) *site {
	if config.Logger == nil {
		config.Logger = slog.New(slog.NewTextHandler(t.Output(), nil))
	}
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- server.New(config).Serve(ctx, listener) }()
	s := &site{t, "http://" + listener.Addr().String(), sync.OnceFunc(func() {
		cancel()
		if err := <-stopped; err != nil {
			t.Errorf("stopping: %v", err)
		}
	}), client, new(net.Dialer).DialContext}
	t.Cleanup(s.stop)
	return s
}

type answer struct {
	status int
	header http.Header
	body   string
}

var client = &http.Client{
	Transport:     &http.Transport{DisableKeepAlives: true},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// ask sends a request with headers given as name, value, name, value, …
func (s *site) ask(method, path, body string, headers ...string) answer {
	s.t.Helper()
	request, err := http.NewRequest(method, s.url+path, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := s.client.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	return answer{response.StatusCode, response.Header, string(content)}
}

func (s *site) get(path string, headers ...string) answer {
	s.t.Helper()
	return s.ask(http.MethodGet, path, "", headers...)
}

func (s *site) post(path, form string) answer {
	s.t.Helper()
	return s.ask(http.MethodPost, path, form, "Content-Type", "application/x-www-form-urlencoded")
}

func decode[T any, Text string | []byte](t *testing.T, text Text) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %.300s", err, text)
	}
	return value
}

// page is a socket that fails the test on any error.
type page struct {
	*probe.Client
	t   *testing.T
	ctx context.Context
}

func (s *site) connect() *page {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), 5*time.Minute)
	s.t.Cleanup(cancel)
	socket, err := probe.DialWith(ctx, s.client, s.url, nil)
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(socket.Close)
	return &page{socket, s.t, ctx}
}

func (p *page) send(request wire.Request) {
	p.t.Helper()
	if err := p.Send(p.ctx, request); err != nil {
		p.t.Fatal(err)
	}
}

// until reads messages up to the one with a wanted frame. It returns that frame, and all that it read.
func (p *page) until(wanted func(wire.Frame) bool) (found wire.Frame, all []wire.Frame) {
	p.t.Helper()
	for {
		frames, err := p.Read(p.ctx)
		if err != nil {
			p.t.Fatal(err)
		}
		all = append(all, frames...)
		for _, frame := range frames {
			if wanted(frame) {
				return frame, all
			}
		}
	}
}

// show sends a scene, and reads up to its header or refusal.
func (p *page) show(id, link string) (reply wire.Frame, all []wire.Frame) {
	p.t.Helper()
	p.send(wire.Request{Type: "scene", ID: id, Link: link})
	return p.until(func(f wire.Frame) bool { return (f.Kind == wire.Header || f.Kind == wire.Refusal) && f.Key == id })
}
