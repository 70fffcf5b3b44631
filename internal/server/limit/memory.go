package limit

import (
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"golang.org/x/time/rate"
)

// GCLimit returns the collector's soft limit in bytes, or 0 if it has none.
func GCLimit() int64 {
	if bytes := debug.SetMemoryLimit(-1); bytes < math.MaxInt64 { // A negative number only asks.
		return bytes
	}
	return 0
}

// Gauge compares what the program is using with a number of bytes.
type Gauge struct {
	most    uint64
	recheck rate.Sometimes
}

// NewGauge returns a gauge that is Short from a number of bytes on.
func NewGauge(most int64) *Gauge {
	return &Gauge{most: uint64(most), recheck: rate.Sometimes{Interval: time.Second}}
}

// Short reports whether the live heap and the stacks have reached the gauge's mark.
func (g *Gauge) Short() bool {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	if samples[0].Value.Uint64()+samples[1].Value.Uint64() < g.most {
		return false
	}
	// The figure dates from the last collection, and while all work is refused the next could be minutes away.
	g.recheck.Do(func() { go runtime.GC() })
	return true
}
