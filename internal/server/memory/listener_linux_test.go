package memory_test

import (
	"bytes"
	"errors"
	"io"
	"net"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"downhill/internal/server/memory"
)

type watched struct {
	*memory.Listener
	t       *testing.T
	dropped atomic.Int64
}

func listen(t *testing.T, budget int64, patience time.Duration) *watched {
	t.Helper()
	w := listenWithNoClock(t, budget, patience)
	t.Cleanup(w.Watch())
	return w
}

func listenWithNoClock(t *testing.T, budget int64, patience time.Duration) *watched {
	t.Helper()
	plain, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	w := &watched{t: t}
	w.Listener = &memory.Listener{Listener: plain, Budget: budget, Patience: patience, Dropped: func() { w.dropped.Add(1) }}
	t.Cleanup(func() { plain.Close() })
	return w
}

// connect returns both ends of a connection whose client takes in little until it reads.
func (w *watched) connect() (client, server net.Conn) {
	w.t.Helper()
	dialer := net.Dialer{Control: func(_, _ string, raw syscall.RawConn) error {
		return raw.Control(func(socket uintptr) {
			_ = syscall.SetsockoptInt(int(socket), syscall.SOL_SOCKET, syscall.SO_RCVBUF, 8<<10)
		})
	}}
	client, err := dialer.Dial("tcp", w.Addr().String())
	if err == nil {
		server, err = w.Accept()
	}
	if err != nil {
		w.t.Fatal(err)
	}
	_ = client.SetDeadline(time.Now().Add(time.Minute))
	w.t.Cleanup(func() { client.Close(); server.Close() })
	return client, server
}

func write(t *testing.T, conn net.Conn, size int) {
	t.Helper()
	if _, err := conn.Write(bytes.Repeat([]byte{'a'}, size)); err != nil {
		t.Fatal(err)
	}
}

// awaitReset watches the socket's state, since reading would clear the backlog.
func awaitReset(t *testing.T, client net.Conn) {
	t.Helper()
	raw, _ := client.(*net.TCPConn).SyscallConn()
	eventually(t, "a reset", func() (reset bool) {
		_ = raw.Control(func(socket uintptr) {
			fault, _ := syscall.GetsockoptInt(int(socket), syscall.SOL_SOCKET, syscall.SO_ERROR)
			reset = fault != 0
		})
		return reset
	})
}

func TestPastTheBudgetAnOldBacklogGoesBeforeANewAndLargerOne(t *testing.T) {
	w := listenWithNoClock(t, 200<<10, time.Hour)
	deaf, toDeaf := w.connect()
	reader, toReader := w.connect()
	// This write does not have to wait, so only the kernel knows that the bytes are unread.
	write(t, toDeaf, 100<<10)
	time.Sleep(500 * time.Millisecond)
	write(t, toReader, 180<<10)
	awaitReset(t, deaf)
	if _, err := io.ReadFull(reader, make([]byte, 180<<10)); err != nil || w.dropped.Load() != 1 {
		t.Errorf("%d dropped; the reader: %v", w.dropped.Load(), err)
	}
}

func TestBulkyAnswersKeepToTheBudgetWhenTheClockIsLate(t *testing.T) {
	w := listenWithNoClock(t, 1<<20, time.Hour)
	for range 40 {
		_, server := w.connect()
		_, _ = server.Write(make([]byte, 100<<10)) // It may be the one that is dropped.
	}
	// The budget and a quarter more hold 13 whole answers, or 15 less what their clients have taken in.
	if left := 40 - w.dropped.Load(); left < 8 || left > 16 {
		t.Errorf("%d connections are left", left)
	}
}

func TestAWriteThatWaitsCountsInFull(t *testing.T) {
	w := listen(t, 2<<20, time.Hour)
	_, server := w.connect()
	_ = server.SetDeadline(time.Now().Add(time.Minute))
	if _, err := server.Write(make([]byte, 3<<20)); !errors.Is(err, net.ErrClosed) {
		t.Errorf("the write ended with %v", err)
	}
}

func TestAnUnfinishedRequestCounts(t *testing.T) {
	for _, read := range []int64{1, 50 << 10} {
		w := listen(t, 40<<10, time.Hour)
		client, server := w.connect()
		write(t, client, 50<<10)
		if _, err := io.CopyN(io.Discard, server, read); err != nil {
			t.Fatal(err)
		}
		awaitReset(t, client)
	}
}

func TestAClosedConnectionStillDeliversEverything(t *testing.T) {
	client, server := listen(t, 1<<20, time.Hour).connect()
	write(t, server, 150<<10)
	server.Close()
	if _, err := server.Read(make([]byte, 1)); err == nil {
		t.Error("it can still be read from")
	}
	if rest, err := io.ReadAll(client); err != nil || len(rest) != 150<<10 {
		t.Errorf("read %d bytes, %v", len(rest), err)
	}
}

func TestAClosedConnectionKeepsToTheBudgetAndThePatience(t *testing.T) {
	for _, w := range []*watched{listen(t, 200<<10, time.Hour), listen(t, 1<<20, time.Millisecond)} {
		client, server := w.connect()
		write(t, server, 180<<10)
		server.Close()
		time.Sleep(100 * time.Millisecond)
		_, other := w.connect()
		_, _ = other.Write(make([]byte, 100<<10)) // If this fails, there will be no reset.
		awaitReset(t, client)
	}
}
