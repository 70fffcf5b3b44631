package plan

import (
	"testing"

	"downhill/internal/base/i18n"
	"downhill/internal/base/pool"
	"downhill/internal/scene"
)

func TestEveryKeyThatDecidesAPathIsInItsCacheKey(t *testing.T) {
	p := NewPlanner(pool.New())
	base := scene.ReadQuery("surface=line&start=1,1&run=gd,lr:0.1,batch:2&dataseed=1&seed=2")
	pathKey := func(link scene.Link) string {
		s, err := p.Parser.Parse(link)
		if err != nil {
			t.Fatal(err)
		}
		return p.paths(s, false)[0].Key
	}
	changes := "seed=3&dataseed=3&tol=0&steps=9&start=1,2&scale=2&standardize=1&surface=neuron&run=gd,lr:0.1,batch:3"
	for _, change := range scene.ReadQuery(changes) {
		if pathKey(base.With(change.Key, change.Value)) == pathKey(base) {
			t.Errorf("%s is not in the key", change.Key)
		}
	}
	if pathKey(base.With("view", "side")) != pathKey(base) {
		t.Error("the view is in the key")
	}
}

// BenchmarkUpdate is all that a one-run update of the opening scene costs, but for the socket.
func BenchmarkUpdate(b *testing.B) {
	p := NewPlanner(pool.New())
	opening, err := p.Parser.Parse(scene.ReadQuery("tol=0"))
	if err != nil {
		b.Fatal(err)
	}
	link := opening.Link().String()
	var message []byte
	b.ReportAllocs()
	for b.Loop() {
		s, err := p.Parser.Parse(scene.ReadQuery(link))
		if err != nil {
			b.Fatal(err)
		}
		parts := p.Plan(s, Options{Language: i18n.English}).Parts
		if message, _, err = parts[len(parts)-1].Open()(b.Context(), message[:0]); err != nil {
			b.Fatal(err)
		}
	}
}
