package server

import (
	"net/http"
	"regexp"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"downhill/internal/base/problem"
	"downhill/internal/classroom/room"
	"downhill/internal/server/limit"
)

// metrics holds counts and timings only: no label carries a room's code or anything from a scene.
type metrics struct {
	registry *prometheus.Registry
	sessions prometheus.Gauge
	updates  prometheus.Histogram
	refusals *prometheus.CounterVec
	dropped  prometheus.Counter
}

func newMetrics(hub *room.Hub, l *limit.Limits) *metrics {
	registry := prometheus.NewRegistry()
	liveHeap := collectors.WithGoCollectorRuntimeMetrics(collectors.GoRuntimeMetricsRule{Matcher: regexp.MustCompile("^/gc/heap/live:")})
	registry.MustRegister(collectors.NewGoCollector(liveHeap), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "downhill_rooms", Help: "Rooms with someone on this server."},
		func() float64 { return float64(hub.Rooms()) })
	for name, limiter := range map[string]*limit.Limiter{
		"quick": l.Quick, "bulk": l.Bulk, "uploads": l.Uploads, "gradings": l.Gradings, "previews": l.Previews, "maps": l.Maps, "renders": l.Renders,
	} {
		with.NewGaugeFunc(prometheus.GaugeOpts{
			Name: "downhill_waiting", Help: "Jobs queueing for a slot.", ConstLabels: prometheus.Labels{"limiter": name},
		}, func() float64 { return float64(limiter.Waiting()) })
	}
	m := &metrics{
		registry: registry,
		sessions: with.NewGauge(prometheus.GaugeOpts{Name: "downhill_sessions", Help: "Connected pages."}),
		updates: with.NewHistogram(prometheus.HistogramOpts{
			Name: "downhill_update_seconds", Help: "Time from a scene's arrival until its first picture is written.",
			Buckets: prometheus.ExponentialBuckets(0.0001, 2.5, 12),
		}),
		refusals: with.NewCounterVec(prometheus.CounterOpts{Name: "downhill_refusals_total", Help: "Refused requests."}, []string{"kind"}),
		dropped:  with.NewCounter(prometheus.CounterOpts{Name: "downhill_dropped_total", Help: "Connections dropped for being too slow."}),
	}
	for _, kind := range refusalKinds {
		m.refusals.WithLabelValues(kind.name)
	}
	return m
}

func (m *metrics) Updated(delay time.Duration) { m.updates.Observe(delay.Seconds()) }

func (m *metrics) Refused(refusal *problem.Error) {
	m.refusals.WithLabelValues(refusalKinds[refusal.Kind].name).Inc()
}

func (m *metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{DisableCompression: true})
}
