package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"time"
)

// table prints each row as soon as it is measured.
type table struct {
	out    io.Writer
	judged bool
}

func newTable(out io.Writer, judged bool) *table {
	t := &table{out, judged}
	t.print("what", "measured", "target", "verdict")
	return t
}

func (t *table) print(what, measured, target, verdict string) {
	_, _ = fmt.Fprintf(t.out, "%-60s %-42s %-20s %s\n", what, measured, target, verdict)
}

// note adds a row that has no target.
func (t *table) note(what, measured string) { t.print(what, measured, "", "") }

func (t *table) judge(what, measured, target string, met bool) {
	verdict := "MISSED"
	if !t.judged {
		verdict = "scaled down"
	} else if met {
		verdict = "met"
	}
	t.print(what, measured, target, verdict)
}

// judgeTail adds a row whose target is a 99th percentile.
func (t *table) judgeTail(what string, d delays, target time.Duration) {
	t.judge(what, d.String(), "p99 ≤ "+milliseconds(target), d.percentile(99) <= target)
}

type delays []time.Duration

// never is the delay of a request that got no answer.
const never = time.Duration(math.MaxInt64)

func (d delays) percentile(rank int) time.Duration {
	if len(d) == 0 {
		return never
	}
	slices.Sort(d)
	return d[(len(d)*rank+99)/100-1]
}

func (d delays) String() string {
	return "p50 " + milliseconds(d.percentile(50)) + ", p99 " + milliseconds(d.percentile(99))
}

func milliseconds(d time.Duration) string {
	switch {
	case d == never:
		return "never"
	case d < 10*time.Millisecond:
		return fmt.Sprintf("%.1f ms", 1000*d.Seconds())
	}
	return fmt.Sprintf("%.0f ms", 1000*d.Seconds())
}
