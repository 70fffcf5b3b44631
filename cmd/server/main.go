// Command server runs Downhill.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"syscall"

	"downhill/internal/classroom/room"
	"downhill/internal/server"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "downhill:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	if len(args) > 0 && args[0] == "grade" {
		return runGrade(ctx, args[1:], out, os.Stderr)
	}
	options, err := readOptions(args, out)
	if err != nil {
		return err
	}
	if options.version {
		_, err := fmt.Fprintln(out, "downhill", release())
		return err
	}
	config, err := options.config()
	if err != nil {
		return err
	}
	limitMemory(server.AmpleMemory(config.MaxSessions))
	if err := fitOpenFiles(&config, openFileLimit()); err != nil {
		return err
	}
	if options.redis != "" {
		if config.Rooms, err = openRedis(ctx, options.redis); err != nil {
			return fmt.Errorf("-redis: %w", err)
		}
	}
	listener, err := net.Listen("tcp", options.addr)
	if err != nil {
		return listenFailure(options.addr, err)
	}
	_, _ = fmt.Fprintln(out, "Downhill is running at", browserAddress(options.addr, listener))
	// It is asked afresh for each page, since a laptop is often started before it joins the classroom's network.
	config.NetworkHost = func() string { return networkHost(listener.Addr().(*net.TCPAddr).AddrPort(), adapters) }
	if host := config.NetworkHost(); host != "" && config.PublicURL == nil {
		_, _ = fmt.Fprintln(out, "On this machine's network it is at http://"+host)
	}
	defer slog.Info("stopped")
	return server.New(config).Serve(ctx, listener)
}

// openRedis fails only for what waiting cannot mend, since Redis may start later than its clients.
func openRedis(ctx context.Context, address string) (room.Store, error) {
	if err := room.CheckRedis(ctx, address); errors.Is(err, room.ErrUnavailable) {
		slog.Warn("rooms stay within this server until Redis works", "error", err)
	} else if err != nil {
		return nil, err
	}
	return room.Redis(address)
}

func listenFailure(addr string, err error) error {
	const inUseOnWindows = syscall.Errno(10048)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, inUseOnWindows) {
		return fmt.Errorf("%s is already in use; stop the program that has it, or choose another port with -addr", addr)
	}
	return fmt.Errorf("cannot listen on -addr %s: %w", addr, err)
}

// browserAddress keeps the host as it was asked for, and has the port that the system chose.
func browserAddress(addr string, listener net.Listener) string {
	host, _, _ := net.SplitHostPort(addr)
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "localhost"
	}
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	return "http://" + net.JoinHostPort(host, port)
}
