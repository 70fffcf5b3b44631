package main

import "golang.org/x/sys/unix"

// avoidHugePages matters because the freed parts of a huge page still count against a container's cap.
// Under strain they can fill a quarter of it.
func avoidHugePages() {
	_ = unix.Prctl(unix.PR_SET_THP_DISABLE, 1, 0, 0, 0) // A kernel that refuses has no huge pages.
}
