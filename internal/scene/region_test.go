package scene_test

import (
	"strings"
	"testing"

	"downhill/internal/maths/region"
	"downhill/internal/scene"
)

func TestAShapeAloneIsPlacedAroundTheStartAndSpelledOut(t *testing.T) {
	for _, query := range []string{
		"surface=beale", "surface=bowl&start=0,0", "surface=bowl&start=-3,-0.001", "f=x", "f=y^2&start=0,0", "surface=bowl&start=1e12,1e12",
	} {
		for _, shape := range region.Shapes {
			s, err := parser.Parse(scene.ReadQuery(query + "&run=gd,lr:0.1&within=" + string(shape)))
			if err != nil {
				t.Fatal(err)
			}
			spelled := s.Link().Get("within")
			if again, err := parser.Parse(s.Link()); err != nil || again.Link().Get("within") != spelled || strings.Contains(spelled+",", "-0,") {
				t.Errorf("%s gives %s: %v", query, spelled, err)
			}
			if s.Start.X < 1e12 && !s.Region.Contains(s.Start) {
				t.Errorf("%s: %s leaves out the start", query, spelled)
			}
		}
	}
}
