package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"downhill/internal/classroom/room"
	"downhill/internal/classroom/room/redistest"
)

func TestARedisThatCannotWorkIsExplainedAtTheStart(t *testing.T) {
	docs, err := os.ReadFile("../../docs/deployment.md")
	check(t, err)
	documented := regexp.MustCompile(`ACL SETUSER downhill on >PASSWORD (.+)`).FindSubmatch(docs)[1]
	guarded := redistest.Start(t, strings.Fields("--requirepass right --user enough on >right "+string(documented)+
		" --user deaf on >right ~* resetchannels +@all --user reader on >right ~* &* +@all -hset")...).URL
	as := func(user string) string { return strings.Replace(guarded, "//", "//"+user+"@", 1) }
	for address, want := range map[string]string{
		guarded:              "password is wrong or missing",
		as(":hunter2"):       "password is wrong or missing",
		as("deaf:right"):     "channel",
		as("reader:right"):   "'hset'",
		as(":right") + "/99": "DB index is out of range",
		// The cluster's own port is the usual one plus 10,000, which may be too high.
		redistest.Start(t, "--cluster-enabled", "yes", "--cluster-port", freePort(t)).URL: "cluster mode",
	} {
		out, err := program(t, "-addr", "127.0.0.1:0", "-redis", address).CombinedOutput()
		if err == nil || !strings.HasPrefix(string(out), "downhill: -redis: ") || !strings.Contains(string(out), want) || strings.Contains(string(out), "hunter2") {
			t.Errorf("%s gave %s, want %q", address, out, want)
		}
	}
	check(t, room.CheckRedis(t.Context(), as("enough:right")))
}

func TestARedisThatMayRecoverIsWarnedOf(t *testing.T) {
	full, absent := redistest.Start(t, "--maxmemory", "1"), redistest.Start(t)
	absent.Stop()
	for address, want := range map[string]string{full.URL: "maxmemory", absent.URL: "refused"} {
		command := program(t, "-addr", "127.0.0.1:0", "-redis", address)
		var log strings.Builder
		command.Stderr = &log
		startProgram(t, command)
		if _, _ = command.Process.Kill(), command.Wait(); !strings.Contains(log.String(), want) {
			t.Errorf("the log lacks %q: %s", want, log.String())
		}
	}
}

func TestTheComposeFilesRedisMakesRoomWhenFull(t *testing.T) {
	compose, err := os.ReadFile("../../deploy/compose.yaml")
	check(t, err)
	flags := strings.Fields(string(regexp.MustCompile(`command: redis-server --save "" (.+)`).FindSubmatch(compose)[1]))
	store, err := room.Redis(redistest.Start(t, append(flags, "--maxmemory", "4mb")...).URL)
	check(t, err)
	defer store.Close()
	for i := range 200 {
		check(t, store.Remember(t.Context(), fmt.Sprint("abandoned", i), map[string]string{"table": strings.Repeat("x", 50_000)}, time.Hour))
	}
}
