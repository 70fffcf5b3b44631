package scene

import (
	"slices"
	"strings"

	"downhill/internal/analysis/check"
	"downhill/internal/maths/param"
	"downhill/internal/surface"
)

// Effect is something that depends on a link key. Cache keys, here and in the page, are made from the keys with an effect.
type Effect string

// The effects that a key can have.
const (
	OnSurface  Effect = "surface"  // it may change J
	OnPaths    Effect = "paths"    // it may change the runs' numbers on the same J
	OnTuning   Effect = "tuning"   // it may change the rates that the tuner picks on the same J
	OnViewport Effect = "viewport" // it changes which part of the plane is drawn
	OnControls Effect = "controls" // it may change the HTML of the controls, and not only their values
	OnFigure   Effect = "figure"   // it changes a figure of the same paths in the same viewport
	OnScreen   Effect = "screen"   // it changes no number, and Scene.Screen holds it

	Public     Effect = "public"     // the class sees it while a question hides the runs
	Identity   Effect = "identity"   // it picks the surface, where other keys only adjust it
	Positional Effect = "positional" // it means nothing on another surface, so the page drops it there
	OwnData    Effect = "data"       // it describes the user's table
	Embedding  Effect = "embedding"  // it describes the page around the scene, so a scene file leaves it out
)

// Effects lists them all.
var Effects = []Effect{
	OnSurface, OnPaths, OnTuning, OnViewport, OnControls, OnFigure, OnScreen, Public, Identity, Positional, OwnData, Embedding,
}

// Key describes a key of a link. Any key may repeat, if the code that reads it uses reader.texts.
type Key struct {
	Name    string
	Effects []Effect

	// The rest is for keys with the effect OnScreen.
	Default string
	Choices []string // nil unless the value is one of a few words
	// NetworkChoices are further words, which only a network's scene keeps.
	NetworkChoices []string
	// tidy checks a value and returns its canonical spelling.
	tidy func(text string) (string, error)
}

// Keys lists every key of a canonical link. Those with the effect OnScreen are written in this order.
var Keys = append(surfaceParamKeys(),
	key("v", OnSurface, Public),
	key("surface", OnSurface, OnControls, Identity, Public),
	key("f", OnSurface, Identity, Public),
	key("table", OnSurface, OnControls, Identity, OwnData),
	key("columns", OnSurface, OnControls, OwnData),
	key("header", OnSurface, OnControls, OwnData),
	key("standardize", OnSurface, OnControls, OwnData),
	key("dataset", OnSurface, OnControls, Identity, Public),
	key("layers", OnSurface, OnControls, Public),
	key("activation", OnSurface, Public),
	key("scale", OnSurface),
	key("seed", OnSurface, OnPaths),
	key("dataseed", OnSurface),

	key("start", OnPaths, OnTuning, Positional, Public),
	key("steps", OnPaths, Public),
	key("tol", OnPaths),
	key(RegionKey, OnPaths, Public),
	key(RuleKey, OnPaths, OnTuning),
	key(DraftKey, OnPaths, OnTuning),
	key(ScheduleKey, OnPaths, OnTuning, OnControls),
	key("run", OnPaths, OnTuning),
	key("box", OnViewport, Positional, Public),

	viewKey().orOnNetwork("landscape").with(OnFigure),
	screenKey("range", "", tidyRange).with(OnFigure, Positional, Public),
	numeric(param.Param{Key: "step", Max: MaxSteps, Whole: true}, "").with(OnFigure, Positional),
	numeric(param.Param{Key: "play", Max: 1, Whole: true}, "0").with(OnFigure, Positional),
	numeric(param.Param{Key: "speed", Min: 0.01, Max: 100}, "1"),
	oneOf("tab", "loss", "step", "tune", "data"),
	oneOf("stage", "auto", "plot", "tab"),
	oneOf("chart", "loss", "distance", "gradient", "step", "rate").orOnNetwork("test_loss", "accuracy", "sharpness"),
	numeric(param.Param{Key: "seeds", Min: 1, Max: MaxSeeds, Whole: true}, "1"),
	numeric(param.Param{Key: "weight", Min: 1, Max: MaxWeights, Whole: true}, ""),
	oneOf("axes", "log", "linear", "loglog"),
	oneOf("per", "step", "gradient", "evaluation", "epoch"),
	numeric(param.Param{Key: "focus", Min: 1, Max: MaxRuns, Whole: true}, "1"),
	numeric(param.Param{Key: "open", Max: MaxRuns, Whole: true}, "0"),
	numeric(param.Param{Key: "taylor", Max: 1, Whole: true}, "0"),
	screenKey("camera", "", tidyCamera).with(Positional),
	oneOf("height", "log", "linear"),
	oneOf("map", "parameters", "basins"),
	prose("mapx", 40),
	prose("mapy", 40),
	oneOf("measure", "steps", "loss"),
	prose("title", MaxTitle).with(OnFigure, Public),
	prose("caption", MaxCaption).with(OnFigure, Public),
	screenKey("controls", strings.Join(Panels, ","), tidyControls).with(Embedding),
	prose("lesson", 80).with(Embedding),
	numeric(param.Param{Key: "slide", Min: 1, Max: 1000, Whole: true}, "1").with(Embedding),
	screenKey("lang", "", tidyLanguage).with(Embedding),
	prose(check.Key, check.MaxInLink).with(Positional),
	prose("tuned", 32*MaxRuns),
)

func surfaceParamKeys() (keys []Key) {
	for _, description := range surface.Catalogue {
		for _, setting := range description.Params {
			keys = append(keys, key(setting.Key, OnSurface))
		}
	}
	return keys
}

func key(name string, effects ...Effect) Key { return Key{Name: name, Effects: effects} }

func (k Key) with(effects ...Effect) Key {
	k.Effects = append(k.Effects, effects...)
	return k
}

// Has reports whether the key has any of the effects.
func (k Key) Has(effects ...Effect) bool {
	return slices.ContainsFunc(effects, func(effect Effect) bool { return slices.Contains(k.Effects, effect) })
}

var keysByName = func() map[string]Key {
	byName := map[string]Key{}
	for _, key := range Keys {
		byName[key.Name] = key
	}
	return byName
}()

// FindKey returns a key's description. An unknown key has no effects.
func FindKey(name string) Key { return keysByName[name] }

// Only returns a copy of the link with the keys that have any of the effects.
func (l Link) Only(effects ...Effect) Link {
	return slices.DeleteFunc(slices.Clone(l), func(pair Pair) bool { return !FindKey(pair.Key).Has(effects...) })
}
