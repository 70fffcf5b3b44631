package plan

import (
	"testing"

	"downhill/internal/base/i18n"
	"downhill/internal/base/pool"
	"downhill/internal/scene"
	"downhill/web/templates"
)

// BenchmarkUpdate is all that a one-run update of the opening scene costs, but for the socket.
func BenchmarkUpdate(b *testing.B) {
	p := NewPlanner(pool.New(), templates.Controls{})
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
