package main

import (
	"os"
	"runtime/debug"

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
	// Sessions keep little but their stacks, and each collection holds up drags while it scans them all.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200)
	}
}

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
