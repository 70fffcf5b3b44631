// Package figure draws a race as a picture to print or share: SVG, PNG or an animated GIF.
//
// One layout is drawn through the canvas interface. It is measured in units that are a pixel at the
// default size and grow with the picture, so type and lines keep their proportions. Y points down.
package figure

import (
	"context"
	"fmt"
	"image/png"
	"io"

	"downhill/internal/analysis/training"
	"downhill/internal/base/palette"
	"downhill/internal/base/pool"
	"downhill/internal/base/problem"
	"downhill/internal/maths/plane"
	"downhill/internal/maths/region"
	"downhill/internal/run"
	"downhill/internal/surface"
)

// Run is one optimizer's path.
type Run struct {
	Label   string
	Outcome string // such as "settles at step 212", in the reader's language
	Look    palette.Look
	Points  []run.Point
	// Pictures take the place of Points in a figure of a network.
	Pictures []training.Picture
}

// Figure is a picture of a race.
type Figure struct {
	Surface *surface.Surface
	Box     plane.Box // widened or heightened to fill the plot at equal scale
	Start   plane.Vec
	Region  *region.Region // nil unless the runs are kept within one
	Runs    []Run
	Student Student
	Step    int // paths are drawn up to this step; negative draws them whole
	// Network is nil unless the panels show a network's predictions. They are then side by side, and Box is Square.
	Network *training.Backdrop
	// SideBySide gives each run a panel of its own.
	SideBySide     bool
	Title, Caption string
	Width, Height  int

	curve *curve // nil unless ShowCurve was called
}

// SVG writes the figure with its text as text.
func (f *Figure) SVG(ctx context.Context, workers *pool.Pool, w io.Writer) error {
	pace := &pacer{ctx: ctx, workers: workers}
	p, err := f.compose(pace, f.Step)
	if err != nil {
		return err
	}
	c := newSVG(f.Width, f.Height, p.size, f.Title)
	if p.draw(pacedCanvas{c, pace}); pace.err != nil {
		return pace.err
	}
	_, err = w.Write(c.finish())
	return err
}

// PNG writes the figure as pixels. It needs no system fonts.
func (f *Figure) PNG(ctx context.Context, workers *pool.Pool, w io.Writer) error {
	pace := &pacer{ctx: ctx, workers: workers}
	p, err := f.compose(pace, f.Step)
	if err != nil {
		return err
	}
	c := newRaster(f.Width, f.Height, p.scale)
	p.draw(pacedCanvas{c, pace})
	return pace.encode(w, func(w io.Writer) error { return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, c.pixels) })
}

// Thumbnail writes the plot alone as a PNG, with no axes or words.
func (f *Figure) Thumbnail(w io.Writer) error {
	if err := f.check(); err != nil {
		return err
	}
	const scale = 1.3
	size := xy(float64(f.Width), float64(f.Height)).Times(1 / scale)
	p, jobs := f.plan(f.Step)
	p.weight = 1
	p.layout = &layout{scale: scale, size: size, panels: []panel{{frame: plane.Box{Max: size}}}, view: f.viewFor(size)}
	for _, job := range jobs[1:] { // The first would lay out the words.
		job()
	}
	c := newRaster(f.Width, f.Height, scale)
	p.drawSurface(c, p.panels[0])
	p.drawTrails(c, -1, p.step)
	p.drawMarks(c, p.step)
	return png.Encode(w, c.pixels)
}

func (f *Figure) check() error {
	if _, _, err := ParseSize(fmt.Sprintf("%dx%d", f.Width, f.Height)); err != nil {
		return err
	}
	if !drawable(f.Box.Min.X, f.Box.Max.X) || !drawable(f.Box.Min.Y, f.Box.Max.Y) {
		return problem.New(problem.Invalid, "", "figure.bad_view")
	}
	return nil
}

// drawable reports whether a range can be fitted to any plot and scaled to pixels in floating point.
func drawable(low, high float64) bool {
	size := max(-low, high)
	return size <= 1e303 && high-low >= max(1e-300, 1e-15*size)
}

// lastStep returns the step at which the longest run ends.
func (f *Figure) lastStep() int {
	last := 0
	for _, r := range f.Runs {
		last = max(last, len(r.Points)-1)
		for _, picture := range r.Pictures {
			last = max(last, picture.Step)
		}
	}
	return last
}
