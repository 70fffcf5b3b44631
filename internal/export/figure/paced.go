package figure

import (
	"context"
	"image/color"
	"io"
	"iter"
	"slices"

	"downhill/internal/base/pool"
	"downhill/internal/maths/plane"
)

// batch is how many lines are drawn at once.
const batch = 16

// pacer does work in short slices on the worker pool. Once its context ends it skips the rest, and keeps the error.
type pacer struct {
	ctx     context.Context
	workers *pool.Pool
	err     error
}

func (p *pacer) do(slice func()) {
	if p.err == nil {
		p.err = p.workers.Do(p.ctx, slice)
	}
}

// encode runs an encoder that cannot be paused, and frees its worker whenever it writes.
func (p *pacer) encode(w io.Writer, encoder func(io.Writer) error) error {
	var err error
	resume, stop := iter.Pull(func(pause func(struct{}) bool) {
		err = encoder(writerFunc(func(data []byte) (int, error) {
			if !pause(struct{}{}) {
				return 0, p.err
			}
			return w.Write(data)
		}))
	})
	defer stop()
	for more := true; more; {
		if p.do(func() { _, more = resume() }); p.err != nil {
			return p.err
		}
	}
	return err
}

type writerFunc func(data []byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }

// pacedCanvas draws each shape as one slice of work.
type pacedCanvas struct {
	inner canvas
	pace  *pacer
}

func (c pacedCanvas) fill(polygons []polyline, colour color.RGBA) {
	c.pace.do(func() { c.inner.fill(polygons, colour) })
}

func (c pacedCanvas) stroke(lines []polyline, width float64, colour color.RGBA) {
	for some := range slices.Chunk(lines, batch) {
		c.pace.do(func() { c.inner.stroke(some, width, colour) })
	}
}

func (c pacedCanvas) dots(centres []plane.Vec, radius float64, colour color.RGBA) {
	for some := range slices.Chunk(centres, 16*batch) {
		c.pace.do(func() { c.inner.dots(some, radius, colour) })
	}
}

func (c pacedCanvas) text(line string, at plane.Vec, align alignment, s style) {
	c.pace.do(func() { c.inner.text(line, at, align, s) })
}
