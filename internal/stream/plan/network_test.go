package plan

import (
	"testing"

	"downhill/internal/base/pool"
	"downhill/internal/scene"
	"downhill/web/templates"
)

// BenchmarkDefaultNetwork is the server's whole work for the six runs of the default race, one after another.
func BenchmarkDefaultNetwork(b *testing.B) {
	p := NewPlanner(pool.New(), templates.Controls{})
	s, err := p.Parser.Parse(scene.ReadQuery("surface=network"))
	if err != nil {
		b.Fatal(err)
	}
	for name, draft := range map[string]bool{"draft": true, "exact": false} {
		b.Run(name, func(b *testing.B) {
			var message []byte
			for b.Loop() {
				message = message[:0]
				for _, part := range p.trainings(s, "", draft) {
					message, _, _ = part.Open()(b.Context(), message)
				}
			}
			b.ReportMetric(float64(len(message))/1000, "kB")
		})
	}
}
