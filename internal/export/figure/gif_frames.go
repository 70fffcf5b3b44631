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
	for i := range p.contours.Bands {
		colours = append(colours, bandColour(i, len(p.contours.Bands)))
		if p.allowed != nil {
			colours = append(colours, p.outside(bandColour(i, len(p.contours.Bands))))
		}
	}
	if p.allowed != nil {
		colours = append(colours, lowColour, p.outside(lowColour))
	}
	if p.figure.curve != nil {
		colours = append(colours, lowColour, mix(lowColour, ink, 0.2), mix(underCurve, ink, 0.2))
		ramp(curveColour, lowColour, 8)
		colours = append(colours, underCurve)
	}
	ramp(paper, faint, 14)
	ramp(faint, ink, 3)
	ramp(ink, paper, 8)
	ramp(contourColour, highColour, 6)
	each := min(12, (256-len(colours))/max(1, 2*len(p.figure.Runs)))
	for _, r := range p.figure.Runs {
		ramp(parseColour(r.Look.Light), paper, each)
		ramp(parseColour(r.Look.Light), highColour, each)
	}
	return colours
}

// frameDiffer remembers what a GIF's viewer shows, so that a frame need only hold what changes.
type frameDiffer struct {
	shown   *image.RGBA
	colours color.Palette
	indices map[[4]byte]uint8
}

func newFrameDiffer(bounds image.Rectangle, colours color.Palette) *frameDiffer {
	return &frameDiffer{image.NewRGBA(bounds), colours, map[[4]byte]uint8{}}
}

// update returns the frame that turns what is shown into next.
func (d *frameDiffer) update(next *image.RGBA) *image.Paletted {
	const span = 32 // pixels compared at once
	var changes []image.Rectangle
	bounds := image.Rectangle{}
	for y := range next.Rect.Dy() {
		for x := 0; x < next.Rect.Dx(); x += span {
			end := min(x+span, next.Rect.Dx())
			if from, to := next.PixOffset(x, y), next.PixOffset(end, y); !bytes.Equal(next.Pix[from:to], d.shown.Pix[from:to]) {
				change := image.Rect(x, y, end, y+1)
				changes, bounds = append(changes, change), bounds.Union(change)
			}
		}
	}
	frame := image.NewPaletted(bounds, d.colours)
	var last [4]byte
	var index uint8
	for _, change := range changes {
		for x, y := change.Min.X, change.Min.Y; x < change.Max.X; x++ {
			offset := next.PixOffset(x, y)
			pixel := [4]byte(next.Pix[offset:])
			if pixel == [4]byte(d.shown.Pix[offset:]) {
				continue
			}
			if pixel != last {
				last, index = pixel, d.nearest(pixel)
			}
			frame.SetColorIndex(x, y, index)
			copy(d.shown.Pix[offset:], pixel[:])
		}
	}
	return frame
}

func (d *frameDiffer) nearest(pixel [4]byte) uint8 {
	index, ok := d.indices[pixel]
	if !ok {
		const opaque = transparent + 1
		index = uint8(opaque + d.colours[opaque:].Index(color.RGBA{pixel[0], pixel[1], pixel[2], 255}))
		d.indices[pixel] = index
	}
	return index
}
