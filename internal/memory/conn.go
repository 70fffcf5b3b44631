package memory

import (
	"net"
	"sync/atomic"
	"time"
)

// longestRequest is the most that an unanswered request counts for. Longer ones are uploads, which have their own limit.
const longestRequest = 128 << 10

// conn is a connection that knows its backlog.
type conn struct {
	net.Conn // and no more of tcp, whose ReadFrom would go around Write
	tcp      *net.TCPConn
	listener *Listener

	writing    atomic.Int64 // the bytes of a Write that has not returned
	unanswered atomic.Int64 // the bytes read since the last Write
	watched    atomic.Bool
	closedAt   atomic.Pointer[time.Time]
}

func (c *conn) Read(into []byte) (int, error) {
	n, err := c.tcp.Read(into)
	c.unanswered.Add(int64(n))
	c.listener.stir(c)
	return n, err
}

func (c *conn) Write(content []byte) (int, error) {
	c.unanswered.Store(0)
	c.writing.Add(int64(len(content)))
	defer c.writing.Add(-int64(len(content)))
	c.listener.stir(c)
	defer c.listener.stir(c) // A sweep may have come between the last line and the kernel's taking the bytes.
	return c.tcp.Write(content)
}

// Close keeps hold of a socket that has much left to send, since a closed one could be neither counted nor reset.
func (c *conn) Close() error {
	c.closedAt.CompareAndSwap(nil, new(time.Now()))
	if c.backlog() <= slight {
		return c.tcp.Close()
	}
	defer c.listener.stir(c)
	_ = c.tcp.CloseRead() // If this fails, so will the next.
	return c.tcp.CloseWrite()
}

// reset closes the connection, and has the kernel forget what it had yet to send.
func (c *conn) reset() {
	c.closedAt.CompareAndSwap(nil, new(time.Now()))
	_, _ = c.tcp.SetLinger(0), c.tcp.Close() // They fail only if it is closed already.
}

func (c *conn) backlog() int64 {
	unsent, unread := queued(c.tcp)
	if c.closedAt.Load() != nil {
		return int64(unsent)
	}
	return int64(unsent+unread) + c.writing.Load() + min(c.unanswered.Load(), longestRequest)
}
