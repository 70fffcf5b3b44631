package main

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"golang.org/x/net/dns/dnsmessage"

	"downhill/internal/classroom/room/redistest"
)

const (
	// attemptTimeout is when a page gives up on a connection and tries another.
	attemptTimeout = 8 * time.Second
	// testTimeout is reached only by a test that fails.
	testTimeout = 2 * time.Minute
)

// retry returns nil once try does, or the last error once ctx has ended.
func retry(ctx context.Context, try func() error) error {
	for ; ; time.Sleep(100 * time.Millisecond) {
		if err := try(); err == nil || ctx.Err() != nil {
			return err
		}
	}
}

// deployment is deploy/compose.yaml without containers. Replicas share a port, on loopback addresses of
// their own, which is why these tests need Linux.
type deployment struct {
	t     *testing.T
	url   string
	port  string
	flags []string
	hosts atomic.Pointer[[]string] // what the service's name stands for
}

func deploy(t *testing.T, flags ...string) *deployment {
	d := &deployment{t: t, port: "0", flags: append(flags, "-redis", redistest.Start(t).URL, "-trusted-proxies", "127.0.0.1")}
	d.name()
	return d
}

func (d *deployment) name(hosts ...string) { d.hosts.Store(&hosts) }

func (d *deployment) replica(host string) *exec.Cmd {
	command := program(d.t, append(d.flags, "-addr", host+":"+d.port)...)
	d.port = strings.TrimPrefix(startProgram(d.t, command), "http://"+host+":")
	d.t.Cleanup(func() { kill(command) })
	return command
}

func kill(command *exec.Cmd) {
	_, _ = command.Process.Kill(), command.Wait() // They report only that it is dead.
}

// freeze returns once every thread has stopped. A signal takes effect later, and until then the replica accepts sockets.
func freeze(t *testing.T, command *exec.Cmd) {
	check(t, command.Process.Signal(syscall.SIGSTOP))
	_, err := syscall.Wait4(command.Process.Pid, nil, syscall.WUNTRACED, nil)
	check(t, err)
}

// startProxy runs the shipped configuration, with only its addresses and folders changed.
func (d *deployment) startProxy() {
	t, folder := d.t, d.t.TempDir()
	shipped, err := os.ReadFile("../../deploy/nginx.conf")
	check(t, err)
	free, err := net.Listen("tcp", "127.0.0.9:0") // No other test takes ports at this address.
	check(t, err)
	check(t, free.Close())
	d.url = "http://" + free.Addr().String()
	folders := ""
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		folders += kind + "_temp_path " + kind + ";"
	}
	config := string(shipped)
	for old, replacement := range map[string]string{
		"resolver 127.0.0.11 ": "resolver " + d.serveNames() + " ",
		"listen 8080;":         "listen " + free.Addr().String() + ";",
		"downhill:8080;":       "downhill:" + d.port + ";",
		"\nhttp {":             "\nhttp {" + folders,
	} {
		if strings.Count(config, old) != 1 {
			t.Fatalf("nginx.conf should have %q once", old)
		}
		config = strings.Replace(config, old, replacement, 1)
	}
	check(t, os.WriteFile(filepath.Join(folder, "nginx.conf"), []byte(config), 0o600))
	binary, err := exec.LookPath("nginx")
	if err != nil {
		binary = "/usr/sbin/nginx" // Debian leaves it off an ordinary user's PATH.
	}
	nginx := exec.Command(binary, "-p", folder, "-c", "nginx.conf", "-e", "stderr", "-g", "daemon off; master_process off; pid pid; error_log stderr;")
	var log strings.Builder
	nginx.Stderr = &log
	if err := nginx.Start(); err != nil {
		t.Fatalf("these tests need nginx; run make programs: %v", err)
	}
	t.Cleanup(func() {
		if kill(nginx); t.Failed() {
			t.Logf("nginx said:\n%.4000s", log.String())
		}
	})
	for deadline := time.Now().Add(testTimeout); d.status("/healthz") != http.StatusOK; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("nothing answers through nginx")
		}
	}
}

// serveNames stands in for Docker's name server, and returns its address.
func (d *deployment) serveNames() string {
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	check(d.t, err)
	d.t.Cleanup(func() { socket.Close() })
	go func() {
		for packet := make([]byte, 512); ; {
			n, asker, err := socket.ReadFrom(packet)
			if errors.Is(err, net.ErrClosed) {
				return
			}
			var message dnsmessage.Message
			if message.Unpack(packet[:n]) != nil || len(message.Questions) != 1 {
				continue
			}
			message.Response = true
			for _, host := range *d.hosts.Load() {
				message.Answers = append(message.Answers, dnsmessage.Resource{
					Header: dnsmessage.ResourceHeader{Name: message.Questions[0].Name, Class: dnsmessage.ClassINET, TTL: 600},
					Body:   &dnsmessage.AResource{A: netip.MustParseAddr(host).As4()},
				})
			}
			answer, _ := message.Pack()
			_, _ = socket.WriteTo(answer, asker) // nginx asks again.
		}
	}()
	return socket.LocalAddr().String()
}

var browser = &http.Client{Timeout: attemptTimeout, Transport: &http.Transport{DisableKeepAlives: true}}

// status follows redirects, and returns 0 if no answer comes.
func (d *deployment) status(path string) int {
	response, err := browser.Get(d.url + path)
	if err != nil {
		return 0
	}
	response.Body.Close()
	return response.StatusCode
}
