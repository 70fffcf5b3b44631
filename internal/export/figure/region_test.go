package figure

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"testing"

	"downhill/internal/maths/plane"
	"downhill/internal/maths/region"
)

func TestOnlyTheOutsideOfARegionIsShaded(t *testing.T) {
	f := walk(xy(-1, 0), xy(-0.9, 0))
	plain := pixels(t, f)
	f.Region = &region.Region{Shape: region.Diamond, Numbers: []float64{0, 0, 1.5}}
	var file bytes.Buffer
	if err := f.GIF(t.Context(), workers, &file, nil); err != nil {
		t.Fatal(err)
	}
	firstFrame, err := gif.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	layout := f.arrange()
	// lightness is a mean over a few pixels, since some of them are on a contour.
	lightness := func(picture image.Image, point plane.Vec) (mean float64) {
		at := layout.project(point, layout.panels[0]).Times(layout.scale)
		for i := range 100 {
			mean += float64(color.GrayModel.Convert(picture.At(int(at.X)+i%10, int(at.Y)+i/10)).(color.Gray).Y) / 100
		}
		return mean
	}
	for format, picture := range map[string]image.Image{"PNG": pixels(t, f), "GIF": firstFrame} {
		for point, outside := range map[plane.Vec]bool{xy(0.5, 0.6): false, xy(0, -1.1): false, xy(0.9, 0.9): true, xy(-1.8, 1): true} {
			if darkening := lightness(plain, point) - lightness(picture, point); outside && darkening < 20 || !outside && darkening > 8 {
				t.Errorf("the %s is darker by %.0f at %v", format, darkening, point)
			}
		}
	}
}
