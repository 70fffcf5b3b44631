package memory

import (
	"net"

	"golang.org/x/sys/unix"
)

// queued returns the bytes that the kernel holds for a socket in each direction. A closed one has none.
func queued(tcp *net.TCPConn) (unsent, unread int) {
	if raw, err := tcp.SyscallConn(); err == nil {
		_ = raw.Control(func(socket uintptr) {
			unsent, _ = unix.IoctlGetInt(int(socket), unix.SIOCOUTQ)
			unread, _ = unix.IoctlGetInt(int(socket), unix.SIOCINQ)
		})
	}
	return unsent, unread
}
