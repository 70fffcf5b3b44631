package lesson_test

import (
	"fmt"
	"html"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"downhill/internal/base/i18n"
	"downhill/internal/classroom/lesson"
	"downhill/internal/maths/formula"
	"downhill/internal/maths/plane"
	"downhill/internal/run"
	"downhill/internal/scene"
)

var parser = scene.NewParser()

// page is a slide of a built-in lesson with its scene run, so that the text can be held against the runs.
type page struct {
	*testing.T
	race
	variants []race
	texts    []string // in each language
}

// race is a scene and its finished runs.
type race struct {
	*scene.Scene
	runs []path
}

type path struct{ *run.Trace }

func raceOf(t *testing.T, link scene.Link) race {
	t.Helper()
	s, err := parser.Parse(link)
	if err != nil {
		t.Fatal(err)
	}
	r := race{Scene: s}
	for _, spec := range s.Specs() {
		r.runs = append(r.runs, path{run.Complete(spec)})
	}
	return r
}

var tags = regexp.MustCompile(`<[^>]*>`)

// check takes one function for each slide of a lesson, so that no slide goes unchecked.
func check(t *testing.T, id string, claims ...func(p page)) {
	english, _, _ := lesson.BuiltIn().Find(id, i18n.English)
	slides := english.Slides[:len(english.Slides)-len(english.Tasks())] // The task on the last one has a test of its own.
	if len(claims) != len(slides) {
		t.Fatalf("%d slides, and claims for %d", len(slides), len(claims))
	}
	for i, slide := range slides {
		t.Run(fmt.Sprint("slide ", i+1), func(t *testing.T) {
			p := page{T: t, race: raceOf(t, slide.Scene.Link)}
			for _, variant := range slide.Variants {
				p.variants = append(p.variants, raceOf(t, variant.Link))
			}
			for _, language := range i18n.Languages {
				l, _, _ := lesson.BuiltIn().Find(id, language)
				text := html.UnescapeString(tags.ReplaceAllString(l.Slides[i].HTML, ""))
				p.texts = append(p.texts, strings.ReplaceAll(text, "−", "-"))
			}
			claims[i](p)
		})
	}
}

var numeral = regexp.MustCompile(`-?\d+(?:\.\d+)?`)

// says checks that every language prints the numbers in a text, and that the values round to them.
func (p page) says(numbers string, values ...float64) {
	p.Helper()
	printed := numeral.FindAllString(numbers, -1)
	if len(printed) != len(values) {
		p.Fatalf("%q is not %d numbers", numbers, len(values))
	}
	for i, number := range printed {
		want, _ := strconv.ParseFloat(number, 64)
		_, decimals, _ := strings.Cut(number, ".")
		if !(math.Abs(values[i]-want) <= 0.5*math.Pow10(-len(decimals))) {
			p.Errorf("the text says %s, and the scene gives %v", number, values[i])
		}
		for _, text := range p.texts {
			if !slices.Contains(numeral.FindAllString(text, -1), number) {
				p.Errorf("%s is not in: %s", number, text)
			}
		}
	}
}

func (p page) holds(claim string, truth bool) {
	p.Helper()
	if !truth {
		p.Errorf("untrue: %s", claim)
	}
}

func (p page) between(claim string, low, value, high float64) {
	p.Helper()
	if !(low <= value && value <= high) {
		p.Errorf("%s: %v is not from %v to %v", claim, value, low, high)
	}
}

// shows checks the keys about the screen that the text refers to.
func (p page) shows(query string) {
	p.Helper()
	for _, pair := range scene.ReadQuery(query) {
		p.holds("the screen has "+pair.Key+"="+pair.Value, p.Shown(pair.Key) == pair.Value)
	}
}

// with runs the slide's scene after a change that the reader is told of.
func (p page) with(query string, args ...any) race {
	p.Helper()
	link := p.Link()
	for _, pair := range scene.ReadQuery(fmt.Sprintf(query, args...)) {
		link = link.With(pair.Key, pair.Value)
	}
	return raceOf(p.T, link)
}

func (r race) curvatures() (least, greatest float64) {
	return r.Surface.Hessian(r.Start).Eigenvalues()
}

func (r path) at(t int) plane.Vec { return r.Points[t].Vec }

// move is the step that leaves point t.
func (r path) move(t int) plane.Vec { return r.at(t + 1).Sub(r.at(t)) }

// arrival is the step that the list of runs shows.
func (r path) arrival() float64 {
	if step := r.Outcome().Arrived; step != nil {
		return float64(*step)
	}
	return math.Inf(1)
}

// before returns the run as it was after t steps.
func (r path) before(t int) *run.Trace {
	trace := run.NewTrace(r.Spec, nil)
	trace.Advance(t)
	return trace
}

// rate is each coordinate's effective learning rate in step t.
func (r path) rate(t int) plane.Vec { return plane.VecOf(r.before(t).Optimizer.Scale) }

// ahead is where the step that leaves point t takes its gradient.
func (r path) ahead(t int) plane.Vec {
	if next := r.before(t + 1); next.Optimizer.Probed {
		return next.Probe()
	}
	return r.at(t)
}

// firstG is where the run's equations start G.
func (r path) firstG() float64 {
	var machine formula.Machine
	machine.Start(r.Rule(), []float64{0}, r.Values(nil, r.Rule()))
	machine.Step(1, 1, nil)
	if r.Rho > 0 {
		return machine.Value("G")[0] / r.Rho
	}
	return machine.Value("G")[0]
}

// most returns the greatest value of a measure over the points.
func (r path) most(measure func(run.Point) float64) float64 {
	greatest := math.Inf(-1)
	for _, point := range r.Points {
		greatest = max(greatest, measure(point))
	}
	return greatest
}

func x(p run.Point) float64 { return p.X }
func y(p run.Point) float64 { return p.Y }

// gap is the mean of J − J* over some steps.
func (r path) gap(from, to int) (mean float64) {
	floor, _ := r.Surface.Floor()
	for _, point := range r.Points[from : to+1] {
		mean += (point.Loss - floor) / float64(to+1-from)
	}
	return mean
}

// first returns the first step at which something is so, or -1.
func (r path) first(so func(run.Point) bool) float64 {
	return float64(slices.IndexFunc(r.Points, so))
}

// apart is the greatest distance between two runs at the same step.
func apart(a, b path) (distance float64) {
	for t := range min(a.T, b.T) + 1 {
		distance = max(distance, a.at(t).Sub(b.at(t)).Length())
	}
	return distance
}

// every reports whether something is so for each step from one up to another.
func every(from, to int, so func(t int) bool) bool {
	for t := from; t < to; t++ {
		if !so(t) {
			return false
		}
	}
	return from < to
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-6*math.Max(math.Abs(a), math.Abs(b))+1e-12 }

// sine is of the angle between two directions.
func sine(a, b plane.Vec) float64 { return math.Abs(a.X*b.Y-a.Y*b.X) / a.Length() / b.Length() }
