package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"downhill/internal/server/probe"
)

// TestMain lets a test start this binary as the program, to see its exit status and send it signals.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_DOWNHILL") != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func program(t *testing.T, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	command := exec.CommandContext(ctx, os.Args[0], args...)
	command.Env = append(os.Environ(), "RUN_AS_DOWNHILL=1")
	return command
}

// runBriefly returns at once even if the server starts.
func runBriefly(args ...string) (string, error) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	var out strings.Builder
	err := run(ctx, append([]string{"-addr", "127.0.0.1:0"}, args...), &out)
	return out.String(), err
}

func lessonFolder(t *testing.T, text string) string {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "mine.md"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestHelpNamesEveryFlagAndSucceeds(t *testing.T) {
	out, err := program(t, "-help").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"-addr", "localhost:8080", "-public-url", "-trusted-proxies", "-redis", "-lessons", "-max-sessions", "-version", "DOWNHILL_PUBLIC_URL"} {
		if !strings.Contains(string(out), want) {
			t.Errorf("%s is not in:\n%s", want, out)
		}
	}
	if _, err := runBriefly("-h"); !errors.Is(err, flag.ErrHelp) {
		t.Errorf("-h gave %v", err)
	}
}

func TestVersion(t *testing.T) {
	version = "v1.2.3"
	t.Cleanup(func() { version = "" })
	if out, err := runBriefly("-version"); out != "downhill v1.2.3\n" || err != nil {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestTheEnvironmentSetsWhatFlagsDoNot(t *testing.T) {
	for name, value := range map[string]string{
		"ADDR": ":1", "PUBLIC_URL": "https://a.example", "TRUSTED_PROXIES": "10.0.0.1", "REDIS": "redis://b.example", "LESSONS": "c", "MAX_SESSIONS": "7",
	} {
		t.Setenv("DOWNHILL_"+name, value)
	}
	want := options{addr: ":1", publicURL: "https://a.example", proxies: "10.0.0.1", redis: "redis://b.example", lessons: "c", maxSessions: 7}
	if got, err := readOptions(nil, io.Discard); got != want || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
	want.addr = ":2"
	if got, err := readOptions([]string{"-addr", ":2"}, io.Discard); got != want || err != nil {
		t.Errorf("with a flag, got %+v, %v", got, err)
	}
	t.Setenv("DOWNHILL_MAX_SESSIONS", "many")
	if _, err := readOptions(nil, io.Discard); err == nil || !strings.Contains(err.Error(), "DOWNHILL_MAX_SESSIONS") {
		t.Errorf("a bad value gave %v", err)
	}
}

func TestOptionsReachTheServer(t *testing.T) {
	config, err := options{publicURL: "https://a.example/", proxies: "10.0.0.1, 192.168.0.0/16,::1", maxSessions: 7}.config()
	if err != nil {
		t.Fatal(err)
	}
	if config.PublicURL.Host != "a.example" || config.MaxSessions != 7 || !slices.Equal(config.TrustedProxies, []string{"10.0.0.1/32", "192.168.0.0/16", "::1/128"}) {
		t.Errorf("got %+v", config)
	}
}

func TestEachBadFlagIsNamed(t *testing.T) {
	for _, c := range [][3]string{
		{"-port", "80", "not defined: -port (see -help)"},
		{"serve", "now", `unexpected argument "serve"`},
		{"-addr", "8080", "cannot listen on -addr 8080"},
		{"-addr", "127.0.0.1:99999", "cannot listen on -addr 127.0.0.1:99999"},
		{"-max-sessions", "0", "-max-sessions must be 1 or more, not 0"},
		{"-max-sessions", "9223372036854775807", "-max-sessions must be 1000000 or less"},
		{"-max-sessions", "many", `"many" for flag -max-sessions`},
		{"-public-url", "a.example", `-public-url must be a scheme and host with no path`},
		{"-public-url", "ftp://a.example", `not "ftp://a.example"`},
		{"-public-url", "https://a.example/downhill", `not "https://a.example/downhill"`},
		{"-trusted-proxies", "10.0.0.1,proxy", `-trusted-proxies: "proxy" is neither`},
		{"-redis", "http://a.example", "-redis: "},
		{"-lessons", filepath.Join(t.TempDir(), "absent"), "absent is not a folder"},
		{"-lessons", lessonFolder(t, "# Mine\n\n/?surface=blow"), "mine.md:3: surface: "},
	} {
		if out, err := runBriefly(c[0], c[1]); out != "" || err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s %s printed %q and gave %v, want %q", c[0], c[1], out, err, c[2])
		}
	}
}

func TestAPortInUseIsExplainedAndFails(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	_, err = program(t, "-addr", taken.Addr().String()).Output()
	exit, ok := errors.AsType[*exec.ExitError](err)
	if !ok || exit.ExitCode() != 1 || !strings.HasPrefix(string(exit.Stderr), "downhill: "+taken.Addr().String()+" is already in use") {
		t.Errorf("got %#v", err)
	}
}

func TestASignalStopsItCleanlyWithAPageConnected(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send these signals to a process")
	}
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		command := program(t, "-addr", "127.0.0.1:0", "-lessons", lessonFolder(t, "# My own\n/?surface=bowl"))
		address := startProgram(t, command)
		if index := fetch(t, address+"/lessons"); !strings.Contains(index, "My own") {
			t.Errorf("the index is %s", index)
		}
		page, err := probe.Dial(t.Context(), address, nil)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(page.Close)
		if err := errors.Join(command.Process.Signal(signal), command.Wait()); err != nil {
			t.Errorf("after %v: %v", signal, err)
		}
	}
}

// startProgram returns the address that the program says it has.
func startProgram(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	out, err := command.StdoutPipe()
	if err = errors.Join(err, command.Start()); err != nil {
		t.Fatal(err)
	}
	greeting, err := bufio.NewReader(out).ReadString('\n')
	address, ok := strings.CutPrefix(strings.TrimSpace(greeting), "Downhill is running at ")
	if !ok {
		t.Fatalf("it said %q, %v", greeting, err)
	}
	return address
}

func fetch(t *testing.T, address string) string {
	t.Helper()
	response, err := http.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return string(body)
}

func freePort(t *testing.T) string {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer free.Close()
	return strings.TrimPrefix(free.Addr().String(), "127.0.0.1:")
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
