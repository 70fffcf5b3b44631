package plan

import (
	"bytes"
	"encoding/json"
	"net/url"
	"slices"
	"testing"

	"downhill/internal/base/i18n"
	"downhill/internal/base/pool"
	"downhill/internal/scene"
	"downhill/internal/session"
	"downhill/internal/stream/wire"
	"downhill/web/templates"
)

const (
	noRun     = "surface=ravine&start=1,1&box=-2,2,-2,2&steps=20"
	onRavine  = noRun + "&run=gd,lr:0.01,noise:0.1"
	onNetwork = "surface=network&steps=5&run=gd,lr:0.1"
	onLine    = "surface=line&start=1,1&box=-2,2,-2,2&steps=20&run=gd,lr:0.01"
)

var onTable = onLine + "&columns=1,2&header=0&data=" + url.PathEscape("0,1,5\n1,2,3\n2,3,1\n4,4,0")

// keyChanges has a scene and a change for each key. Those with the effect OnScreen need only a valid value, if 2 is not one.
var keyChanges = map[string]struct{ base, change string }{
	"surface":     {onRavine, "surface=bowl"},
	"f":           {onRavine + "&f=x^2+y^4", "f=x^4+y^2"},
	"condition":   {onRavine, "condition=3"},
	"rotation":    {onRavine, "rotation=30"},
	"scale":       {onTable, "scale=2"},
	"table":       {onTable, "data=1,2%0A2,3%0A5,5"},
	"columns":     {onTable, "columns=1,3"},
	"header":      {onTable, "header=1"},
	"standardize": {onTable, "standardize=1"},
	"dataset":     {onNetwork, "dataset=xor"},
	"layers":      {onNetwork, "layers=3"},
	"activation":  {onNetwork, "activation=relu"},
	"seed":        {onLine, "seed=2"},
	"dataseed":    {onLine, "dataseed=2"},
	"start":       {onRavine, "start=1,2"},
	"steps":       {onRavine, "steps=9"},
	"tol":         {onLine, "tol=1000"},
	"within":      {onRavine + "&within=disc,1,1,1", "within=disc,2,2,1"},
	"rule":        {noRun + "&run=custom,lr:0.01&rule=delta=lr*g", "rule=delta=2*lr*g"},
	"draft":       {noRun + "&run=custom,lr:0.01,draft:1&rule=delta=lr*g&draft=delta=", "draft=delta=2*lr*g"},
	"schedule":    {noRun + "&run=gd,lr:0.01,schedule:1&schedule=1/t", "schedule=2/t"},
	"run":         {onRavine, "run=gd,lr:0.02"},
	"box":         {onRavine, "box=0,1,0,1"},
	"play":        {onRavine, "play=1"},
	"taylor":      {onRavine, "taylor=1"},
	"range":       {onRavine, "range=0,1"},
	"camera":      {onRavine, "camera=10,20,1"},
	"controls":    {onRavine, "controls=none"},
	"lang":        {onRavine, "lang=zh"},
}

// A part's key and content must change exactly when the table of keys says so: a missing effect would serve a stale
// part, and a needless one would send it again.
func TestEachKeyChangesThePartsThatItsEffectsName(t *testing.T) {
	effectsOn := map[string][]scene.Effect{
		"surface":  {scene.OnSurface},
		"contours": {scene.OnSurface, scene.OnViewport},
		"path":     {scene.OnSurface, scene.OnPaths},
		"controls": {scene.OnControls},
	}
	for _, key := range scene.Keys {
		c, listed := keyChanges[key.Name]
		switch {
		case key.Name == "v": // It has one value.
			continue
		case !listed && !key.Has(scene.OnScreen):
			t.Errorf("keyChanges lacks %s", key.Name)
			continue
		case !listed && key.Choices != nil:
			c.base, c.change = onRavine, key.Name+"="+key.Choices[1]
		case !listed:
			c.base, c.change = onRavine, key.Name+"=2"
		}
		base := scene.ReadQuery(c.base)
		before, after := partsOf(t, base), partsOf(t, base.Overridden(scene.ReadQuery(c.change)))
		for name, effects := range effectsOn {
			newKey, newContent := before[name].key != after[name].key, !bytes.Equal(before[name].content, after[name].content)
			if want := key.Has(effects...); newKey != want || newContent && !want {
				t.Errorf("%s: the %s has a new key: %t; new content: %t", c.change, name, newKey, newContent)
			}
			if name == "path" && newKey && !newContent {
				t.Errorf("%s leaves the path as it was", c.change)
			}
		}
	}
}

func TestAHiddenSceneShowsOnlyPublicKeys(t *testing.T) {
	p := NewPlanner(pool.New(), templates.Controls{})
	s, err := p.Parser.Parse(scene.ReadQuery(onRavine + "&step=3&view=side&title=Guess"))
	if err != nil {
		t.Fatal(err)
	}
	header := headerOf(t, p.Hidden(s, i18n.English, false))
	if want := "v=1&surface=ravine&start=1,1&steps=20&box=-2,2,-2,2&title=Guess"; !header.Hidden || header.Link != want {
		t.Errorf("got %+v, want it hidden, with the link %s", header, want)
	}
}

type sentPart struct {
	key     string
	content []byte
}

func partsOf(t *testing.T, link scene.Link) map[string]sentPart {
	t.Helper()
	p := NewPlanner(pool.New(), templates.Controls{})
	s, err := p.Parser.Parse(link)
	if err != nil {
		t.Fatal(err)
	}
	plan := p.Plan(s, Options{Language: i18n.English})
	header, parts := headerOf(t, plan), map[string]sentPart{}
	for name, key := range map[string]string{
		"surface": header.Surface, "contours": header.Contours, "controls": header.Controls, "path": header.Runs[0].Path,
	} {
		part := plan.Parts[slices.IndexFunc(plan.Parts, func(part session.Part) bool { return part.Key == key })]
		message, _, err := part.Open()(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		frames, err := wire.Split(message)
		if err != nil {
			t.Fatal(err)
		}
		parts[name] = sentPart{key, frames[0].Payload}
	}
	return parts
}

func headerOf(t *testing.T, plan *session.Plan) (header Header) {
	t.Helper()
	if err := json.Unmarshal(plan.Header, &header); err != nil {
		t.Fatal(err)
	}
	return header
}
