package figure

import (
	"bytes"
	"context"
	"image"
	"image/gif"
	"io"
	"math"

	"downhill/internal/base/pool"
)

const (
	mostFrames = 50
	// GIFCanvases is the most memory that a GIF takes, in canvases of four bytes a pixel. Three are drawn on, and
	// a frame keeps a byte a pixel of the rectangle that changed, which for panels side by side is nearly all of it.
	GIFCanvases = 3 + mostFrames/4
	// Times are in hundredths of a second.
	raceTime, longestFrame, openingPause, closingPause = 450, 40, 60, 250
)

// GIF writes the whole race as a looping animation, whatever the figure's Step. It writes nothing
// until all frames are drawn. If progress is not nil, it is called after each frame.
func (f *Figure) GIF(ctx context.Context, workers *pool.Pool, w io.Writer, progress func(done, total int)) error {
	pace := &pacer{ctx: ctx, workers: workers}
	p, err := f.compose(pace, -1)
	if err != nil {
		return err
	}
	if err := CheckAnimation(f.Width, f.Height); err != nil {
		return err
	}

	// Trails build up on one canvas. Each frame is a copy of that with the marks on top.
	trails, frame := newRaster(f.Width, f.Height, p.scale), newRaster(f.Width, f.Height, p.scale)
	p.drawBackground(pacedCanvas{trails, pace})
	differ := newFrameDiffer(frame.pixels.Rect, p.colours())
	animation := &gif.GIF{Config: image.Config{ColorModel: differ.colours, Width: f.Width, Height: f.Height}}
	steps, drawn := FrameSteps(p.step), -1
	for i, step := range steps {
		p.drawTrails(pacedCanvas{trails, pace}, drawn, step)
		drawn = step
		pace.do(func() { copy(frame.pixels.Pix, trails.pixels.Pix) })
		p.drawMarks(pacedCanvas{frame, pace}, step)
		pace.do(func() { animation.Image = append(animation.Image, differ.update(frame.pixels)) })
		if pace.err != nil {
			return pace.err
		}
		animation.Delay = append(animation.Delay, min(raceTime/len(steps), longestFrame))
		animation.Disposal = append(animation.Disposal, gif.DisposalNone)
		if progress != nil {
			progress(i+1, len(steps))
		}
	}
	animation.Delay[0], animation.Delay[len(steps)-1] = openingPause, closingPause

	var file bytes.Buffer
	if err := pace.encode(&file, func(w io.Writer) error { return gif.EncodeAll(w, animation) }); err != nil {
		return err
	}
	_, err = file.WriteTo(w)
	return err
}

// FrameSteps returns the step that each frame shows, from 0 to last. The pace starts near a step
// a frame and grows geometrically, because most of a race's distance is covered early.
func FrameSteps(last int) []int {
	const slowSteps = 12
	steps := []int{0}
	for frame := 1; steps[frame-1] < last; frame++ {
		share := float64(frame) / (mostFrames - 1)
		step := int(math.Round(slowSteps * (math.Pow(1+float64(last)/slowSteps, share) - 1)))
		steps = append(steps, min(max(step, steps[frame-1]+1), last))
	}
	return steps
}
