//go:build unix

package main

import (
	"math"
	"syscall"
)

// openFileLimit reads the soft limit, which Go has already raised as far as it can.
func openFileLimit() uint64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) != nil {
		return math.MaxUint64
	}
	return uint64(limit.Cur) //nolint:unconvert // It is signed on FreeBSD.
}
