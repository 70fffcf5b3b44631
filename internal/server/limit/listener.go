package limit

import (
	"net"
	"net/http"
	"sync/atomic"

	"golang.org/x/net/netutil"
)

const (
	// A container's memory includes the kernel's socket buffers, which left alone grow to megabytes each.
	// Linux doubles these sizes.
	sendBuffer, receiveBuffer = 256 << 10, 96 << 10
	// usualHeader is the most of a request's header that is read while memory is short.
	usualHeader = 8 << 10
)

// Serve runs a server on a limited number of connections, each with fixed buffers.
func (l *Limits) Serve(server *http.Server, inner net.Listener, connections int) error {
	server.ConnState = func(c net.Conn, state http.ConnState) {
		c.(*conn).headerBytes.Store(0)
		c.(*conn).inHeader.Store(state == http.StateNew || state == http.StateIdle)
	}
	return server.Serve(headerListener{netutil.LimitListener(bufferListener{inner}, connections), l.Memory})
}

type bufferListener struct{ net.Listener }

func (l bufferListener) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	if tcp, ok := accepted.(*net.TCPConn); ok {
		_, _ = tcp.SetWriteBuffer(sendBuffer), tcp.SetReadBuffer(receiveBuffer) // If they fail, the system's own sizes will do.
		limitUnsent(tcp)
	}
	return accepted, err
}

type headerListener struct {
	net.Listener
	memory *Gauge
}

func (l headerListener) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	return &conn{Conn: accepted, memory: l.memory}, err
}

// conn refuses a long header while memory is short. No handler could: a header is read whole before any runs.
type conn struct {
	net.Conn
	memory      *Gauge
	inHeader    atomic.Bool
	headerBytes atomic.Int64
}

func (c *conn) Read(into []byte) (int, error) {
	n, err := c.Conn.Read(into)
	if c.inHeader.Load() && c.headerBytes.Add(int64(n)) > usualHeader && c.memory.Short() {
		return 0, &net.OpError{Op: "read", Err: ErrBusy} // For this type, net/http closes without an answer.
	}
	return n, err
}
