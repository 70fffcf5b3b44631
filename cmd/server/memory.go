package main

import (
	"os"
	"runtime/debug"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

func init() {
	// In a container with a memory cap, the collector works harder before the cap is reached, unless GOMEMLIMIT
	// says otherwise. A third is left for the sockets, which the kernel counts against the same cap.
	_, _ = memlimit.Set(memlimit.WithRatio(2.0 / 3)) // It fails on systems that have no such caps.
	// Sessions keep little but their stacks, and each collection holds up drags while it scans them all.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200)
	}
}
