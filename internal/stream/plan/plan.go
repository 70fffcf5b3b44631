// Package plan turns a scene into the plan that a session sends: contours, paths and controls.
package plan

import (
	"context"
	"encoding/binary"
	"hash/maphash"
	"math"
	"slices"
	"strconv"

	lru "github.com/hashicorp/golang-lru/v2"

	"downhill/internal/analysis/inspect"
	"downhill/internal/base/i18n"
	"downhill/internal/base/pool"
	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/scene"
	"downhill/internal/session"
	"downhill/internal/stream/wire"
	"downhill/internal/surface/contour"
)

// Planner makes plans, and remembers the parts that many pages ask for. It is safe for concurrent use.
type Planner struct {
	Parser   *Parser
	workers  *pool.Pool
	controls Controls
	frames   *lru.Cache[string, []byte]
}

// Controls renders the parts of the page that depend on the scene.
type Controls interface {
	// Shape is the same for two lists of runs only if their controls are, apart from the values.
	Shape(s *scene.Scene) string
	// Render returns the HTML of each block of controls.
	Render(ctx context.Context, s *scene.Scene, language *i18n.Language) (map[string]string, error)
}

// NewPlanner returns a planner whose heavy work goes through a pool.
func NewPlanner(workers *pool.Pool, controls Controls) *Planner {
	frames, _ := lru.New[string, []byte](256) // Only a size below 1 fails.
	return &Planner{newParser(), workers, controls, frames}
}

// Header describes a scene to the page. It names each part by its key.
type Header struct {
	Link     string `json:"link"`
	Showcase bool   `json:"showcase,omitempty"`
	// Hidden says that a question hides the runs, so there are no paths and no controls.
	Hidden bool `json:"hidden,omitempty"`
	// ProjectedStart is where the runs begin, if the start is outside their region.
	ProjectedStart *[2]float64 `json:"projectedStart,omitempty"`
	// Tuned is the link's key of that name. A surface's own race leaves it out of the link until something is changed.
	Tuned    string  `json:"tuned,omitempty"`
	Surface  string  `json:"surface"`
	Contours string  `json:"contours,omitempty"`
	Curve    string  `json:"curve,omitempty"` // in place of contours
	Controls string  `json:"controls,omitempty"`
	Table    string  `json:"table,omitempty"`
	Runs     []Entry `json:"runs"`
}

// Entry is one run in a header.
type Entry struct {
	Path  string `json:"path,omitempty"`
	Label string `json:"label"`
	Look  int    `json:"look"`
	// Rows is the number of gradients that a step needs, and Random says that the seed decides the path.
	Rows   int  `json:"rows,omitempty"`
	Random bool `json:"random,omitempty"`
	// Epochs is how many passes over the data a step makes. Searches says that it evaluates more than one point.
	Epochs   float64 `json:"epochs,omitempty"`
	Searches bool    `json:"searches,omitempty"`
	// Settings spells the run's values while a question hides its controls.
	Settings string `json:"settings,omitempty"`
	// Rule is what the editor of a typed rule shows.
	Rule *inspect.Reading `json:"rule,omitempty"`
}

// Surface is what the page shows of a surface besides its contours.
type Surface struct {
	TeX     string `json:"tex"`
	Text    string `json:"text,omitempty"` // of a built-in J, which needs no typesetter
	Formula string `json:"formula,omitempty"`
	// Variable is "x" or "y" if J has only that one.
	Variable string `json:"variable,omitempty"`
	// Start and Box are where the surface opens, and so are not the user's choices.
	Start  [2]float64   `json:"start"`
	Box    [4]float64   `json:"box"`
	Minima [][2]float64 `json:"minima"`
	Floor  *float64     `json:"floor,omitempty"`
	Rows   int          `json:"rows,omitempty"`
	// Automatic says that the table is standardized, or not, as the server would choose.
	Automatic bool `json:"automatic,omitempty"`
	// Network is nil unless J is a network's loss.
	Network *Network `json:"network,omitempty"`
}

// Options say who a plan is for.
type Options struct {
	Language *i18n.Language
	Draft    bool   // paths need only screen precision
	Coarse   bool   // and a draft less than that, for a slow link
	Table    string // the scene's table, for a page that did not bring it
}

// Plan returns the whole of a scene.
func (p *Planner) Plan(s *scene.Scene, options Options) *session.Plan {
	header, parts := p.background(s, options.Language, true)
	link := s.Link()
	p.spell(header, s, link)
	header.Controls = keyOfLink(link.Only(scene.OnControls), "controls", options.Language.Code, p.controls.Shape(s))
	parts = append(parts, p.cached(header.Controls, 0, func(ctx context.Context) ([]byte, error) {
		blocks, err := p.controls.Render(ctx, s, options.Language)
		return wire.Append(nil, wire.Document, header.Controls, wire.JSON(blocks)), err
	}))
	if options.Table != "" {
		header.Table = keyOf("table", s.Table.Hash)
		parts = append(parts, document(header.Table, len(options.Table), func() any { return options.Table }))
	}
	labels, looks, paths := s.Labels(options.Language), s.Looks(), p.paths(s, link, options)
	for i := range s.Runs {
		spec := s.Spec(i)
		header.Runs = append(header.Runs, Entry{
			Path: paths[i].Key, Label: labels[i], Look: looks[i], Rows: spec.GradientsPerStep(), Random: spec.Random(),
			Epochs: spec.EpochsPerStep(), Searches: spec.ExtraEvaluations() > 0, Rule: readingOf(&s.Runs[i], options.Language),
		})
		if s.Network != nil {
			entry, spec := &header.Runs[i], s.Training(i)
			entry.Rows, entry.Random, entry.Epochs = spec.RowsPerStep(), true, spec.Epochs(s.Network.Rows())
		}
		if !slices.ContainsFunc(parts, func(twin session.Part) bool { return twin.Key == paths[i].Key }) {
			parts = append(parts, paths[i])
		}
	}
	return &session.Plan{Header: wire.JSON(header), Parts: parts}
}

func readingOf(r *scene.Run, language *i18n.Language) *inspect.Reading {
	if r.Method.ID != optim.TypedID {
		return nil
	}
	reading := inspect.Read(&r.Settings, language)
	if r.Broken != nil {
		reading.Error = new(r.Broken.Error.In(language))
	}
	return reading
}

// spell puts the whole link in a header.
func (p *Planner) spell(header *Header, s *scene.Scene, link scene.Link) {
	header.Showcase = p.Parser.IsShowcase(s)
	link, tuned := link.Without("tuned"), s.Tuned(header.Showcase)
	if header.Showcase {
		header.Tuned = tuned
	} else if tuned != "" {
		link = append(link, scene.Pair{Key: "tuned", Value: tuned})
	}
	header.Link = link.String()
}

// Hidden returns what a class needs to reason about a scene, and neither its paths nor its minima.
// The presenter's page, which goes on editing the scene, also gets the whole link.
func (p *Planner) Hidden(s *scene.Scene, language *i18n.Language, forPresenter bool) *session.Plan {
	header, parts := p.background(s, language, false)
	header.Hidden = true
	if forPresenter {
		p.spell(header, s, s.Link())
	} else {
		header.Link = s.Link().Only(scene.Public).String()
	}
	for i, label := range s.Labels(language) {
		header.Runs = append(header.Runs, Entry{Label: label, Look: s.Looks()[i], Settings: s.Settings(i, language)})
	}
	return &session.Plan{Header: wire.JSON(header), Parts: parts}
}

// The plot shapes, as width over height, that contours cover. The page crops a plot that is longer or taller.
const (
	TallestPlot = 0.7
	WidestPlot  = 2.4
)

// Cover returns the part of the plane that a viewport's contours cover.
func Cover(box plane.Box) plane.Box {
	return plane.Around(box.Centre(), plane.Vec{X: box.Fit(WidestPlot).Size().X, Y: box.Fit(TallestPlot).Size().Y}).Grow(1.01)
}

func (p *Planner) background(s *scene.Scene, language *i18n.Language, withMinima bool) (*Header, []session.Part) {
	header := &Header{
		Surface: keyOf("surface", s.Key, strconv.FormatBool(withMinima), language.Code),
		Runs:    make([]Entry, 0, len(s.Runs)),
	}
	var drawing session.Part
	if s.ShowsCurve() {
		drawing = p.curve(s)
		header.Curve = drawing.Key
	} else {
		drawing = p.contours(s)
		header.Contours = drawing.Key
	}
	if !s.Region.Contains(s.Start) {
		header.ProjectedStart = new(s.Region.Project(s.Start).Pair())
	}
	return header, append(make([]session.Part, 0, 4+len(s.Runs)),
		document(header.Surface, 0, func() any { return describe(s.SurfaceChoice, language, withMinima) }),
		drawing,
	)
}

func (p *Planner) contours(s *scene.Scene) session.Part {
	edges := s.Box.Edges()
	key := keyOf("contours", s.Key, exactly(edges[:]...))
	return p.cached(key, pool.SliceCost, func(ctx context.Context) (frame []byte, err error) {
		err = p.workers.Do(ctx, func() { frame = wire.AppendContours(nil, key, contour.Trace(s.Surface, Cover(s.Box))) })
		return frame, err
	})
}

func describe(t *scene.SurfaceChoice, language *i18n.Language, withMinima bool) Surface {
	l := Surface{
		TeX: t.TeX, Text: t.Text(), Formula: t.Surface.Formula, Variable: t.Surface.Variable(), Minima: [][2]float64{},
		Start: t.Surface.Start.Pair(), Box: t.Surface.Box.Edges(),
	}
	if withMinima {
		for _, minimum := range t.Surface.Minima {
			l.Minima = append(l.Minima, minimum.Pair())
		}
	}
	if floor, ok := t.Surface.Floor(); ok {
		l.Floor = &floor
	}
	if t.Surface.Fit != nil {
		l.Rows, l.Automatic = len(t.Surface.Fit.Rows), t.Table != nil && t.Table.Automatic
	}
	if t.Network != nil {
		l.Rows, l.Network = t.Network.Rows(), describeNetwork(t, language)
	}
	return l
}

func document(key string, size int, value func() any) session.Part {
	return session.Part{Key: key, Bytes: size, Open: func() session.Stream {
		return func(_ context.Context, message []byte) ([]byte, bool, error) {
			return wire.Append(message, wire.Document, key, wire.JSON(value())), false, nil
		}
	}}
}

// cached returns a part of one frame, which is built only if no page has needed it lately.
func (p *Planner) cached(key string, cost int, build func(context.Context) ([]byte, error)) session.Part {
	const usualSize = 32 << 10
	if cost > 0 && p.frames.Contains(key) {
		cost = 0
	}
	return session.Part{Key: key, Cost: cost, Bytes: usualSize, Open: func() session.Stream {
		return func(ctx context.Context, message []byte) (_ []byte, _ bool, err error) {
			frame, ok := p.frames.Get(key)
			if !ok {
				if frame, err = build(ctx); err == nil {
					p.frames.Add(key, frame)
				}
			}
			return append(message, frame...), false, err
		}
	}}
}

// keySeed is secret, so that nobody can craft a scene whose cached part another scene would be served.
var keySeed = maphash.MakeSeed()

func keyOf(parts ...string) string {
	var hash maphash.Hash
	hash.SetSeed(keySeed)
	for _, part := range parts {
		hash.WriteString(part)
		hash.WriteByte(0)
	}
	return strconv.FormatUint(hash.Sum64(), 36)
}

// keyOfLink is keyOf for some of a link and any other parts.
func keyOfLink(link scene.Link, others ...string) string {
	parts := append(make([]string, 0, 32), others...)
	for _, pair := range link {
		parts = append(parts, pair.Key, pair.Value)
	}
	return keyOf(parts...)
}

func exactly(values ...float64) string {
	bits := make([]byte, 0, 8*len(values))
	for _, value := range values {
		bits = binary.LittleEndian.AppendUint64(bits, math.Float64bits(value))
	}
	return string(bits)
}
