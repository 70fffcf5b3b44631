package figure

import (
	"bytes"
	"image"
	"image/color"
)

// transparent is the index of the colour that leaves the previous frame showing.
const transparent = 0

// colours returns a GIF palette: the picture's own colours, and the blends that smooth their edges.
func (p *picture) colours() color.Palette {
	colours := color.Palette{transparent: color.RGBA{}}
	ramp := func(from, to color.RGBA, n int) {
		for i := range n {
			colours = append(colours, mix(from, to, float64(i)/float64(n)))
		}
	}
	for i := range p.ground.Bands {
		colours = append(colours, bandColour(i, len(p.ground.Bands)))
	}
	ramp(paper, faint, 14)
	ramp(faint, ink, 3)
	ramp(ink, paper, 8)
	ramp(contourInk, highGround, 6)
	each := min(12, (256-len(colours))/max(1, 2*len(p.figure.Runs)))
	for _, r := range p.figure.Runs {
		ramp(parseColour(r.Look.Light), paper, each)
		ramp(parseColour(r.Look.Light), highGround, each)
	}
	return colours
}

// screen remembers what a GIF's viewer shows, so that a frame need only hold what changes.
type screen struct {
	shown   *image.RGBA
	colours color.Palette
	indices map[[4]byte]uint8
}

func newScreen(bounds image.Rectangle, colours color.Palette) *screen {
	return &screen{image.NewRGBA(bounds), colours, map[[4]byte]uint8{}}
}

// update returns the frame that turns what is shown into next.
func (s *screen) update(next *image.RGBA) *image.Paletted {
	const span = 32 // pixels compared at once
	var changes []image.Rectangle
	bounds := image.Rectangle{}
	for y := range next.Rect.Dy() {
		for x := 0; x < next.Rect.Dx(); x += span {
			end := min(x+span, next.Rect.Dx())
			if from, to := next.PixOffset(x, y), next.PixOffset(end, y); !bytes.Equal(next.Pix[from:to], s.shown.Pix[from:to]) {
				change := image.Rect(x, y, end, y+1)
				changes, bounds = append(changes, change), bounds.Union(change)
			}
		}
	}
	frame := image.NewPaletted(bounds, s.colours)
	var last [4]byte
	var index uint8
	for _, change := range changes {
		for x, y := change.Min.X, change.Min.Y; x < change.Max.X; x++ {
			offset := next.PixOffset(x, y)
			pixel := [4]byte(next.Pix[offset:])
			if pixel == [4]byte(s.shown.Pix[offset:]) {
				continue
			}
			if pixel != last {
				last, index = pixel, s.nearest(pixel)
			}
			frame.SetColorIndex(x, y, index)
			copy(s.shown.Pix[offset:], pixel[:])
		}
	}
	return frame
}

func (s *screen) nearest(pixel [4]byte) uint8 {
	index, ok := s.indices[pixel]
	if !ok {
		const opaque = transparent + 1
		index = uint8(opaque + s.colours[opaque:].Index(color.RGBA{pixel[0], pixel[1], pixel[2], 255}))
		s.indices[pixel] = index
	}
	return index
}
