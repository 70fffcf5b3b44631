package plan

import (
	"slices"
	"strconv"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"downhill/internal/scene"
)

// Parser is a scene.Parser that makes new links queue.
//
// Surveying a formula, reading a table and tuning a rate take milliseconds and cannot be done in slices,
// so such links queue. One that needs only what the parser remembers, as in any drag, goes straight through.
type Parser struct {
	*scene.Parser
	// Acquire waits for a new link's turn. The default never waits.
	Acquire func() (release func(), err error)
	// familiar is smaller than the scene parser's own memory, so what it holds is still there.
	familiar *lru.Cache[string, bool]
}

func newParser() *Parser {
	familiar, _ := lru.New[string, bool](160) // Only a size below 1 fails.
	return &Parser{scene.NewParser(), func() (func(), error) { return func() {}, nil }, familiar}
}

// Parse is scene.Parser.Parse, except that it may refuse as busy.
func (p *Parser) Parse(link scene.Link) (*scene.Scene, error) { return p.ParseWith(link, "") }

// ParseWith is scene.Parser.ParseWith, except that it may refuse as busy.
func (p *Parser) ParseWith(link scene.Link, table string) (*scene.Scene, error) {
	key := costlyPart(link)
	if known, _ := p.familiar.Get(key); known && link.Get("data") == "" && (table == "" || link.Get("table") != "") {
		return p.Parser.ParseWith(link, table)
	}
	release, err := p.Acquire()
	if err != nil {
		return nil, err
	}
	defer release()
	s, err := p.Parser.ParseWith(link, table)
	if err == nil {
		p.IsShowcase(s) // The first call for a surface tunes its race.
	}
	p.familiar.Add(key, err == nil) // A refused link can displace a surface too.
	return s, err
}

// Repair is scene.Parser.Repair, except that a busy server leaves the link as it is.
func (p *Parser) Repair(link scene.Link) scene.Link {
	release, err := p.Acquire()
	if err != nil {
		return link
	}
	defer release()
	return p.Parser.Repair(link)
}

// costlyPart returns a key for what a link needs worked out: its surface and, if a rate is to be tuned, its start and runs.
func costlyPart(link scene.Link) string {
	isRun := func(pair scene.Pair) bool { return pair.Key == "run" }
	tuned := !slices.ContainsFunc(link, isRun) ||
		slices.ContainsFunc(link, func(pair scene.Pair) bool {
			return isRun(pair) && (!strings.Contains(pair.Value, ",lr:") || strings.Contains(pair.Value, ":auto"))
		})
	effects := []scene.Effect{scene.OnSurface}
	if tuned {
		effects = append(effects, scene.OnTuning)
	}
	return keyOfLink(link.Only(effects...), strconv.FormatBool(tuned))
}
