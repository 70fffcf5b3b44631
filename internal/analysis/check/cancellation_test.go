package check_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"downhill/internal/run"
)

// onNeuron is Newton's method or Adam as a student writes it for the neuron, with all its derivatives in float32.
func onNeuron(spec run.Spec, rate float32) (path [][2]float32) {
	theta, rows := [2]float32{float32(spec.Start.X), float32(spec.Start.Y)}, spec.Surface.Fit.Rows
	adam := student[float32]{method: "adam", lr: rate, beta1: 0.9, beta2: 0.999, eps: 1e-8}
	for step := 1; step <= spec.Steps+1; step++ {
		path = append(path, theta)
		var sums [5]float64 // NumPy sums in pairs, which loses next to nothing.
		for _, row := range rows {
			x, y := float32(row.X), theta[1]
			t := float32(math.Tanh(float64(theta[0] * x)))
			slope, miss := x*(1-float32(t*t)), float32(y*t)-float32(row.Y)
			for i, term := range [5]float32{miss * y * slope, miss * t, y * slope * (y*slope - 2*miss*x*t), slope * (y*t + miss), t * t} {
				sums[i] += 2 * float64(term) / float64(len(rows))
			}
		}
		g, xx, xy, yy := [2]float32{float32(sums[0]), float32(sums[1])}, float32(sums[2]), float32(sums[3]), float32(sums[4])
		if determinant := xx*yy - xy*xy; spec.Method.ID == "newton" {
			theta = [2]float32{theta[0] - rate*(yy*g[0]-xy*g[1])/determinant, theta[1] - rate*(xx*g[1]-xy*g[0])/determinant}
		} else {
			theta = [2]float32{theta[0] - adam.delta(g, 0, step), theta[1] - adam.delta(g, 1, step)}
		}
	}
	return path
}

func TestFloat32MayLoseASaturatedNeuronsDerivatives(t *testing.T) {
	source := rand.New(rand.NewPCG(19, 1))
	for range 3 * *rounds {
		x, y := 6*source.Float64()-3, 4*source.Float64()-2
		for _, scene := range []string{
			fmt.Sprintf("start=%.2f,%.2f&run=newton,lr:1", x, y),
			fmt.Sprintf("start=%.2f,%.2f&run=newton,lr:1&data=1,1%%0A2,1.2%%0A-1.5,-1%%0A3,0.7", x, y),
			fmt.Sprintf("start=%.2f,%.2f&run=adam,lr:0.3&data=1,1%%0A2,1.2%%0A-1.5,-1%%0A3,0.7", 7+x, y),
		} {
			spec := specOf(t, "surface=neuron&steps=30&"+scene)
			if result := checked(t, spec, printed(onNeuron(spec, float32(spec.Rate)), "%v")); result.Verdict != "matches" {
				t.Errorf("%s: %s %v %v", scene, result.Message, result.Expected, result.Got)
			}
			if result := checked(t, spec, printed(onNeuron(spec, float32(0.9*spec.Rate)), "%v")); result.Verdict != "differs" {
				t.Errorf("%s, with a tenth off the rate: %s", scene, result.Message)
			}
		}
	}
}
