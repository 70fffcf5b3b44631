package figure

import (
	"strings"

	"downhill/internal/base/problem"
	"downhill/internal/maths/param"
)

// SizeKey is the key of a request that chooses the size, as in size=1200x630.
// It is one key because a link's height key already belongs to the 3D view.
const SizeKey = "size"

// The default size is that of a link preview.
const (
	DefaultWidth  = 1200
	DefaultHeight = 630
)

// The sizes allowed, in pixels.
var (
	widths  = param.Param{Key: "width", Min: 320, Max: 3200, Whole: true}
	heights = param.Param{Key: "height", Min: 200, Max: 3200, Whole: true}
)

// An animation has no more pixels than this size, since every frame is held until the last is drawn.
const gifWidth, gifHeight = 1280, 800

// ParseSize reads a size such as "1200x630". An empty text is the default size.
func ParseSize(text string) (width, height int, err error) {
	if text == "" {
		return DefaultWidth, DefaultHeight, nil
	}
	across, up, found := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	if !found {
		return 0, 0, problem.New(problem.Invalid, SizeKey, "figure.bad_size", "value", problem.Quote(text))
	}
	w, err := widths.Parse(SizeKey, across)
	if err != nil {
		return 0, 0, err
	}
	h, err := heights.Parse(SizeKey, up)
	return int(w), int(h), err
}

// CheckAnimation refuses a size that is too large for a GIF.
func CheckAnimation(width, height int) error {
	if width*height <= gifWidth*gifHeight {
		return nil
	}
	return problem.New(problem.TooBig, SizeKey, "figure.gif_too_big",
		"widest", gifWidth, "tallest", gifHeight, "width", width, "height", height)
}
