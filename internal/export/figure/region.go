package figure

import (
	"image/color"

	"downhill/internal/maths/plane"
	"downhill/internal/maths/region"
	"downhill/internal/surface/contour"
)

// allowed is the part of the plot that a region leaves to the runs.
type allowed struct {
	outline contour.Ring
	bands   [][]contour.Ring // the contour bands, cut to the outline
}

// outside returns a fill as it looks outside the region, if there is one.
func (p *picture) outside(colour color.RGBA) color.RGBA {
	if p.allowed == nil {
		return colour
	}
	return mix(colour, ink, 0.17)
}

// cutToRegion prepares the inside of the region. The canvas has no transparency, so the
// bands are painted shaded, and then once more inside the region.
func (p *picture) cutToRegion() {
	if p.figure.Region == nil || p.figure.curve != nil {
		return
	}
	p.allowed = &allowed{outline: p.figure.Region.Outline(p.view)}
	for _, band := range p.contours.Bands {
		var rings []contour.Ring
		for _, ring := range band.Rings {
			if inside := region.Clip(ring, p.allowed.outline); len(inside) > 2 {
				rings = append(rings, inside)
			}
		}
		p.allowed.bands = append(p.allowed.bands, rings)
	}
}

func (p *picture) fillRegion(c canvas, in panel) {
	if p.allowed == nil || len(p.allowed.outline) < 3 {
		return
	}
	c.fill(p.polygons([]contour.Ring{p.allowed.outline}, in), lowColour)
	for i, rings := range p.allowed.bands {
		c.fill(p.polygons(rings, in), bandColour(i, len(p.allowed.bands)))
	}
}

// drawRegionEdge also joins a start outside the region to the point where the runs begin.
func (p *picture) drawRegionEdge(c canvas, in panel) {
	if p.allowed == nil || len(p.allowed.outline) == 0 {
		return
	}
	outline := p.polygons([]contour.Ring{p.allowed.outline}, in)[0]
	c.stroke(appendInner(nil, closed(outline), in.frame), 1.8*p.weight, ink)

	start, projected := p.figure.Start, p.figure.Region.Project(p.figure.Start)
	if start == projected || !p.view.Contains(start) || !p.view.Contains(projected) {
		return
	}
	const dotSpacing = 6
	from, to := p.project(start, in), p.project(projected, in)
	var dots []plane.Vec
	for along, length := 0.0, from.Sub(to).Length(); along < length; along += dotSpacing {
		dots = append(dots, to.Add(from.Sub(to).Times(along/length)))
	}
	c.dots(dots, 1.1*p.weight, ink)
	drawStart(c, to, 0.65*p.weight)
}
