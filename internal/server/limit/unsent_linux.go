package limit

import (
	"net"

	"golang.org/x/sys/unix"
)

// limitUnsent keeps the send buffer for data in flight. A client that stops reading then costs the kernel little,
// and the write blocks until its deadline.
func limitUnsent(tcp *net.TCPConn) {
	if raw, err := tcp.SyscallConn(); err == nil {
		_ = raw.Control(func(socket uintptr) {
			_ = unix.SetsockoptInt(int(socket), unix.IPPROTO_TCP, unix.TCP_NOTSENT_LOWAT, 16<<10)
		})
	}
}
