// Package server is the HTTP face of the product: pages, socket, API and figures.
package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"downhill/internal/base/pool"
	"downhill/internal/classroom/lesson"
	"downhill/internal/classroom/relay"
	"downhill/internal/classroom/room"
	"downhill/internal/server/limit"
	"downhill/internal/stream/plan"
	"downhill/web/static"
	"downhill/web/templates"
)

// Config is what differs between installations. The zero value is a server on its own.
type Config struct {
	// PublicURL is where users reach the server, if that is not the address that they ask it by.
	PublicURL *url.URL
	// NetworkHost returns the host and port at which other devices reach this machine, or "". It may be nil.
	// Without a PublicURL, it stands for localhost in the links of a browser on this machine.
	NetworkHost func() string
	// TrustedProxies are the networks, in CIDR form, whose X-Forwarded-For is believed.
	TrustedProxies []string
	// Rooms is shared with other replicas. The default keeps rooms in this process.
	Rooms room.Store
	// Lessons is what /lessons offers. The default is the built-in ones.
	Lessons *lesson.Library
	// MaxSessions limits the connected pages. The default is DefaultMaxSessions.
	MaxSessions int
	// SpareConnections is room for pages, figures and refusals beside MaxSessions sessions.
	// The default is DefaultSpareConnections.
	SpareConnections int
	// Timeout is how long a client may leave a message or download unread, or a ping unanswered. The default is 20 s.
	Timeout time.Duration
	// Memory is the bytes to live within. The default is the collector's limit or, where it has none, AmpleMemory.
	Memory int64
	Logger *slog.Logger
}

// The limits on work in progress.
const (
	DefaultMaxSessions      = 6000
	DefaultSpareConnections = 2000
	maxHeaderBytes          = 64 << 10
	// requestWait is how long a connection may take to begin its next request, and then to send the headers.
	requestWait = 10 * time.Second
)

// Server serves the whole product.
type Server struct {
	Config
	workers *pool.Pool
	limits  *limit.Limits
	results *pool.Shared[piece]
	planner *plan.Planner
	hub     *room.Hub
	relay   *relay.Relay
	metrics *metrics

	lessonPictures sync.Map // by *lesson.Lesson

	sockets sync.WaitGroup
	// closing ends when the server stops, and takes the sockets with it: http.Server.Shutdown does not know of them.
	closing context.Context
	stop    context.CancelFunc
}

// AmpleMemory returns the bytes that are plenty for a number of sessions.
func AmpleMemory(sessions int) int64 { return 1e9 + 200e3*int64(sessions) }

// New returns a server that is ready to Serve.
func New(config Config) *Server {
	s := &Server{Config: config, workers: pool.New()}
	s.MaxSessions = cmp.Or(s.MaxSessions, DefaultMaxSessions)
	s.SpareConnections = cmp.Or(s.SpareConnections, DefaultSpareConnections)
	s.Timeout = cmp.Or(s.Timeout, 20*time.Second)
	s.Logger = cmp.Or(s.Logger, slog.Default())
	s.Memory = cmp.Or(s.Memory, limit.GCLimit(), AmpleMemory(s.MaxSessions))
	s.limits = limit.New(s.MaxSessions, s.Memory)
	if s.Rooms == nil {
		s.Rooms = room.Memory()
	}
	s.closing, s.stop = context.WithCancel(context.Background())
	s.planner, s.hub = plan.NewPlanner(s.workers, templates.Controls{}), room.NewHub(s.Rooms, s.Logger)
	s.hub.LimitMemory(s.Memory)
	s.planner.Parser.Acquire = s.limits.AcquireParser
	s.relay = relay.New(s.closing, s.hub, s.planner, s.limits.RoomBytes)
	s.metrics = newMetrics(s.hub, s.limits)
	s.results = pool.NewShared[piece](int(min(s.Memory/32, 64<<20)))
	return s
}

func (s *Server) routes() http.Handler {
	router := chi.NewRouter()
	router.Use(middleware.Recoverer, middleware.GetHead, s.clientAddress(), speakLanguage)
	// The socket goes around compression, whose wrapper would hide the connection from the upgrade.
	router.Get("/socket", s.serveSocket)
	router.Group(func(r chi.Router) {
		r.Use(s.secureHeaders, compress)
		r.With(s.limited).Get("/", s.servePage)
		r.With(s.limited).Get("/embed", s.serveEmbed)
		r.Get(static.Prefix+"*", static.Serve)
		r.Get("/healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("ok\n")) })
		r.With(s.limited).Get("/qr.svg", s.serveQR)
		r.Handle("/metrics", s.metrics.handler())
		s.routeAPI(r)
		s.routeRooms(r)
		s.routeLessons(r)
		r.NotFound(s.serveNotFound)
	})
	return router
}

// Serve answers on a listener until ctx ends. It then lets requests finish, closes the sockets and the rooms' store, and returns.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           s.routes(),
		ErrorLog:          slog.NewLogLogger(s.Logger.Handler(), slog.LevelWarn),
		MaxHeaderBytes:    maxHeaderBytes,
		ReadHeaderTimeout: requestWait,
		ReadTimeout:       s.Timeout,
		WriteTimeout:      6 * s.Timeout,
		IdleTimeout:       requestWait,
	}
	// Each browser would keep six idle connections, and a few dozen would leave none for the rest.
	server.SetKeepAlivesEnabled(s.SpareConnections >= DefaultSpareConnections/2)
	failed := make(chan error, 1)
	go func() { failed <- s.limits.Serve(server, listener, s.MaxSessions+s.SpareConnections) }()
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	s.stop()
	grace, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	if server.Shutdown(grace) != nil {
		err = errors.Join(err, server.Close())
	}
	s.sockets.Wait()
	s.hub.Close()
	return errors.Join(err, s.Rooms.Close())
}
