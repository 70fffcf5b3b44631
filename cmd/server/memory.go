package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"downhill/internal/server/limit"
)

// memoryShare leaves a third for the sockets, which the kernel counts against the same memory.
const memoryShare = 2.0 / 3

// limitMemory has the collector work harder before memory runs out, unless GOMEMLIMIT says otherwise.
// The server takes the collector's limit for its allowance.
func limitMemory(wanted int64) {
	size := memorySize(wanted, memlimit.FromCgroup, memlimit.FromSystem)
	_, _ = memlimit.Set(memlimit.WithProvider(size), memlimit.WithRatio(memoryShare)) // Without a limit, the server has its default.
	if limit.GCLimit() > 0 {
		avoidHugePages()
	}
	if os.Getenv("GOGC") == "" {
		spaceCollections(0)
	}
}

// spaceCollections sets the collector's pace by the live heap, now and after each collection. Sessions keep little
// but their stacks, and each collection holds up drags while it scans them all. The memory limit still comes first.
func spaceCollections(last int) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent := gcPercent(live[0].Value.Uint64())
	if percent != last {
		debug.SetGCPercent(percent)
	}
	runtime.AddCleanup(new([32]byte), spaceCollections, percent) // A tiny object might share its memory, and stay.
}

// gcPercent lets the heap grow by twice its size, or by about 64 MB if that is more.
func gcPercent(live uint64) int { return 100 * int(max(2, (64<<20)/max(live, 4<<20))) }

// memorySize gives the container's cap or the machine's size, whichever is less.
// A machine that has no cap, and can spare the bytes wanted, sets no limit.
func memorySize(wanted int64, container, machine memlimit.Provider) memlimit.Provider {
	return func() (uint64, error) {
		capped, noCap := container()
		total, unknown := machine()
		switch {
		case noCap == nil && unknown == nil:
			return min(capped, total), nil
		case noCap == nil:
			return capped, nil
		case unknown == nil && float64(total)*memoryShare < float64(wanted):
			return total, nil
		}
		return 0, memlimit.ErrNoLimit
	}
}
