// Package redistest runs a real redis-server for a test.
package redistest

import (
	"bufio"
	"net"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"
)

// Server is a Redis on a loopback port. It saves nothing, so it always starts empty.
type Server struct {
	URL string

	t       testing.TB
	port    string
	flags   []string
	process *exec.Cmd
}

// Start runs the redis-server on PATH until the test ends, with any further flags, and fails the test if there is none.
func Start(t testing.TB, flags ...string) *Server {
	t.Helper()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	free.Close()
	s := &Server{URL: "redis://" + free.Addr().String(), t: t, flags: flags, port: strconv.Itoa(free.Addr().(*net.TCPAddr).Port)}
	t.Cleanup(s.Stop)
	s.Restart()
	return s
}

// Stop kills the server, if it is running.
func (s *Server) Stop() {
	if s.process != nil {
		_ = s.process.Process.Kill() // Fails only if it has died already.
		_ = s.process.Wait()         // Reports the kill.
		s.process = nil
	}
}

// Restart replaces the server, running or stopped, with an empty one at the same URL.
func (s *Server) Restart() {
	s.t.Helper()
	// The port is free while no Redis has it, so another test may have it for a while.
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(100 * time.Millisecond) {
		s.Stop()
		log, ready := s.launch()
		if ready {
			return
		}
		if !strings.Contains(log, "already in use") || time.Now().After(deadline) {
			s.t.Fatalf("redis-server did not start:\n%s", log)
		}
	}
}

func (s *Server) launch() (log string, ready bool) {
	s.t.Helper()
	process := exec.Command("redis-server", "--bind", "127.0.0.1", "--port", s.port, "--save", "", "--dir", s.t.TempDir())
	process.Args = append(process.Args, s.flags...)
	output, err := process.StdoutPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		s.t.Fatalf("these tests need redis-server on PATH: %v", err)
	}
	s.process = process
	for lines := bufio.NewScanner(output); !ready && lines.Scan(); {
		log += lines.Text() + "\n"
		ready = strings.Contains(lines.Text(), "Ready to accept connections")
	}
	return log, ready
}
