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

// startCapped starts a server that has been told of the cap. A cgroup enforces it, and counts sockets as a container does.
// Without one, the peak is judged afterwards: ulimit would also count the pages that Go has given back.
func startCapped(ctx context.Context, o options) (*child, error) {
	if o.cgroup == "" {
		return startChild(ctx, []string{o.binary}, "GOMEMLIMIT="+strconv.Itoa(softLimit))
	}
	if err := os.WriteFile(filepath.Join(o.cgroup, "memory.max"), []byte(strconv.Itoa(capBytes)), 0); err != nil {
		return nil, fmt.Errorf("-cgroup must name a cgroup that has the memory controller: %w", err)
	}
	return startChild(ctx, []string{"sh", "-c", `echo $$ > "$0/cgroup.procs" && exec "$@"`, o.cgroup, o.binary})
}

// judgePeak compares the most memory that the server has had with the cap.
func (b *bench) judgePeak() error {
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
	b.judge("  peak "+what, fmt.Sprintf("%d MB", peak*unit/1e6), fmt.Sprintf("< %d MB", capBytes/1_000_000), peak*unit < capBytes)
	return nil
}
