package task

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"strings"

	"golang.org/x/text/unicode/norm"

	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
	"downhill/internal/maths/random"
	"downhill/internal/scene"
)

// SameStudent returns the one spelling of all the ways in which an id may be typed.
func SameStudent(id string) string {
	return strings.ToLower(strings.Join(strings.Fields(norm.NFKC.String(id)), " "))
}

// Start returns where a student's run begins. Hand-ins are graded long after they are made, so this must not change.
func (t *Task) Start(student string) plane.Vec {
	if student = SameStudent(student); !t.Varies || student == "" {
		return t.Scene.Start
	}
	return t.startNear(t.Scene.Start, student)
}

// startNear draws a point within a tenth of the viewport's shorter side, with few enough digits for work by hand.
func (t *Task) startNear(centre plane.Vec, seed string) plane.Vec {
	hash := sha256.Sum256([]byte(seed))
	draws := random.Source(binary.BigEndian.Uint64(hash[:]))
	reach := min(t.Scene.Box.Size().X, t.Scene.Box.Size().Y) / 10
	grid := math.Pow10(int(math.Floor(math.Log10(reach / 15))))
	draw := func(middle float64) float64 {
		cells := int(reach/grid + 0.5)
		return param.Round((math.Round(middle/grid)+float64(draws.Below(2*cells+1)-cells))*grid, 14)
	}
	for range 20 {
		start := plane.Vec{X: draw(centre.X), Y: draw(centre.Y)}
		start = start.Without(t.Scene.Surface.Ignores).Add(centre.Sub(centre.Without(t.Scene.Surface.Ignores)))
		if loss, gradient := t.Scene.Surface.LossGradient(start); plane.Finite(loss) && gradient.Finite() && t.Scene.Region.Contains(start) {
			return start
		}
	}
	return centre
}

// nudged moves a start by a few roundings, to see how much of a result is rounding error.
func nudged(start plane.Vec) plane.Vec {
	return plane.Vec{X: start.X * (1 + 1e-14), Y: start.Y * (1 - 1e-14)}
}

// from returns a link with another start.
func from(link scene.Link, start plane.Vec) scene.Link {
	return link.With("start", param.Format(start.X)+","+param.Format(start.Y))
}
