//go:build !linux

package limit

import "net"

func limitUnsent(*net.TCPConn) {}
