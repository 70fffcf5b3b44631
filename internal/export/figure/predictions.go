package figure

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"downhill/internal/analysis/training"
	"downhill/internal/maths/plane"
)

// Square is the box of a figure of predictions.
var Square = plane.NewBox(-1, 1, -1, 1)

// drawPredictions draws what each run on a network predicts at a step, in the largest square of its panel.
func (p *picture) drawPredictions(c canvas, step int) {
	for i, r := range p.figure.Runs[:min(len(p.figure.Runs), len(p.panels))] {
		frame, colour := p.panels[i].frame, parseColour(r.Look.Light)
		side := min(frame.Size().X, frame.Size().Y)
		square := plane.Box{Min: frame.Min, Max: frame.Min.Add(xy(side, side))}
		if p.plots == (plane.Box{}) { // A thumbnail has no heading to line up with.
			square = plane.Around(frame.Centre(), square.Size())
		}
		c.fill([]polyline{corners(frame)}, paper)
		next := slices.IndexFunc(r.Pictures, func(picture training.Picture) bool { return picture.Step > step })
		if next < 0 {
			next = len(r.Pictures)
		}
		map[training.Kind]func(canvas, plane.Box, *training.Backdrop, *training.Picture, color.RGBA){
			training.Boundary: drawBoundary, training.Mistakes: drawMistakes, training.Confusion: drawConfusion, training.Scatter: drawScatter,
		}[p.figure.Network.Kind](c, square, p.figure.Network, &r.Pictures[max(0, next-1)], colour)
		c.stroke([]polyline{closed(corners(square))}, 0.7, mix(faint, paper, 0.5))
	}
	if p.plots != (plane.Box{}) {
		c.text("t = "+strconv.Itoa(step), xy(p.plots.Max.X, p.footerBaseline()), right, tickStyle)
	}
}

func drawBoundary(c canvas, square plane.Box, data *training.Backdrop, picture *training.Picture, colour color.RGBA) {
	region, edge := positiveRegion(picture, square)
	c.fill([]polyline{corners(square)}, mix(paper, faint, 0.07))
	c.fill(region, mix(paper, colour, 0.3))
	c.stroke(edge, 1.3, colour)
	var classes [2][]plane.Vec
	for _, point := range data.Points {
		if at := square.At((1+point[0]/data.Reach)/2, (1-point[1]/data.Reach)/2); square.Contains(at) {
			classes[int(point[2])] = append(classes[int(point[2])], at)
		}
	}
	radius := max(1.2, square.Span()/125)
	c.dots(classes[0], 1.2*radius, faint)
	c.dots(classes[0], 0.75*radius, paper)
	c.dots(classes[1], radius, ink)
}

// positiveRegion returns the parts of a grid's cells where its values are above 0, and the line where they are 0.
func positiveRegion(picture *training.Picture, square plane.Box) (region, edge []polyline) {
	side := int(math.Sqrt(float64(len(picture.Cells))))
	place := func(cell int) plane.Vec {
		return square.At(float64(cell%side)/float64(side-1), 1-float64(cell/side)/float64(side-1))
	}
	whole := false // the last polygon is of whole cells, and the next in its row may lengthen it
	for cell := range side * (side - 1) {
		if cell%side == side-1 {
			whole = false
			continue
		}
		var inside, crossings polyline
		around := [...]int{cell, cell + 1, cell + side + 1, cell + side, cell}
		for k, from := range around[:4] {
			a, b := picture.Value(from), picture.Value(around[k+1])
			if a > 0 {
				inside = append(inside, place(from))
			}
			if (a > 0) != (b > 0) {
				crossing := place(from).Add(place(around[k+1]).Sub(place(from)).Times(a / (a - b)))
				inside, crossings = append(inside, crossing), append(crossings, crossing)
			}
		}
		lengthens := whole && inside != nil && crossings == nil
		if whole = inside != nil && crossings == nil; lengthens {
			copy(region[len(region)-1][1:3], inside[1:3])
		} else if inside != nil {
			region = append(region, inside)
		}
		edge = slices.AppendSeq(edge, slices.Chunk(crossings, 2))
	}
	return region, edge
}

// gridCell returns a cell of a square that is divided into some along each side.
func gridCell(square plane.Box, column, row, count int) plane.Box {
	n := float64(count)
	return plane.Box{Min: square.At(float64(column)/n, float64(row)/n), Max: square.At(float64(column+1)/n, float64(row+1)/n)}
}

func drawMistakes(c canvas, square plane.Box, data *training.Backdrop, picture *training.Picture, colour color.RGBA) {
	const across, pixels, greys = 5, 8, 4
	var wrong []int
	for row, target := range data.Targets {
		if float64(picture.Cells[row]) != target {
			wrong = append(wrong, row)
		}
	}
	var inks [greys + 1][]polyline
	label := style{size: 0.3 * square.Span() / across, bold: true, colour: colour}
	for i, row := range wrong[:min(len(wrong), across*across)] {
		cell := gridCell(square, i%across, i/across, across)
		if i == across*across-1 && len(wrong) > i+1 {
			c.text("+"+strconv.Itoa(len(wrong)-i), cell.At(0.92, 0.62), right, label)
			break
		}
		digit := plane.Box{Min: cell.At(0.04, 0.13), Max: cell.At(0.76, 0.85)}
		for k, ink := range data.Ink[row*pixels*pixels:][:pixels*pixels] {
			grey := (int(ink)*greys + 127) / 255
			inks[grey] = append(inks[grey], corners(gridCell(digit, k%pixels, k/pixels, pixels)))
		}
		c.text(strconv.Itoa(int(picture.Cells[row])), cell.At(0.94, 0.86), right, label)
	}
	for grey := 1; grey <= greys; grey++ {
		c.fill(inks[grey], mix(paper, ink, float64(grey)/greys))
	}
}

func drawConfusion(c canvas, square plane.Box, data *training.Backdrop, picture *training.Picture, colour color.RGBA) {
	n := len(data.Classes)
	counts, totals := make([]int, n*n), make([]int, n)
	for row, target := range data.Targets {
		counts[int(target)*n+int(picture.Cells[row])]++
		totals[int(target)]++
	}
	number := style{size: min(16, 0.5*square.Span()/float64(n)), bold: true, colour: ink}
	for i, count := range counts {
		if cell := gridCell(square, i%n, i/n, n); count > 0 {
			c.fill([]polyline{corners(cell)}, mix(paper, colour, 0.1+0.3*float64(count)/float64(totals[i/n])))
			c.text(strconv.Itoa(count), cell.Centre().Add(xy(0, 0.35*number.size)), centre, number)
		}
	}
}

func drawScatter(c canvas, square plane.Box, data *training.Backdrop, picture *training.Picture, colour color.RGBA) {
	var dots []plane.Vec
	for row, target := range data.Targets {
		dots = append(dots, square.At(max(0, min(1, (1+target/data.Reach)/2)), 1-float64(picture.Cells[row])/255))
	}
	c.stroke([]polyline{{square.At(0, 1), square.At(1, 0)}}, 0.7, faint)
	c.dots(dots, max(1.5, square.Span()/110), colour)
}
