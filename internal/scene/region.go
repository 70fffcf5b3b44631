package scene

import (
	"cmp"
	"slices"
	"strings"

	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
	"downhill/internal/maths/region"
	"downhill/internal/run"
)

// RegionKey is the link key of the region that runs are kept within.
const RegionKey = "within"

// RegionForms names each shape's numbers, in the order of a link.
var RegionForms = map[region.Shape]string{
	region.Disc: "x,y,r", region.Diamond: "x,y,r", region.Box: "left,right,bottom,top", region.Half: "a,b,c",
}

// region returns nil if the key is absent or bad. A shape with no numbers is left for placeRegion.
func (r *reader) region() *region.Region {
	text := r.text(RegionKey)
	if text == "" {
		return nil
	}
	name, list, hasNumbers := strings.Cut(param.Narrow(text), ",")
	shape, err := choose(RegionKey, RegionKey, name, region.Shapes)
	within := &region.Region{Shape: shape}
	if err == nil && hasNumbers {
		within.Numbers, err = parseList(&param.Param{Key: RegionKey, Min: -run.DivergedBeyond, Max: run.DivergedBeyond}, RegionForms[shape], list)
		if err == nil && within.Empty() {
			err = invalid(RegionKey, "error.empty_region."+string(shape))
		}
	}
	if r.fail(err); err != nil {
		return nil
	}
	return within
}

// placeRegion gives numbers to a region that has none: it holds the start and not the nearest minimum, so that it shows its effect.
func (s *Scene) placeRegion() {
	if s.Region == nil || s.Region.Numbers != nil {
		return
	}
	goal := s.Box.Centre()
	if len(s.Surface.Minima) > 0 {
		goal = slices.MinFunc(s.Surface.Minima, func(a, b plane.Vec) int {
			return cmp.Compare(a.Sub(s.Start).Length(), b.Sub(s.Start).Length())
		})
	}
	// The region has to be large enough to grab, and small enough to see.
	way, span := goal.Sub(s.Start).Without(s.Surface.Ignores), s.Box.Span()
	if length := way.Length(); length < span/20 {
		way = plane.Vec{X: span / 4, Y: span / 4}.Without(s.Surface.Ignores)
	} else if length > span {
		way = way.Times(span / length)
	}
	s.Region = region.Between(s.Region.Shape, s.Start, s.Start.Add(way))
	for i, number := range s.Region.Numbers {
		s.Region.Numbers[i] = min(max(number, -run.DivergedBeyond), run.DivergedBeyond)
	}
}

func formatRegion(within *region.Region) string {
	return string(within.Shape) + "," + formatList(within.Numbers...)
}
