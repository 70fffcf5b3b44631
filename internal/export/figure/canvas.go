package figure

import (
	"fmt"
	"image/color"
	"math"

	"downhill/internal/base/palette"
	"downhill/internal/maths/plane"
)

// canvas is what a figure is drawn on. Every colour is opaque.
type canvas interface {
	// fill paints the inside of some polygons. A hole winds the other way from the polygon around it.
	fill(polygons []polyline, colour color.RGBA)
	// stroke draws lines with round ends and joins.
	stroke(lines []polyline, width float64, colour color.RGBA)
	dots(centres []plane.Vec, radius float64, colour color.RGBA)
	// text writes one line on the baseline through at.
	text(line string, at plane.Vec, align alignment, s style)
}

type polyline []plane.Vec

// alignment is the share of a line's width that lies left of its anchor.
type alignment float64

const (
	left   alignment = 0
	centre alignment = 0.5
	right  alignment = 1
)

var (
	paper = parseColour(palette.Light.Paper)
	ink   = parseColour(palette.Light.Ink)
	faint = parseColour(palette.Light.Faint)

	lowColour     = parseColour(palette.Light.Low)
	highColour    = parseColour(palette.Light.High)
	contourColour = parseColour(palette.Light.Contour)
)

// parseColour reads the palette's #rrggbb.
func parseColour(hex string) color.RGBA {
	c := color.RGBA{A: 255}
	_, _ = fmt.Sscanf(hex, "#%02x%02x%02x", &c.R, &c.G, &c.B) // The palette's colours are constants.
	return c
}

// mix returns the colour a share of the way from a to b.
func mix(a, b color.RGBA, share float64) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + share*(float64(b)-float64(a)))) }
	return color.RGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 255}
}

func xy(x, y float64) plane.Vec { return plane.Vec{X: x, Y: y} }

// corners returns a rectangle as a polygon.
func corners(b plane.Box) polyline { return polyline{b.Min, b.At(1, 0), b.Max, b.At(0, 1)} }

// closed returns a polygon's outline.
func closed(polygon polyline) polyline {
	return append(polygon[:len(polygon):len(polygon)], polygon[0])
}
