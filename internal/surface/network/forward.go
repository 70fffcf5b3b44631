package network

import (
	"math"
	"slices"

	"downhill/internal/maths/kernel"
)

// blockRows is how many rows pass through the layers together. Their activations stay in the processor's cache.
const blockRows = 64

// Evaluator is a network with the memory to compute in. It is a run.Objective, and is not safe for concurrent use.
//
// Activations have a row for each unit and a column for each example, so that vectors run along the examples.
type Evaluator struct {
	*Network
	block
	batch *Set
	// outputs holds each layer's activations, and deltas the derivative of J by each of its sums.
	outputs, deltas [][]float64
	probabilities   []float64
	turned, partial []float64 // a layer's inputs by example, and one block's share of its gradient
	tangents        *tangents
}

// block is the rows that are passing through.
type block struct {
	set          *Set
	first, count int
	width        int // count, padded
}

// Evaluator returns a new evaluator.
func (n *Network) Evaluator() *Evaluator {
	e := &Evaluator{Network: n, batch: emptySet(n.Train.Features, blockRows), outputs: n.perUnit(), deltas: n.perUnit()}
	inputs, weights := 0, 0
	for _, l := range n.Layers {
		inputs, weights = max(inputs, kernel.Padded(l.Inputs)), max(weights, l.Outputs*kernel.Padded(l.Inputs))
	}
	e.probabilities, e.turned, e.partial = make([]float64, n.Outputs()*blockRows), make([]float64, blockRows*inputs), make([]float64, weights)
	return e
}

func (n *Network) perUnit() (layers [][]float64) {
	for _, l := range n.Layers {
		layers = append(layers, make([]float64, kernel.Padded(l.Outputs)*blockRows))
	}
	return layers
}

func (e *Evaluator) take(set *Set, first, total int) {
	count := min(blockRows, total-first)
	e.block = block{set, first, count, kernel.Padded(count)}
}

func (e *Evaluator) matrix(values []float64) kernel.Matrix { return kernel.Rows(values, e.width) }

// inputsOf returns what feeds a layer.
func (e *Evaluator) inputsOf(layer int) kernel.Matrix {
	if layer == 0 {
		return kernel.Rows(e.set.byColumn.Data[e.first:], e.set.byColumn.Down)
	}
	return e.matrix(e.outputs[layer-1])
}

// forward returns the block's logits.
func (e *Evaluator) forward(theta []float64) (logits []float64) {
	for i, l := range e.Layers {
		logits = e.outputs[i][:l.Outputs*e.width]
		kernel.Product(e.matrix(logits), kernel.Rows(l.Weights(theta), l.Inputs), e.inputsOf(i), l.Biases(theta), l.Outputs, l.Inputs, e.width)
		switch {
		case i == len(e.Layers)-1:
		case e.Activation == Tanh:
			kernel.Tanh(logits)
		default:
			for j, sum := range logits {
				logits[j] = (sum + math.Abs(sum)) / 2 // max(0, sum), with no branch to mispredict
			}
		}
	}
	return logits
}

// loss returns the sum of the block's losses. For classes it leaves the softmax in probabilities.
func (e *Evaluator) loss(logits []float64) (sum float64) {
	targets := e.set.Targets[e.first:][:e.count]
	if e.Classes == nil {
		for j, target := range targets {
			sum += (logits[j] - target) * (logits[j] - target)
		}
		return sum
	}
	var largest, totals [blockRows]float64
	width, p := e.width, e.probabilities[:len(logits)]
	copy(largest[:], logits[:width])
	for at := width; at < len(logits); at += width {
		for j, logit := range logits[at:][:width] {
			largest[j] = max(largest[j], logit)
		}
	}
	for at := 0; at < len(logits); at += width {
		for j, logit := range logits[at:][:width] {
			p[at+j] = logit - largest[j]
		}
	}
	for j, target := range targets {
		sum -= p[int(target)*width+j]
	}
	kernel.Exp(p)
	for at := 0; at < len(p); at += width {
		for j, value := range p[at:][:width] {
			totals[j] += value
		}
	}
	// Each total is between 1 and the number of classes, so one logarithm serves the whole block.
	product := 1.0
	for j, total := range totals[:e.count] {
		product, totals[j] = product*total, 1/total
	}
	for at := 0; at < len(p); at += width {
		for j := range width {
			p[at+j] *= totals[j]
		}
	}
	return sum + math.Log(product)
}

// class returns the class with the largest logit for one of the block's rows.
func (e *Evaluator) class(logits []float64, row int) (best int) {
	for class := 1; class*e.width < len(logits); class++ {
		if logits[class*e.width+row] > logits[best*e.width+row] {
			best = class
		}
	}
	return best
}

// Loss returns J over a set.
func (e *Evaluator) Loss(theta []float64, set *Set) (loss float64) {
	for first := 0; first < set.Len(); first += blockRows {
		e.take(set, first, set.Len())
		loss += e.loss(e.forward(theta))
	}
	return loss / float64(set.Len())
}

// Judge returns J over the held-out rows, and the share of them that get the right class.
func (e *Evaluator) Judge(theta []float64) (loss, accuracy float64) {
	for first := 0; first < e.Test.Len(); first += blockRows {
		e.take(e.Test, first, e.Test.Len())
		logits := e.forward(theta)
		loss += e.loss(logits)
		for j, target := range e.Test.Targets[first:][:e.count] {
			if e.Classes != nil && e.class(logits, j) == int(target) {
				accuracy++
			}
		}
	}
	return loss / float64(e.Test.Len()), accuracy / float64(e.Test.Len())
}

// Predict returns each row's class, or its quantity.
func (e *Evaluator) Predict(theta []float64, set *Set) []float64 {
	return e.eachRow(theta, set, func(logits []float64, row int) float64 {
		if e.Classes == nil {
			return logits[row]
		}
		return float64(e.class(logits, row))
	})
}

// LogOdds returns, for each row, the logit of class 1 less that of class 0.
func (e *Evaluator) LogOdds(theta []float64, set *Set) []float64 {
	return e.eachRow(theta, set, func(logits []float64, row int) float64 { return logits[e.width+row] - logits[row] })
}

func (e *Evaluator) eachRow(theta []float64, set *Set, read func(logits []float64, row int) float64) []float64 {
	values := slices.Grow([]float64(nil), set.Len())
	for first := 0; first < set.Len(); first += blockRows {
		e.take(set, first, set.Len())
		logits := e.forward(theta)
		for row := range e.count {
			values = append(values, read(logits, row))
		}
	}
	return values
}
