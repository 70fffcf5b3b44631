package contour

import (
	"math"

	"downhill/internal/maths/plane"
	"downhill/internal/surface"
)

// Curve is a loss in one variable, as J against that variable. Its coordinates are shares of its box, from the bottom left.
type Curve struct {
	Box plane.Box
	// Pieces are the unbroken stretches, from left to right. Their heights are cut off a whole box above and below.
	Pieces [][]plane.Vec
	// Undefined are the intervals where J has no value.
	Undefined [][2]float64
}

const (
	curveSamples = 3072
	// bisections narrow the gap between two samples to about a trillionth of it.
	bisections = 40
	// mostBreaks bounds the search for jumps and gaps, however wild the loss.
	mostBreaks = 400
	// leastJump is the share of the box's height below which a jump is drawn as a slope.
	leastJump = 0.002
)

// TraceCurve samples a loss in one variable. The box holds that variable across and J up.
// The curve breaks at poles, jumps and the edges of the domain.
func TraceCurve(l *surface.Surface, box plane.Box) Curve {
	if !hasArea(box) {
		return Curve{Box: box}
	}
	t := curveTracer{surface: l, curve: Curve{Box: box}}
	samples := make([]plane.Vec, curveSamples)
	for i := range samples {
		samples[i] = t.at(share(i, curveSamples))
	}
	rise := func(i int) float64 {
		if i < 1 || i >= len(samples) {
			return 0
		}
		return samples[i].Y - samples[i-1].Y
	}
	searches := 0
	for i, p := range samples {
		// On a smooth stretch, each rise is much like its neighbours.
		bend := max(math.Abs(rise(i)-rise(i-1)), math.Abs(rise(i)-rise(i+1)))
		sudden := math.Abs(rise(i)) > leastJump && bend > math.Abs(rise(i))/2
		atEdge := i > 0 && math.IsNaN(p.Y) != math.IsNaN(samples[i-1].Y)
		if (sudden || atEdge) && searches < mostBreaks {
			searches++
			t.breakBetween(samples[i-1], p)
		}
		t.add(p)
	}
	t.endPiece()
	return t.curve
}

type curveTracer struct {
	surface *surface.Surface
	curve   Curve
	piece   Ring
	inGap   bool
}

func (t *curveTracer) at(across float64) plane.Vec {
	box := t.curve.Box
	up := (t.surface.LossAlong(box.At(across, 0).X) - box.Min.Y) / box.Size().Y
	return plane.Vec{X: across, Y: max(-1, min(up, 2))} // NaN stays NaN.
}

// breakBetween closes in on the jump or the domain's edge between two samples, and ends the piece there if there is one.
func (t *curveTracer) breakBetween(a, b plane.Vec) {
	for range bisections {
		middle := t.at((a.X + b.X) / 2)
		likeA := math.Abs(middle.Y-a.Y) < math.Abs(middle.Y-b.Y)
		if math.IsNaN(a.Y + b.Y) {
			likeA = math.IsNaN(middle.Y) == math.IsNaN(a.Y)
		}
		if likeA {
			a = middle
		} else {
			b = middle
		}
		if math.Abs(b.Y-a.Y) < leastJump {
			return
		}
	}
	t.add(a)
	t.endPiece()
	t.add(b)
}

func (t *curveTracer) add(p plane.Vec) {
	switch {
	case !math.IsNaN(p.Y):
		t.piece = append(t.piece, p)
	case t.inGap:
		t.curve.Undefined[len(t.curve.Undefined)-1][1] = p.X
	default:
		t.endPiece()
		t.curve.Undefined = append(t.curve.Undefined, [2]float64{p.X, p.X})
	}
	t.inGap = math.IsNaN(p.Y)
}

// endPiece keeps the points of the piece that move it by more than about a tenth of a pixel.
func (t *curveTracer) endPiece() {
	const zoom = tolerance * 16384
	if len(t.piece) > 1 {
		for i, p := range t.piece {
			t.piece[i] = p.Times(zoom)
		}
		kept := append(appendCorners(nil, t.piece), t.piece[len(t.piece)-1])
		for i, p := range kept {
			kept[i] = plane.Vec{X: p.X / zoom, Y: p.Y / zoom}
		}
		t.curve.Pieces = append(t.curve.Pieces, kept)
	}
	t.piece = t.piece[:0]
}
