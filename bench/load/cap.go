package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

const (
	capBytes = 512_000_000
	// softLimit is what the server chooses for itself in a cgroup with that cap.
	softLimit = capBytes * 2 / 3
)

// startCapped starts a server that dies if it outgrows the cap. A cgroup counts what a container's does, sockets
// included. Without one, the cap is on the address space that the server can write to.
func startCapped(ctx context.Context, o options) (*child, error) {
	if o.cgroup == "" {
		// Each thread's stack counts in full, used or not, so they are made small.
		script := fmt.Sprintf(`ulimit -s 512 && ulimit -d %d && GOMEMLIMIT=%d exec "$@"`, capBytes/1024, softLimit)
		return startChild(ctx, []string{"sh", "-c", script, "sh", o.binary})
	}
	if err := os.WriteFile(filepath.Join(o.cgroup, "memory.max"), []byte(strconv.Itoa(capBytes)), 0); err != nil {
		return nil, fmt.Errorf("-cgroup must name a cgroup that has the memory controller: %w", err)
	}
	return startChild(ctx, []string{"sh", "-c", `echo $$ > "$0/cgroup.procs" && exec "$@"`, o.cgroup, o.binary})
}

// notePeak reports the most memory that the server has had.
func (b *bench) notePeak() error {
	what, file, label, unit := "resident memory, without sockets", fmt.Sprintf("/proc/%d/status", b.process.Process.Pid), "VmHWM:", 1024
	if b.cgroup != "" {
		what, file, label, unit = "memory of the cgroup, with sockets", filepath.Join(b.cgroup, "memory.peak"), "", 1
	}
	content, err := os.ReadFile(file)
	_, rest, _ := strings.Cut(string(content), label)
	var peak int
	if _, unreadable := fmt.Sscan(rest, &peak); unreadable != nil {
		return fmt.Errorf("the peak of memory is known only on Linux: %w", errors.Join(err, unreadable))
	}
	b.note("  peak "+what, fmt.Sprintf("%d MB", peak*unit/1e6))
	return nil
}
