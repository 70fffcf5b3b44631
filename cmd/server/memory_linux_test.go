package main

import (
	"regexp"
	"strconv"
	"syscall"
	"testing"
)

func TestTheAllowanceNeverOutgrowsThisMachine(t *testing.T) {
	var machine syscall.Sysinfo_t
	check(t, syscall.Sysinfo(&machine))
	total := float64(machine.Totalram) * float64(machine.Unit)
	if total > 300e9 {
		t.Skip("this machine has room for a million sessions")
	}
	t.Setenv("GOMEMLIMIT", "")
	command := program(t, "-addr", "127.0.0.1:0", "-max-sessions", "1000000")
	defer kill(command)
	metrics := fetch(t, startProgram(t, command)+"/metrics")
	limit, err := strconv.ParseFloat(regexp.MustCompile(`\ngo_gc_gomemlimit_bytes (\S+)`).FindStringSubmatch(metrics)[1], 64)
	if err != nil || limit > total*0.67 {
		t.Errorf("the limit is %g of %g bytes, %v", limit, total, err)
	}
}
