package limit

import (
	"net"

	"golang.org/x/net/netutil"
)

// A container's memory includes the kernel's socket buffers, which left alone grow to megabytes each.
// Linux doubles these sizes.
const sendBuffer, receiveBuffer = 256 << 10, 96 << 10

// Listener limits the number of connections, and gives each fixed buffers.
func Listener(inner net.Listener, connections int) net.Listener {
	return netutil.LimitListener(fixedBuffers{inner}, connections)
}

type fixedBuffers struct{ net.Listener }

func (l fixedBuffers) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if tcp, ok := conn.(*net.TCPConn); ok {
		_, _ = tcp.SetWriteBuffer(sendBuffer), tcp.SetReadBuffer(receiveBuffer) // If they fail, the system's own sizes will do.
		limitUnsent(tcp)
	}
	return conn, err
}
