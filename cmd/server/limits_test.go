package main

import (
	"errors"
	"net/http"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"downhill/internal/server"
	"downhill/internal/server/probe"
	"downhill/internal/stream/wire"
)

func TestMemoryIsLimitedByTheContainerOrASmallMachine(t *testing.T) {
	size := func(bytes uint64) memlimit.Provider {
		if bytes == 0 {
			return func() (uint64, error) { return 0, errors.New("unknown") }
		}
		return memlimit.Limit(bytes)
	}
	for _, c := range [][3]uint64{ // container, machine, want
		{0, 512e6, 512e6}, {0, 3e9, 3e9}, {0, 16e9, 0}, {0, 0, 0}, {1e9, 16e9, 1e9}, {8e9, 16e9, 8e9}, {4e9, 1e9, 1e9}, {1e9, 0, 1e9},
	} {
		if got, _ := memorySize(2.2e9, size(c[0]), size(c[1]))(); got != c[2] {
			t.Errorf("a cap of %d on a machine of %d gave %d, want %d", c[0], c[1], got, c[2])
		}
	}
}

func TestConnectionsFitTheOpenFiles(t *testing.T) {
	for _, c := range [][4]int{ // limit, sessions asked for, sessions, spare (0 is the default)
		{65536, 6000, 6000, 0}, {256, 6000, 144, 48}, {1024, 100, 100, 860}, {20064, 50000, 18000, 2000},
	} {
		config := server.Config{MaxSessions: c[1]}
		if err := fitOpenFiles(&config, uint64(c[0])); err != nil || config.MaxSessions != c[2] || config.SpareConnections != c[3] {
			t.Errorf("%v gave %d and %d, %v", c, config.MaxSessions, config.SpareConnections, err)
		}
	}
	if err := fitOpenFiles(&server.Config{MaxSessions: 6000}, 40); err == nil || !strings.Contains(err.Error(), "open files is 40") {
		t.Errorf("a limit of 40 gave %v", err)
	}
}

func TestWithFewOpenFilesEveryStudentGetsAnAnswer(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such limit")
	}
	command := program(t, "-addr", "127.0.0.1:0")
	shell, err := exec.LookPath("sh")
	check(t, err)
	command.Path, command.Args = shell, append([]string{"sh", "-c", `ulimit -n 256 && exec "$@"`, "sh"}, command.Args...)
	var log strings.Builder
	command.Stderr = &log
	address, admitted := startProgram(t, command), 0
	for student := range 300 {
		// Each has a browser of its own, which keeps its connection if it may.
		own := &http.Client{Transport: &http.Transport{}, Timeout: time.Minute}
		t.Cleanup(own.CloseIdleConnections)
		response, err := own.Head(address + "/join")
		if err != nil {
			t.Fatalf("student %d: %v", student, err)
		}
		response.Body.Close()
		page, err := probe.Dial(t.Context(), address, nil)
		check(t, err)
		t.Cleanup(page.Close)
		_ = page.Send(t.Context(), wire.Request{Type: "scene", Link: "surface=bowl&run=gd"}) // The read tells.
		if _, err := page.Read(t.Context()); err == nil {
			admitted++
		} else if !probe.TurnedAway(err) {
			t.Fatalf("student %d: %v", student, err)
		}
	}
	_, _ = command.Process.Kill(), command.Wait()
	if admitted != 144 || !strings.Contains(log.String(), "ulimit -n") {
		t.Errorf("%d were admitted, and the log reads %s", admitted, log.String())
	}
}
