package main

import (
	"golang.org/x/sys/unix"

	"downhill/internal/memory"
)

// The freed parts of a huge page still count against a container's cap. Under strain they can fill a quarter of it.
// This runs after memory.go has set the limit, since files are initialised in the order of their names.
func init() {
	if memory.Limit() > 0 {
		_ = unix.Prctl(unix.PR_SET_THP_DISABLE, 1, 0, 0, 0) // A kernel that refuses has no huge pages.
	}
}
