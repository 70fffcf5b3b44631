package memory

import (
	"cmp"
	"net"
	"slices"
	"sync"
	"time"
)

const (
	sweepInterval = 100 * time.Millisecond
	// slight is a backlog too small to keep an eye on.
	slight = 4 << 10
	// bulky is the size of an answer that waits for a sweep which is due.
	bulky = 32 << 10
	// These limit what the kernel keeps for one client, which left alone grows to megabytes. Linux doubles them.
	sendBuffer, receiveBuffer = 256 << 10, 96 << 10
)

// Listener limits the backlog of all its connections together: answers that clients have yet to read, and requests
// that they have yet to finish. Much of it is in the kernel, which counts it against a container's memory.
type Listener struct {
	net.Listener
	// Budget is in bytes. Past it, the connections that have held most for longest are reset.
	Budget int64
	// Patience is how long a closed connection may take to deliver the rest.
	Patience time.Duration
	// Dropped is called for each connection that is reset to keep to the budget.
	Dropped func()

	sweeping sync.Mutex
	expected int64 // the bytes of bulky answers since the last sweep

	lock    sync.Mutex
	stirred []*conn // used since the last sweep, or left with a backlog by it
}

// Accept returns the next connection, which counts against the budget.
func (l *Listener) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	tcp, ok := accepted.(*net.TCPConn)
	if !ok {
		return accepted, err
	}
	_, _ = tcp.SetWriteBuffer(sendBuffer), tcp.SetReadBuffer(receiveBuffer) // If they fail, the system's own sizes will do.
	c := &conn{Conn: tcp, tcp: tcp, listener: l}
	c.lastWrite.Store(clock())
	return c, nil
}

// Watch keeps to the budget until stop is called, which leaves what closed connections have yet to deliver to the kernel.
func (l *Listener) Watch() (stop func()) {
	ticker, stopping := time.NewTicker(sweepInterval), make(chan struct{})
	go func() {
		for {
			select {
			case <-ticker.C:
				l.sweeping.Lock()
				l.sweep()
				l.sweeping.Unlock()
			case <-stopping:
				return
			}
		}
	}()
	return func() {
		stopping <- struct{}{}
		for _, c := range l.takeStirred() {
			if c.closedAt.Load() != nil {
				_ = c.tcp.Close()
			}
		}
	}
}

// Expect is told of an answer before it is made. On an overloaded server the sweep by the clock comes too late,
// so every quarter of the budget in bulky answers waits for one.
func (l *Listener) Expect(bytes int) {
	if bytes < bulky {
		return
	}
	l.sweeping.Lock()
	defer l.sweeping.Unlock()
	if l.expected > l.Budget/4 {
		l.sweep()
	}
	l.expected += int64(bytes)
}

func (l *Listener) stir(c *conn) {
	if c.watched.Load() || c.watched.Swap(true) {
		return
	}
	l.lock.Lock()
	defer l.lock.Unlock()
	l.stirred = append(l.stirred, c)
}

func (l *Listener) takeStirred() (stirred []*conn) {
	l.lock.Lock()
	defer l.lock.Unlock()
	stirred, l.stirred = l.stirred, nil
	return stirred
}

type debtor struct {
	*conn
	bytes int64
	// blame grows with time too, so that a large answer which has only just set off is spared.
	blame float64
}

func (l *Listener) sweep() {
	l.expected = 0
	if _, total := l.debtors(false); total <= l.Budget {
		return
	}
	debtors, total := l.debtors(true)
	slices.SortFunc(debtors, func(a, b debtor) int { return cmp.Compare(b.blame, a.blame) })
	for i := 0; total > l.Budget; i++ {
		debtors[i].reset()
		total -= debtors[i].bytes
		l.Dropped()
	}
}

// debtors returns the total backlog and, if that is to be exact, who holds it. It lets go of closed connections that are done.
func (l *Listener) debtors(exact bool) (debtors []debtor, total int64) {
	for _, c := range l.takeStirred() {
		c.watched.Store(false)
		bytes, closedAt, reading := c.backlogAtMost(), c.closedAt.Load(), c.reading.Load()
		if exact || !reading || closedAt != nil {
			bytes = c.backlog()
		}
		switch {
		case closedAt != nil && bytes <= slight:
			_ = c.tcp.Close()
		case closedAt != nil && time.Since(*closedAt) > l.Patience:
			c.reset()
		case bytes > slight || !reading:
			l.stir(c)
			if total += bytes; exact {
				debtors = append(debtors, debtor{c, bytes, float64(bytes) * float64(clock()-c.lastWrite.Load())})
			}
		}
	}
	return debtors, total
}
