package training_test

import (
	"testing"

	"downhill/internal/analysis/training"
)

// BenchmarkAdamStep is a step on a batch of 32. bench/network.py runs it beside PyTorch.
func BenchmarkAdamStep(b *testing.B) {
	for name, link := range map[string]string{"2-16-16-2": "layers=16,16", "64-32-10": "dataset=digits&layers=32"} {
		b.Run(name, func(b *testing.B) {
			spec := specOf(b, link+"&steps=2000&run=adam,lr:0.001,batch:32")
			r := training.Begin(spec)
			for b.Loop() {
				if !r.Step() {
					r = training.Begin(spec)
				}
			}
		})
	}
}
