package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"
	"time"

	"downhill/internal/server"
	"downhill/internal/server/probe"
)

const (
	loopback = "127.0.0.1"
	// roleVariable makes this command a server: the bare one, or else the product, with the value naming a profile's file.
	roleVariable = "LOAD_SERVE"
	bareRole     = "bare"
	// bareReply is the size of 500 steps in full.
	bareReply = 12_000
)

// child is a server in a process of its own.
type child struct {
	url     string
	process *exec.Cmd
	cancel  func()
}

func startSelf(ctx context.Context, role string) (*child, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return startChild(ctx, []string{self}, roleVariable+"="+role)
}

func startChild(ctx context.Context, command []string, environment ...string) (*child, error) {
	ctx, cancel := context.WithCancel(ctx)
	c := &child{process: exec.CommandContext(ctx, command[0], append(command[1:], "-addr", loopback+":0")...), cancel: cancel}
	// The user's own settings stay out: one of them could name a shared Redis.
	inherited := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "DOWNHILL_") })
	c.process.Env, c.process.Stderr = slices.Concat(inherited, environment), new(strings.Builder)
	c.process.Cancel = func() error { return c.process.Process.Signal(os.Interrupt) }
	c.process.WaitDelay = 15 * time.Second
	out, err := c.process.StdoutPipe()
	if err == nil {
		err = c.process.Start()
	}
	if err != nil {
		cancel()
		return nil, err
	}
	greeting, _ := bufio.NewReader(out).ReadString('\n')
	_, port, found := strings.Cut(strings.TrimSpace(greeting), loopback+":")
	if _, err := strconv.Atoi(port); !found || err != nil {
		c.stop()
		return nil, errors.New("the server did not start")
	}
	c.url = "http://" + loopback + ":" + port
	return c, nil
}

// stop passes on the server's log if it holds more than the line that every shutdown writes.
func (c *child) stop() {
	c.cancel()
	_ = c.process.Wait() // It reports the cancelling.
	if log := fmt.Sprint(c.process.Stderr); strings.Count(log, "\n") > 1 || !c.process.ProcessState.Success() {
		fmt.Fprintf(os.Stderr, "The server ended with %v and this log:\n%.4000s\n", c.process.ProcessState, log)
	}
}

func serve(ctx context.Context, role string) error {
	listener, err := net.Listen("tcp", loopback+":0")
	if err != nil {
		return err
	}
	if role == bareRole {
		fmt.Println(listener.Addr())
		go func() { _ = http.Serve(listener, probe.Bare(make([]byte, bareReply))) }()
		<-ctx.Done()
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(role), 0o755); err != nil {
		return err
	}
	profile, err := os.Create(role)
	if err != nil {
		return err
	}
	defer profile.Close()
	if err := pprof.StartCPUProfile(profile); err != nil {
		return err
	}
	defer pprof.StopCPUProfile()
	fmt.Println(listener.Addr())
	return server.New(server.Config{}).Serve(ctx, listener)
}
