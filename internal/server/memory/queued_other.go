//go:build !linux

package memory

import "net"

// queued counts nothing: only Linux charges a socket's buffers to a container.
func queued(*net.TCPConn) (unsent, unread int) { return 0, 0 }
