package memory

import (
	"net"
	"sync/atomic"
	"time"
)

// longestRequest is the most that an unanswered request counts for. Longer ones are uploads, which have their own limit.
const longestRequest = 128 << 10

var epoch = time.Now()

func clock() int64 { return int64(time.Since(epoch)) }

// conn is a connection that knows its backlog.
type conn struct {
	net.Conn // and no more of tcp, whose ReadFrom would go around Write
	tcp      *net.TCPConn
	listener *Listener

	writing    atomic.Int64 // the bytes of a Write that has not returned
	written    atomic.Int64 // no less than what the kernel has yet to send of the others
	unanswered atomic.Int64 // the bytes read since the last Write
	reading    atomic.Bool  // a Read is waiting, so nothing can pile up unread
	lastWrite  atomic.Int64 // when it began, by clock; at first, when the connection did
	watched    atomic.Bool
	closedAt   atomic.Pointer[time.Time]
}

func (c *conn) Read(into []byte) (int, error) {
	c.reading.Store(true)
	n, err := c.tcp.Read(into)
	c.reading.Store(false)
	c.unanswered.Add(int64(n))
	c.listener.stir(c)
	return n, err
}

func (c *conn) Write(content []byte) (int, error) {
	c.unanswered.Store(0)
	c.lastWrite.Store(clock())
	c.writing.Add(int64(len(content)))
	c.listener.stir(c)
	c.listener.Expect(len(content))
	n, err := c.tcp.Write(content)
	c.written.Add(int64(n))
	c.writing.Add(-int64(len(content)))
	c.listener.stir(c) // A sweep may have let it go meanwhile, as too slight.
	return n, err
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

// backlog asks the kernel.
func (c *conn) backlog() int64 {
	written := c.written.Load()
	unsent, unread := queued(c.tcp)
	c.written.Add(int64(unsent) - written)
	if c.closedAt.Load() != nil {
		return int64(unsent)
	}
	return c.backlogAtMost() + int64(unread)
}

// backlogAtMost spares the kernel the question, and holds while the connection is being read.
func (c *conn) backlogAtMost() int64 {
	return c.written.Load() + c.writing.Load() + min(c.unanswered.Load(), longestRequest)
}
