package main

import "github.com/KimMachineGun/automemlimit/memlimit"

// In a container with a memory cap, the collector works harder before the cap is reached, unless GOMEMLIMIT
// says otherwise. A third is left for the sockets' buffers, which the kernel counts against the same cap.
func init() {
	_, _ = memlimit.Set(memlimit.WithRatio(2.0 / 3)) // It fails on systems that have no such caps.
}
