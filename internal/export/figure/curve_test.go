package figure

import (
	"image/color"
	"io"
	"math"
	"slices"
	"testing"

	"downhill/internal/base/palette"
	"downhill/internal/maths/formula"
	"downhill/internal/maths/plane"
	"downhill/internal/run"
	"downhill/internal/surface"
)

func TestACurveIsDrawnWithHopsAndItsRegion(t *testing.T) {
	parsed, err := formula.Parse("100y^2")
	if err != nil {
		t.Fatal(err)
	}
	points := []run.Point{{Vec: xy(7, -1), Loss: 100}, {Vec: xy(7, 1), Loss: 100}, {Vec: xy(7, -1e12), Loss: 1e300}}
	f := &Figure{
		Surface: &surface.Surface{Function: parsed, Ignores: plane.AxisX}, Start: points[0].Vec, Step: -1, Width: 900, Height: 600,
		Runs: []Run{{Label: "hop", Look: palette.Looks[0], Points: points}},
	}
	f.ShowCurve(plane.NewBox(-2, 2, -50, 400), math.Inf(-1), 1.5)
	picture, l := pixels(t, f), f.arrange()
	colourAt := func(p plane.Vec, above float64) color.Color {
		at := l.project(p, l.panels[0]).Sub(xy(0, above)).Times(l.scale)
		return color.RGBAModel.Convert(picture.At(int(at.X), int(at.Y)))
	}
	for _, c := range []struct {
		name string
		at   plane.Vec
		want color.RGBA
	}{
		{"on the curve", xy(-0.5, 25), curveColour},
		{"under it", xy(-1.5, 100), underCurve},
		{"on the hop's chord", xy(0.2, 100), lowColour},
		{"outside the region", xy(1.6, 380), mix(lowColour, ink, 0.2)},
	} {
		if got := colourAt(c.at, 0); got != c.want {
			t.Errorf("%s the colour is %v, want %v", c.name, got, c.want)
		}
	}
	if top := colourAt(xy(0.05, 100), 36).(color.RGBA); int(top.B) < int(top.R)+60 {
		t.Errorf("the top of the hop is %v", top)
	}
	if _, _, texts := readSVG(t, f); !slices.Contains(texts, "J") || !slices.Contains(texts, "y") || !slices.Contains(texts, "300") {
		t.Errorf("the texts are %q", texts)
	}
	if err := f.GIF(t.Context(), workers, io.Discard, nil); err != nil {
		t.Error(err)
	}
}
