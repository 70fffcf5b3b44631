package network

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/maths/kernel"
)

// Evaluate returns J over some training rows, or with nil over all of them, and writes its gradient. It allocates nothing.
func (e *Evaluator) Evaluate(theta, gradient []float64, rows []int) (loss float64) {
	total := len(rows)
	if rows == nil {
		total = e.Rows()
	}
	clear(gradient)
	for first := 0; first < total; first += blockRows {
		if e.take(e.Train, first, total); rows != nil {
			e.gather(rows[first:][:e.count])
		}
		logits := e.forward(theta)
		loss += e.loss(logits)
		e.outputDeltas(logits, 1/float64(total))
		for i := len(e.Layers) - 1; i >= 0; i-- {
			e.addWeights(gradient, i, e.deltas[i], e.examplesOf(i))
			e.addBiases(gradient, i, e.deltas[i])
			if i > 0 {
				e.timesSlope(e.pullBack(e.deltas[i-1], theta, i, e.deltas[i]), e.outputs[i-1])
			}
		}
	}
	return loss / float64(total)
}

// gather makes some training rows the block.
func (e *Evaluator) gather(rows []int) {
	for i, row := range rows {
		e.batch.Targets[i] = e.Train.Targets[row]
		copy(e.batch.Inputs(i), e.Train.Inputs(row))
	}
	kernel.Transpose(e.batch.byColumn, e.batch.byRow, e.width, e.batch.byRow.Down)
	e.set, e.first = e.batch, 0
}

// outputDeltas sets the last layer's deltas: p − y for classes, and 2(output − target) for a quantity, times a row's share of J.
func (e *Evaluator) outputDeltas(logits []float64, share float64) {
	deltas, targets := e.deltas[len(e.Layers)-1][:len(logits)], e.set.Targets[e.first:][:e.count]
	if e.Classes == nil {
		for j, target := range targets {
			deltas[j] = 2 * (logits[j] - target) * share
		}
		return
	}
	for j, p := range e.probabilities[:len(deltas)] {
		// So small a number changes no sum, and its products would be subnormal, which is a hundred times slower.
		if deltas[j] = p * share; p < 1e-100 {
			deltas[j] = 0
		}
	}
	for j, target := range targets {
		at := int(target)*e.width + j
		deltas[at] = (e.probabilities[at] - 1) * share
	}
}

// pullBack writes Wᵀ·deltas for a layer's weights in theta, and returns the part of into that it wrote.
func (e *Evaluator) pullBack(into, theta []float64, layer int, deltas []float64) []float64 {
	l := e.Layers[layer]
	kernel.Product(e.matrix(into), kernel.Rows(l.Weights(theta), l.Inputs).Transposed(), e.matrix(deltas), nil, l.Inputs, l.Outputs, e.width)
	return into[:l.Inputs*e.width]
}

// timesSlope multiplies values by the activation's derivative, which it gets from the activation's outputs.
func (e *Evaluator) timesSlope(values, outputs []float64) {
	outputs = outputs[:len(values)]
	if e.Activation == Tanh {
		for j, a := range outputs {
			values[j] *= 1 - float64(a*a) // The conversion keeps arm64 from fusing, so all machines agree.
		}
		return
	}
	for j, a := range outputs {
		// A ReLU's output is +0 or above, so the negative of its bits has the top one set unless it is 0.
		values[j] = math.Float64frombits(math.Float64bits(values[j]) & uint64(-int64(math.Float64bits(a))>>63))
	}
}

// examplesOf returns what feeds a layer, with a row for each example.
func (e *Evaluator) examplesOf(layer int) kernel.Matrix {
	if rows := e.set.byRow; layer == 0 {
		return kernel.Rows(rows.Data[e.first*rows.Down:], rows.Down)
	}
	return e.turn(e.outputs[layer-1], e.Layers[layer].Inputs)
}

// turn transposes some units' activations.
func (e *Evaluator) turn(values []float64, units int) kernel.Matrix {
	turned := kernel.Rows(e.turned, kernel.Padded(units))
	kernel.Transpose(turned, e.matrix(values), kernel.Padded(units), e.width)
	return turned
}

// addWeights adds deltas·examples to a layer's weights in gradient.
func (e *Evaluator) addWeights(gradient []float64, layer int, deltas []float64, examples kernel.Matrix) {
	l := e.Layers[layer]
	stride, weights := kernel.Padded(l.Inputs), l.Weights(gradient)
	kernel.Product(kernel.Rows(e.partial, stride), e.matrix(deltas), examples, nil, l.Outputs, e.count, stride)
	for unit := range l.Outputs {
		add(weights[unit*l.Inputs:][:l.Inputs], e.partial[unit*stride:])
	}
}

func (e *Evaluator) addBiases(gradient []float64, layer int, deltas []float64) {
	biases := e.Layers[layer].Biases(gradient)
	for unit := range biases {
		var even, odd float64 // Two sums take half the time of one.
		row := deltas[unit*e.width:][:e.count]
		for ; len(row) >= 4; row = row[4:] {
			even, odd = even+(row[0]+row[2]), odd+(row[1]+row[3])
		}
		for _, delta := range row {
			even += delta
		}
		biases[unit] += even + odd
	}
}

func add(sums, terms []float64) { floats.Add(sums, terms[:len(sums)]) }
