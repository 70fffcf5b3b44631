// Package scene reads and writes links. A scene is a value, and the link is its only spelling:
// the page, the socket, the API, lessons, rooms and figures all come through Parser.Parse.
package scene

import (
	"errors"
	"math"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"downhill/internal/base/problem"
	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
	"downhill/internal/maths/region"
	"downhill/internal/run"
	"downhill/internal/surface"
)

// Version is the link format that this release writes.
const Version = "1"

// The limits on a scene.
const (
	MaxRuns  = 12
	MaxSteps = 100_000
	// MaxWork limits runs × steps × rows, counted as run.Spec.BaseCost does: about five seconds of one core.
	MaxWork = 500_000_000
)

// The numbers that all runs of a scene share.
var (
	Scale     = param.Param{Key: "scale", AboveMin: true, Max: param.Unbounded, Slider: logarithmic(1e-3, 1e3)}.Or(1)
	Steps     = param.Param{Key: "steps", Min: 1, Max: MaxSteps, Whole: true, Slider: logarithmic(1, MaxSteps)}.Or(500)
	Tolerance = param.Param{Key: "tol", Max: param.Unbounded, Slider: logarithmic(1e-12, 0.1)}.Or(1e-6)
	Seed      = param.Param{Key: "seed", Max: math.MaxUint32, Whole: true}.Or(1)

	startParam = &param.Param{Key: "start", Min: -run.DivergedBeyond, Max: run.DivergedBeyond}
)

func logarithmic(from, to float64) param.Slider {
	return param.Slider{Scale: param.Log, From: from, To: to}
}

// Scene is a checked link with every absent value filled in.
type Scene struct {
	*SurfaceChoice
	Start       plane.Vec
	Steps       int
	Tolerance   float64
	Seed        uint32
	Region      *region.Region // nil unless runs are kept within one
	Definitions []*Definition
	Runs        []Run
	Box         plane.Box // the viewport
	Screen      Link      // the other keys about the screen, where not at their defaults

	parser *Parser
	tuned  []string // the values that the link left to the tuner
}

// Parser turns links into scenes, and remembers what was costly to work out. It is safe for concurrent use.
type Parser struct {
	surfaces *lru.Cache[string, *SurfaceChoice]
	networks *lru.Cache[string, *SurfaceChoice] // those with many rows, of which one can hold 9 MB
	tables   *lru.Cache[string, string]
	formulas *lru.Cache[string, string]
	defined  *lru.Cache[string, *Definition]
	tuned    *lru.Cache[string, float64]
	// runs holds runs by their canonical spelling, since most stay the same from one frame of a drag to the next.
	runs *lru.Cache[string, Run]
}

// NewParser returns a parser whose memory is bounded at about 250 MB.
func NewParser() *Parser {
	return &Parser{
		newCache[*SurfaceChoice](192), newCache[*SurfaceChoice](12), newCache[string](32), newCache[string](256), newCache[*Definition](128),
		newCache[float64](4096), newCache[Run](8192),
	}
}

func newCache[V any](size int) *lru.Cache[string, V] {
	cache, _ := lru.New[string, V](size) // Only a size below 1 fails.
	return cache
}

// Parse checks a link and resolves it. Any error is a *problem.Error that names the key at fault.
func (p *Parser) Parse(link Link) (*Scene, error) {
	if err := checkFormat(link); err != nil {
		return nil, err
	}
	r := &reader{link: link}
	s := &Scene{
		Steps:       int(r.setting(Steps)),
		Tolerance:   r.setting(Tolerance),
		Seed:        uint32(r.setting(Seed)),
		Screen:      r.screen(),
		Region:      r.region(),
		Definitions: p.definitions(r),
		parser:      p,
	}
	box := r.box()
	if s.SurfaceChoice = p.surface(r, s.Seed); r.err != nil {
		return nil, r.err
	}
	s.Start = r.start(s.Surface)
	if s.Network != nil {
		s.suitNetwork(r)
	} else {
		s.Screen = slices.DeleteFunc(s.Screen, onlyOnNetwork)
	}
	if r.fail(s.settleView(r)); r.err != nil {
		return nil, r.err
	}
	if s.Box = box; box == (plane.Box{}) {
		s.Box = framing(s.Surface.Box, s.Start)
	}
	s.placeRegion()
	if err := p.race(s, link); err != nil {
		return nil, err
	}
	return s, nil
}

// ParseWith is Parse for a link whose table, if it is not empty, travels beside it.
func (p *Parser) ParseWith(link Link, table string) (*Scene, error) {
	if table == "" {
		return p.Parse(link)
	}
	// Hashing a large table takes longer than a drag can spare, so try without it first.
	if hash := link.Get("table"); hash != "" && p.TableText(hash) == table {
		return p.Parse(link)
	}
	return p.Parse(link.With("data", table))
}

// start returns the surface's own if the key is absent. A loss in one variable needs only one number.
func (r *reader) start(l *surface.Surface) plane.Vec {
	if value, ok := param.Number(r.text(startParam.Key)); ok && l.Variable() != "" && math.Abs(value) <= startParam.Max {
		return plane.Vec{X: value, Y: value}.Without(l.Ignores)
	}
	if numbers := r.numbers(startParam, "x,y"); numbers != nil {
		return plane.VecOf(numbers)
	}
	return l.Start
}

func (r *reader) setting(s *param.Setting) float64 { return r.number(&s.Param, s.Default) }

func checkFormat(link Link) error {
	size := 0
	for _, pair := range link {
		if pair.Key != "data" {
			size += len(pair.Key) + len(pair.Value)
		}
	}
	if size > MaxLinkBytes || len(link) > maxPairs {
		return problem.New(problem.TooBig, "link", "error.link_size", "bytes", MaxLinkBytes, "keys", maxPairs)
	}
	if version := strings.TrimSpace(link.Get("v")); version != "" && version != Version {
		return invalid("v", "error.version", "value", problem.Quote(version), "known", Version)
	}
	return nil
}

// Spec returns everything that decides the numbers of the i-th run.
func (s *Scene) Spec(i int) run.Spec { return s.spec(&s.Runs[i]) }

func (s *Scene) spec(r *Run) run.Spec {
	return run.Spec{
		Config: r.Config, Surface: s.Surface, Region: s.Region,
		Start: s.Start, Steps: s.Steps, Tolerance: s.Tolerance, Seed: s.Seed,
	}
}

// Specs returns the spec of each run.
func (s *Scene) Specs() []run.Spec {
	specs := make([]run.Spec, len(s.Runs))
	for i := range specs {
		specs[i] = s.Spec(i)
	}
	return specs
}

// Link returns the canonical link. It spells out every value that affects a number, so that retuning
// never changes it, and names a table by its hash.
func (s *Scene) Link() Link {
	link := append(make(Link, 0, 16+len(s.Runs)+len(s.Screen)), Pair{"v", Version})
	link = append(link, s.pairs...)
	link = append(link,
		Pair{"start", formatList(s.Start.X, s.Start.Y)},
		Pair{Steps.Key, param.Format(float64(s.Steps))},
		Pair{Tolerance.Key, param.Format(s.Tolerance)},
		Pair{Seed.Key, param.Format(float64(s.Seed))},
	)
	if s.dataSeed != nil && *s.dataSeed != s.Seed {
		link = append(link, Pair{dataSeedParam.Key, param.Format(float64(*s.dataSeed))})
	}
	if s.Region != nil {
		link = append(link, Pair{RegionKey, formatRegion(s.Region)})
	}
	for _, d := range s.Definitions {
		link = append(link, Pair{d.Key, d.Text})
	}
	for i := range s.Runs {
		link = append(link, Pair{"run", s.Runs[i].String()})
	}
	edges := s.Box.Edges()
	return append(append(link, Pair{"box", formatList(edges[:]...)}), s.Screen...)
}

// Repair drops whatever Parse refuses, one value at a time, and returns the link that is left.
func (p *Parser) Repair(link Link) Link {
	for range 2 * MaxRuns {
		_, err := p.Parse(link)
		if err == nil || errors.Is(err, ErrTableMissing) {
			return link
		}
		repaired := link.Without(problem.From(err).Field)
		if problem.From(err).Field == RuleKey {
			if drafted := p.draftBrokenRules(link); drafted.Get(DraftKey) != "" {
				repaired = drafted
			}
		}
		if problem.From(err).Field == "run" {
			if s, err := p.Parse(repaired); err == nil {
				s.Definitions = p.definitions(&reader{link: link}) // With no runs, the scene has dropped some.
				repaired = append(repaired, soundRuns(s, link)...)
			}
		}
		if repaired.String() == link.String() {
			break
		}
		link = repaired
	}
	return nil
}
