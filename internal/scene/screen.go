package scene

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"downhill/internal/base/i18n"
	"downhill/internal/base/problem"
	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
)

// The limits on a link's prose, in characters.
const (
	MaxTitle   = 120
	MaxCaption = 500
)

// Panels are the parts of the page that the controls key can show.
var Panels = []string{"bar", "dials", "runs", "playback", "tabs"}

// Shown returns the value of a key about the screen, or its default.
func (s *Scene) Shown(key string) string {
	if key == "view" && s.Surface.Variable() != "" {
		return cmp.Or(s.Screen.Get(key), curveView)
	}
	return cmp.Or(s.Screen.Get(key), FindKey(key).Default)
}

// ShownNumber is Shown for a numeric key. It reports false if the key is absent and has no default.
func (s *Scene) ShownNumber(key string) (int, bool) {
	value, ok := param.Number(s.Shown(key))
	return int(value), ok
}

func (r *reader) screen() Link {
	var screen Link
	for _, key := range Keys {
		if key.tidy == nil {
			continue
		}
		if text := r.text(key.Name); text != "" {
			value, err := key.tidy(text)
			if r.fail(err); value != key.Default {
				screen = append(screen, Pair{key.Name, value})
			}
		}
	}
	return screen
}

func screenKey(name, absent string, tidy func(string) (string, error)) Key {
	return Key{Name: name, Effects: []Effect{OnScreen}, Default: absent, tidy: tidy}
}

func oneOf(name string, choices ...string) Key {
	key := screenKey(name, choices[0], func(text string) (string, error) { return choose(name, name, text, choices) })
	key.Choices = choices
	return key
}

func (k Key) orOnNetwork(choices ...string) Key {
	usual := k.tidy
	k.NetworkChoices, k.tidy = choices, func(text string) (string, error) {
		if slices.Contains(choices, fold(text)) {
			return fold(text), nil
		}
		return usual(text)
	}
	return k
}

func numeric(d param.Param, absent string) Key {
	return screenKey(d.Key, absent, func(text string) (string, error) {
		value, err := d.Parse(d.Key, text)
		return param.Format(value), err
	})
}

func prose(key string, longest int) Key {
	return screenKey(key, "", func(text string) (string, error) {
		if utf8.RuneCountInString(text) > longest {
			return "", problem.New(problem.TooBig, key, "error.too_long", "key", key, "max", longest)
		}
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || unicode.IsControl(r) }), " "), nil
	})
}

// The second and third numbers of the 3D view's camera.
var (
	Tilt = &param.Param{Key: "tilt", Max: 90}
	Zoom = &param.Param{Key: "zoom", Min: 0.5, Max: 16}
)

func tidyCamera(text string) (string, error) {
	values, err := parseList(&param.Param{Key: "camera", Min: -360, Max: 360}, "turn,tilt,zoom", text)
	for i, d := range []*param.Param{Tilt, Zoom} {
		if err == nil {
			_, err = d.Parse("camera", param.Format(values[1+i]))
		}
	}
	return formatList(values...), err
}

func tidyControls(text string) (string, error) {
	var named []string
	for entry := range strings.SplitSeq(text, ",") {
		panel, err := choose("controls", "controls", entry, append([]string{"none"}, Panels...))
		if err != nil {
			return "", err
		}
		named = append(named, panel)
	}
	shown := slices.DeleteFunc(slices.Clone(Panels), func(panel string) bool { return !slices.Contains(named, panel) })
	return cmp.Or(strings.Join(shown, ","), "none"), nil
}

func tidyLanguage(text string) (string, error) {
	code, _, _ := strings.Cut(strings.ReplaceAll(fold(text), "_", "-"), "-")
	if !slices.ContainsFunc(i18n.Languages, func(l *i18n.Language) bool { return l.Code == code }) {
		return "", unknown("lang", "lang", text, i18n.Languages, func(l *i18n.Language) string { return l.Code })
	}
	return code, nil
}

// The limits on a viewport. Narrower than NarrowestBox of its distance from the origin, float64 runs out of digits.
const (
	FarthestEdge = 1e13
	NarrowestBox = 1e-10
)

// box returns the zero box if the key is absent.
func (r *reader) box() plane.Box {
	edges := r.numbers(&param.Param{Key: "box", Min: -FarthestEdge, Max: FarthestEdge}, "left,right,bottom,top")
	if edges == nil {
		return plane.Box{}
	}
	box := plane.NewBox(edges[0], edges[1], edges[2], edges[3])
	centre := box.Centre()
	if min(box.Size().X, box.Size().Y) < NarrowestBox*max(math.Abs(centre.X), math.Abs(centre.Y), 1e-3) {
		r.fail(invalid("box", "error.box"))
	}
	return box
}

// framing returns a surface's own viewport, widened if need be to show the start.
func framing(box plane.Box, start plane.Vec) plane.Box {
	if box.Contains(start) {
		return box
	}
	box = box.Include(start)
	margin := plane.Vec{X: 1, Y: 1}.Times(param.Round(box.Span()/16, 1))
	edges := plane.Box{Min: box.Min.Sub(margin), Max: box.Max.Add(margin)}.Edges()
	for i := range edges {
		edges[i] = param.Round(edges[i], 12)
	}
	return plane.NewBox(edges[0], edges[1], edges[2], edges[3])
}
