package plan

import (
	"context"
	"runtime"
	"slices"
	"strconv"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"

	"downhill/internal/base/pool"
	"downhill/internal/scene"
)

// Parser is a scene.Parser that gives fresh links half of the processors at most.
//
// Surveying a formula, reading a table and tuning a rate take milliseconds and cannot be done in slices,
// so such links queue. One that needs only what the parser remembers, as in any drag, goes straight through.
type Parser struct {
	*scene.Parser
	desks *semaphore.Weighted
	// familiar is smaller than the scene parser's own memory, so what it holds is still there.
	familiar *lru.Cache[string, bool]
}

func newParser() *Parser {
	familiar, _ := lru.New[string, bool](160) // Only a size below 1 fails.
	return &Parser{scene.NewParser(), semaphore.NewWeighted(int64(max(1, runtime.GOMAXPROCS(0)/2))), familiar}
}

// Parse is scene.Parser.Parse, except that it may refuse as busy.
func (p *Parser) Parse(link scene.Link) (*scene.Scene, error) { return p.ParseWith(link, "") }

// ParseWith is scene.Parser.ParseWith, except that it may refuse as busy.
func (p *Parser) ParseWith(link scene.Link, table string) (*scene.Scene, error) {
	key := costlyPart(link)
	if known, _ := p.familiar.Get(key); known && link.Get("data") == "" && (table == "" || link.Get("table") != "") {
		return p.Parser.ParseWith(link, table)
	}
	if err := p.sit(); err != nil {
		return nil, err
	}
	defer p.desks.Release(1)
	s, err := p.Parser.ParseWith(link, table)
	if err == nil {
		p.IsShowcase(s) // The first call for a surface tunes its race.
	}
	p.familiar.Add(key, err == nil) // A refused link can displace a surface too.
	return s, err
}

// Repair is scene.Parser.Repair, except that a busy server leaves the link as it is.
func (p *Parser) Repair(link scene.Link) scene.Link {
	if p.sit() != nil {
		return link
	}
	defer p.desks.Release(1)
	return p.Parser.Repair(link)
}

func (p *Parser) sit() error {
	ctx, cancel := context.WithTimeout(context.Background(), pool.LongestWait)
	defer cancel()
	if p.desks.Acquire(ctx, 1) != nil {
		return pool.ErrBusy
	}
	return nil
}

// costlyPart returns a key for what a link needs worked out: its surface and, if a rate is to be tuned, its start and runs.
func costlyPart(link scene.Link) string {
	isRun := func(pair scene.Pair) bool { return pair.Key == "run" }
	tuned := !slices.ContainsFunc(link, isRun) ||
		slices.ContainsFunc(link, func(pair scene.Pair) bool {
			return isRun(pair) && (!strings.Contains(pair.Value, ",lr:") || strings.Contains(pair.Value, ":auto"))
		})
	parts := append(make([]string, 0, 32), strconv.FormatBool(tuned))
	for _, pair := range link {
		if !cheapKeys[pair.Key] && (tuned || !isRun(pair) && pair.Key != "start") {
			parts = append(parts, pair.Key, pair.Value)
		}
	}
	return keyOf(parts...)
}

var cheapKeys = func() map[string]bool {
	keys := map[string]bool{"box": true, scene.Steps.Key: true, scene.Tolerance.Key: true}
	for _, key := range scene.ScreenKeys {
		keys[key.Key] = true
	}
	return keys
}()
