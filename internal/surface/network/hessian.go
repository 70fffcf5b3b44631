package network

import "downhill/internal/maths/kernel"

// tangents are the derivatives of an evaluator's outputs and deltas along a direction of θ.
type tangents struct{ outputs, deltas, spare [][]float64 }

// HessianTimes writes Hv, where H is the Hessian of J over all training rows. It differentiates
// the forward and the backward pass along v (Pearlmutter, 1994), so it is exact.
func (e *Evaluator) HessianTimes(theta, v, product []float64) {
	if e.tangents == nil {
		e.tangents = &tangents{e.perUnit(), e.perUnit(), e.perUnit()}
	}
	clear(product)
	share := 1 / float64(e.Rows())
	for first := 0; first < e.Rows(); first += blockRows {
		e.take(e.Train, first, e.Rows())
		logits := e.forward(theta)
		e.loss(logits)
		e.outputDeltas(logits, share)
		e.outputTangents(e.forwardTangents(theta, v), share)
		for i := len(e.Layers) - 1; i >= 0; i-- {
			e.backwardTangents(theta, v, product, i)
		}
	}
}

// forwardTangents returns how the logits change along v.
func (e *Evaluator) forwardTangents(theta, v []float64) (sums []float64) {
	t := e.tangents
	for i, l := range e.Layers {
		sums = t.outputs[i][:l.Outputs*e.width]
		kernel.Product(e.matrix(sums), kernel.Rows(l.Weights(v), l.Inputs), e.inputsOf(i), l.Biases(v), l.Outputs, l.Inputs, e.width)
		if i > 0 {
			kernel.Product(e.matrix(t.spare[i]), kernel.Rows(l.Weights(theta), l.Inputs), e.matrix(t.outputs[i-1]), nil, l.Outputs, l.Inputs, e.width)
			add(sums, t.spare[i])
		}
		if i < len(e.Layers)-1 {
			e.timesSlope(sums, e.outputs[i])
		}
	}
	return sums
}

// outputTangents applies the Hessian of a row's loss in its logits: diag(p) − ppᵀ for classes, and 2 for a quantity.
func (e *Evaluator) outputTangents(change []float64, share float64) {
	deltas, p := e.tangents.deltas[len(e.Layers)-1], e.probabilities
	for row := range e.count {
		if e.Classes == nil {
			deltas[row] = 2 * change[row] * share
			continue
		}
		mean := 0.0
		for at := row; at < len(change); at += e.width {
			mean += p[at] * change[at]
		}
		for at := row; at < len(change); at += e.width {
			deltas[at] = p[at] * (change[at] - mean) * share
		}
	}
}

// backwardTangents adds a layer's part of Hv, and passes the deltas and their tangents to the layer before.
func (e *Evaluator) backwardTangents(theta, v, product []float64, i int) {
	t := e.tangents
	e.addWeights(product, i, t.deltas[i], e.examplesOf(i))
	e.addBiases(product, i, t.deltas[i])
	if i == 0 {
		return
	}
	e.addWeights(product, i, e.deltas[i], e.turn(t.outputs[i-1], e.Layers[i].Inputs))
	pulled, tangent := e.pullBack(e.deltas[i-1], theta, i, e.deltas[i]), e.pullBack(t.deltas[i-1], theta, i, t.deltas[i])
	add(tangent, e.pullBack(t.spare[i-1], v, i, e.deltas[i]))
	e.timesSlope(tangent, e.outputs[i-1])
	if e.Activation == Tanh { // The slope 1 − a² changes too.
		for j := range tangent {
			tangent[j] -= 2 * pulled[j] * e.outputs[i-1][j] * t.outputs[i-1][j]
		}
	}
	e.timesSlope(pulled, e.outputs[i-1])
}
