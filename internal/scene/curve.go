package scene

import (
	"math"

	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
	"downhill/internal/surface/contour"
)

// curveView is the default view of a loss in one variable, and no view of any other.
const curveView = "curve"

// viewKey leaves the curve out of its choices, since the page offers it only where there is one.
func viewKey() Key {
	key := oneOf("view", "overlay", "side", "3d", curveView)
	key.Choices = key.Choices[:3]
	return key
}

// settleView keeps the view in the link only if it is not this surface's default.
func (s *Scene) settleView(r *reader) error {
	view, oneVariable := s.Screen.Get("view"), s.Surface.Variable() != ""
	switch {
	case view == curveView && !oneVariable:
		return invalid("view", "curve.two_variables")
	case view == curveView:
		s.Screen = s.Screen.Without("view")
	case view == "" && oneVariable && r.text("view") != "":
		s.Screen = append(Link{{"view", FindKey("view").Default}}, s.Screen...)
	}
	return nil
}

// ShowsCurve reports whether the plot is J against the loss's one variable.
func (s *Scene) ShowsCurve() bool {
	view := s.Shown("view")
	return s.Surface.Variable() != "" && (view == curveView || view == "side")
}

var rangeParam = &param.Param{Key: "range", Min: -contour.LargestLoss, Max: contour.LargestLoss}

func tidyRange(text string) (string, error) {
	ends, err := parseList(rangeParam, "low,high", text)
	if err != nil {
		return "", err
	}
	if ends[1]-ends[0] < max(contour.NarrowestRange*math.Abs(ends[0]), 1/contour.LargestLoss) {
		return "", invalid("range", "curve.bad_range")
	}
	return formatList(ends...), nil
}

// CurveBox returns a curve's viewport: the variable across and J up. It samples the loss if the link has no range.
func (s *Scene) CurveBox() plane.Box {
	left, right := s.Surface.Along(s.Box.Min), s.Surface.Along(s.Box.Max)
	if text := s.Shown("range"); text != "" {
		ends, _ := parseList(rangeParam, "low,high", text) // Parse has checked it.
		return plane.NewBox(left, right, ends[0], ends[1])
	}
	low, high := contour.CurveRange(s.Surface, left, right, s.Surface.Along(s.Start))
	return plane.NewBox(left, right, low, high)
}

// Interval returns the values of a curve's variable that the region allows. Either end may be infinite.
func (s *Scene) Interval() (low, high float64) {
	if s.Region == nil {
		return math.Inf(-1), math.Inf(1)
	}
	n := s.Region.Along(s.Region.Project(s.Start), s.Surface.Ignores).Numbers
	box := plane.NewBox(n[0], n[1], n[2], n[3])
	return s.Surface.Along(box.Min), s.Surface.Along(box.Max)
}
