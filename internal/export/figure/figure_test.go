package figure

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"downhill/internal/base/palette"
	"downhill/internal/base/pool"
	"downhill/internal/base/problem"
	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/surface"
)

// race is the six classic methods on Beale's function.
func race() *Figure {
	l := surface.Beale.Build(nil)
	f := &Figure{Surface: &l, Box: l.Box, Start: l.Start, Step: -1, Width: DefaultWidth, Height: DefaultHeight}
	for i, method := range optim.Classics {
		settings, _ := method.Settings(optim.Textbook)
		settings.Rate = []float64{0.009, 0.009, 0.8, 0.02, 1, 0.5}[i]
		trace := run.Complete(run.Spec{Config: run.Config{Settings: settings}, Surface: &l, Start: l.Start, Steps: 500})
		f.Runs = append(f.Runs, Run{method.ID, "descending, step 500", palette.Looks[i], trace.Points, nil})
	}
	return f
}

// walk is one run through the given points, on a bowl.
func walk(points ...plane.Vec) *Figure {
	l := surface.Bowl.Build(nil)
	r := Run{Label: "walk", Look: palette.Looks[0]}
	for _, p := range points {
		r.Points = append(r.Points, run.Point{Vec: p})
	}
	return &Figure{Surface: &l, Box: plane.NewBox(-2, 2, -2, 2), Start: xy(-1.5, -1.5), Runs: []Run{r}, Step: -1, Width: 900, Height: 600}
}

// scribble is the worst case: twelve runs that jump about the plot for 100,000 steps.
func scribble() *Figure {
	source, points := rand.New(rand.NewPCG(1, 2)), make([]plane.Vec, 100_001)
	for i := range points {
		points[i] = xy(source.NormFloat64(), source.NormFloat64())
	}
	f := walk(points...)
	f.Runs = slices.Repeat(f.Runs, 12)
	return f
}

func pixels(t *testing.T, f *Figure) image.Image {
	t.Helper()
	var file bytes.Buffer
	if err := f.PNG(t.Context(), workers, &file); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// readSVG returns a figure's source, the names of its elements and its texts, by way of a strict XML parser.
func readSVG(t *testing.T, f *Figure) (source string, elements map[string]bool, texts []string) {
	t.Helper()
	var file strings.Builder
	if err := f.SVG(t.Context(), workers, &file); err != nil {
		t.Fatal(err)
	}
	elements = map[string]bool{}
	for decoder := xml.NewDecoder(strings.NewReader(file.String())); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return file.String(), elements, texts
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			elements[token.Name.Local] = true
		case xml.CharData:
			texts = append(texts, string(token))
		}
	}
}

// inkedNear reports whether the first run's colour shows at a point of the plane.
func inkedNear(f *Figure, picture image.Image, p plane.Vec) bool {
	l := f.arrange()
	frame := l.panels[0].frame
	perUnit := frame.Size().X / l.view.Size().X
	offset := p.Sub(l.view.Centre())
	at := frame.Centre().Add(xy(offset.X, -offset.Y).Times(perUnit)).Times(l.scale)
	c := color.RGBAModel.Convert(picture.At(int(at.X), int(at.Y))).(color.RGBA)
	return int(c.B) > int(c.R)+80
}

func TestPathsAreDrawnAtEqualScaleUpToTheStep(t *testing.T) {
	f := walk(xy(-1.5, -1.5), xy(-1.5, 1), xy(1.5, 1))
	for step, want := range map[int][2]bool{-1: {true, true}, 0: {false, false}, 1: {true, false}, 99: {true, true}} {
		f.Step = step
		picture := pixels(t, f)
		if got := [2]bool{inkedNear(f, picture, xy(-1.5, 0)), inkedNear(f, picture, xy(0.5, 1))}; got != want {
			t.Errorf("step %d: the two moves show as %v, want %v", step, got, want)
		}
		if picture.Bounds() != image.Rect(0, 0, 900, 600) {
			t.Errorf("the picture is %v", picture.Bounds())
		}
	}
}

func TestFarPointsKeepTheirDirection(t *testing.T) {
	f := walk(xy(0, 0.5), xy(1e300, 5e299), xy(-1e300, 1e300), xy(0, -1), xy(math.Inf(1), math.NaN()))
	picture := pixels(t, f)
	if !inkedNear(f, picture, xy(1, 1)) || !inkedNear(f, picture, xy(-1.5, 0.5)) {
		t.Error("the way out or the way back is missing")
	}
	if source, _, _ := readSVG(t, f); strings.Contains(source, "NaN") || strings.Contains(source, "Inf") || strings.Contains(source, "00000") {
		t.Error("the SVG holds a wild number")
	}
}

func TestUserTextStaysText(t *testing.T) {
	f := race()
	f.Title, f.Caption = `</title><script>alert("x")</script>`, "a\x00b\x1b\uffff & c]]>\n梯度"
	f.Runs[0].Label, f.Runs[0].Outcome = `<a href='x'>`, "&amp;\xff"
	_, elements, texts := readSVG(t, f)
	for name := range elements {
		if !slices.Contains([]string{"svg", "title", "path", "text"}, name) {
			t.Errorf("the SVG has a <%s>", name)
		}
	}
	for _, want := range []string{f.Title, "ab & c]]> 梯度", `<a href='x'>`, "&amp;\ufffd", "nesterov", "descending, step 500", "−0.5", "t = 500"} {
		if !slices.Contains(texts, want) {
			t.Errorf("no text reads %q", want)
		}
	}
}

func TestOutputIsBounded(t *testing.T) {
	if source, _, _ := readSVG(t, scribble()); len(source) > 2<<20 {
		t.Errorf("the SVG has %d bytes", len(source))
	}
}

func TestThinningKeepsTheWayIntoACloud(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 2))
	var points []plane.Vec
	for step := range 100_000 {
		if step < 1000 {
			points = append(points, xy(-2+float64(step)/500, 1))
		} else {
			points = append(points, xy(source.Float64(), source.Float64()))
		}
	}
	f := walk(points...)
	picture := pixels(t, f)
	for x := -1.9; x < 0.9; x += 0.05 {
		if !inkedNear(f, picture, xy(x, min(1, 1-x))) {
			t.Errorf("a gap at x = %.2f", x)
		}
	}
}

func TestEverythingFitsAtAnySize(t *testing.T) {
	f := race()
	f.Runs = slices.Repeat(f.Runs, 2)
	f.Runs[0].Label, f.Runs[1].Outcome = strings.Repeat("W", 200), strings.Repeat("diverged ", 30)
	f.Title, f.Caption = strings.Repeat("梯", 120), strings.Repeat("度", 500)
	for _, size := range [][2]int{{320, 200}, {320, 3200}, {3200, 200}, {1200, 630}, {800, 800}} {
		for _, f.SideBySide = range []bool{false, true} {
			f.Width, f.Height = size[0], size[1]
			l := f.arrange()
			boxes := []plane.Box{
				plane.NewBox(margin, margin+l.title.widest(), 0, margin-titleRise+l.title.height()),
				plane.NewBox(margin, margin+l.caption.widest(), l.size.Y-margin-l.caption.height(), l.size.Y),
			}
			for _, p := range l.panels {
				boxes = append(boxes, p.frame)
			}
			for _, e := range l.legend {
				boxes = append(boxes, plane.Box{Min: e.at, Max: e.at.Add(xy(widest([]entry{e}), e.height()))})
			}
			for i, a := range boxes {
				overlaps := func(b plane.Box) bool {
					return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
				}
				if page := (plane.Box{Max: l.size}); !page.Contains(a.Min) || !page.Contains(a.Max) || slices.ContainsFunc(boxes[:i], overlaps) {
					t.Errorf("%v, side by side %v: part %d at %v overlaps or overflows", size, f.SideBySide, i, a)
				}
			}
			if strings.Join(l.caption.lines, "") != f.Caption || f.SideBySide != (len(l.panels) == 12) {
				t.Errorf("%v, side by side %v: the caption is cut, or there are %d panels", size, f.SideBySide, len(l.panels))
			}
		}
	}
}

func TestAFigureNeedsNoRunsOrPoints(t *testing.T) {
	f := walk()
	if _, _, texts := readSVG(t, f); !slices.Contains(texts, "walk") {
		t.Error("a run with no points is not in the legend")
	}
	f.Runs, f.SideBySide = nil, true
	if _, _, texts := readSVG(t, f); !slices.Contains(texts, "x") {
		t.Error("there are no axes")
	}
}

func TestRefusals(t *testing.T) {
	for want, change := range map[string]func(*Figure){
		"size: width cannot be 0":     func(f *Figure) { f.Width = 0 },
		"size: height cannot be 3201": func(f *Figure) { f.Height = 3201 },
		"too small":                   func(f *Figure) { f.Box = plane.NewBox(1, math.Nextafter(1, 2), 0, 1) },
		"too large":                   func(f *Figure) { f.Box = plane.NewBox(0, 1, 0, math.MaxFloat64) },
	} {
		f := walk()
		change(f)
		for _, err := range []error{f.SVG(t.Context(), nil, io.Discard), f.PNG(t.Context(), nil, io.Discard), f.GIF(t.Context(), nil, io.Discard, nil)} {
			if err == nil || problem.From(err).Kind != problem.Invalid || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}

func TestTickLabels(t *testing.T) {
	for _, c := range []struct {
		low, high, step float64
		want            string
	}{
		{-0.25, 0.35, 0.1, "−0.2 −0.1 0 0.1 0.2 0.3"},
		{-60, 110, 50, "−50 0 50 100"},
		{2.99999985, 3.00000005, 1e-7, "2.9999999 3.0000000"},
		{-3e-9, 5e-9, 2e-9, "−2e−9 0 2e−9 4e−9"},
		{1e11, 1.6e12, 5e11, "5e11 1e12 1.5e12"},
		{1, 1 + 1e-15, 1e-16, ""},
	} {
		var labels []string
		for _, tick := range ticksBetween(c.low, c.high, c.step) {
			labels = append(labels, tick.label)
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestHatchingSkipsAHole(t *testing.T) {
	frame, hole := plane.NewBox(0, 100, 0, 100), plane.NewBox(20, 80, 20, 80)
	length := 0.0
	for _, line := range hatch([]polyline{corners(frame), corners(hole)}, frame) {
		length += line[1].Sub(line[0]).Length()
	}
	if want := (100*100 - 60*60) / (hatchSpacing / math.Sqrt2); math.Abs(length-want) > 1e-6 {
		t.Errorf("the lines add up to %g, want %g", length, want)
	}
}

func BenchmarkFigure(b *testing.B) {
	overlay, panels := race(), race()
	panels.SideBySide = true
	bench := func(name string, write func(context.Context, *pool.Pool, io.Writer) error) {
		b.Run(name, func(b *testing.B) {
			var file bytes.Buffer
			for b.Loop() {
				file.Reset()
				if err := write(b.Context(), workers, &file); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(file.Len())/1000, "kB")
		})
	}
	bench("png", overlay.PNG)
	bench("png-side-by-side", panels.PNG)
	bench("png-worst-case", scribble().PNG)
	bench("svg", overlay.SVG)
	bench("gif", func(ctx context.Context, workers *pool.Pool, w io.Writer) error {
		return overlay.GIF(ctx, workers, w, nil)
	})
}

func TestAStillIsNotDrawnForAClientThatHasGone(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var file bytes.Buffer
	for _, err := range []error{race().SVG(ctx, workers, &file), race().PNG(ctx, workers, &file)} {
		if !errors.Is(err, context.Canceled) || file.Len() > 0 {
			t.Errorf("%d bytes, %v", file.Len(), err)
		}
	}
}
