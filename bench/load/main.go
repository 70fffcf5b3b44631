// Command load measures Downhill's server. It starts the server itself, on loopback, and takes no other address.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"
)

type scenario struct {
	name    string
	measure func(*bench) error
	capped  bool // the server's memory
}

var scenarios = []scenario{
	{name: "features", measure: features},
	{name: "rate", measure: updateRate},
	{name: "crowd", measure: crowd},
	{name: "heavy", measure: crowdBesideHeavyUsers},
	{name: "inspect", measure: classInspects},
	{name: "class", measure: wholeClass},
	{name: "room", measure: lecture},
	{name: "idle", measure: idleSessions},
	{name: "wide", measure: wide},
	{name: "strain", measure: strain, capped: true},
}

// overtime is how long a scenario may take beyond its timed phases.
const overtime = 6 * time.Minute

type options struct {
	binary, profiles, cgroup string
	duration                 time.Duration
	scale                    float64
}

// bench is one scenario in progress, with a server of its own.
type bench struct {
	options
	*table
	*child
	ctx context.Context
}

// many scales a number of clients.
func (b *bench) many(count int) int { return max(1, int(float64(count)*b.scale)) }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "load:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	if role := os.Getenv(roleVariable); role != "" {
		return serve(ctx, role)
	}
	debug.SetGCPercent(800) // The generator's own pauses would count as the server's.
	var names []string
	for _, s := range scenarios {
		names = append(names, s.name)
	}
	var o options
	only := flag.String("only", strings.Join(names, ","), "the `scenarios` to run")
	flag.StringVar(&o.binary, "server", filepath.Join(".tools", "downhill"), "the built server's `file`")
	flag.StringVar(&o.profiles, "profile", "", "`folder` for a CPU profile of each scenario's server, which is then this command's own build of it")
	flag.StringVar(&o.cgroup, "cgroup", "", "the `folder` of an empty cgroup, in which strain caps the server as a container would")
	flag.DurationVar(&o.duration, "time", 5*time.Second, "how long each timed phase lasts")
	flag.Float64Var(&o.scale, "scale", 1, "multiplies the numbers of clients; below 1, no verdicts are given")
	flag.Parse()
	if flag.NArg() > 0 || o.duration < 100*time.Millisecond || !(o.scale > 0) {
		return errors.New("give flags only, with -time at least 100ms and -scale above 0 (see -help)")
	}
	var chosen []scenario
	for name := range strings.SplitSeq(*only, ",") {
		i := slices.Index(names, name)
		if i < 0 {
			return fmt.Errorf("no scenario %q: choose from %s", name, strings.Join(names, ", "))
		}
		chosen = append(chosen, scenarios[i])
	}
	results := newTable(os.Stdout, o.scale >= 1)
	var failures error
	for _, s := range chosen {
		if err := s.run(ctx, o, results); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", s.name, err))
		}
	}
	return failures
}

func (s scenario) run(ctx context.Context, o options, results *table) (err error) {
	ctx, cancel := context.WithTimeout(ctx, 8*o.duration+overtime)
	defer cancel()
	b := &bench{options: o, table: results, ctx: ctx}
	switch {
	case o.profiles != "":
		b.child, err = startSelf(ctx, filepath.Join(o.profiles, s.name+".pprof"))
	case s.capped:
		b.child, err = startCapped(ctx, o)
	default:
		b.child, err = startChild(ctx, []string{o.binary})
	}
	if err != nil {
		return err
	}
	defer b.stop()
	return s.measure(b)
}
