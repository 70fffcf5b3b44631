// Package network is a small fully connected network as a loss: its data, value, gradient and Hessian-vector product.
//
// J is the mean softmax cross-entropy over the rows or, for a target that is a quantity, the mean squared error.
// θ holds each layer's weights, a row for each output, and then its biases, as PyTorch orders them.
package network

import (
	"math"

	"downhill/internal/maths/random"
	"downhill/internal/optim"
)

// Activation is what a hidden unit applies to its sum.
type Activation string

// The activations.
const (
	Tanh Activation = "tanh"
	ReLU Activation = "relu"
)

// Activations lists them, the default first.
var Activations = []Activation{Tanh, ReLU}

// Network is data and the shape of what learns it. Nothing may change it.
type Network struct {
	*Data
	Activation Activation
	Layers     []Layer
	Size       int // of θ
}

// Layer is a matrix of weights and its biases.
type Layer struct {
	Inputs, Outputs int
	Offset          int // in θ
}

// Weights returns the layer's part of θ, or of a vector like it.
func (l Layer) Weights(theta []float64) []float64 { return theta[l.Offset:][:l.Outputs*l.Inputs] }

// Biases returns the layer's biases.
func (l Layer) Biases(theta []float64) []float64 {
	return theta[l.Offset+l.Outputs*l.Inputs:][:l.Outputs]
}

// New returns a network with hidden layers of some widths.
func New(data *Data, hidden []int, activation Activation) *Network {
	n, inputs := &Network{Data: data, Activation: activation}, data.Train.Features
	for _, outputs := range append(hidden[:len(hidden):len(hidden)], max(1, len(data.Classes))) {
		n.Layers = append(n.Layers, Layer{inputs, outputs, n.Size})
		n.Size += (inputs + 1) * outputs
		inputs = outputs
	}
	return n
}

// Outputs returns the number of classes, or 1 for a quantity.
func (n *Network) Outputs() int { return n.Layers[len(n.Layers)-1].Outputs }

// Blocks returns the shapes of θ's parts.
func (n *Network) Blocks() (blocks []optim.Block) {
	for _, l := range n.Layers {
		blocks = append(blocks, optim.Block{Rows: l.Outputs, Columns: l.Inputs}, optim.Block{Rows: l.Outputs})
	}
	return blocks
}

// Rows returns the number of training rows.
func (n *Network) Rows() int { return n.Train.Len() }

// FirstWeights draws θ₀ uniformly: weights with variance 1/inputs, or 2/inputs before a ReLU, and biases within ±1/√inputs.
func (n *Network) FirstWeights(seed uint32) []float64 {
	theta, source := make([]float64, n.Size), random.New(seed, random.Data, drawWeights)
	fill := func(values []float64, bound float64) {
		for i := range values {
			values[i] = bound * (2*source.Uniform() - 1)
		}
	}
	for i, l := range n.Layers {
		variance := 1 / float64(l.Inputs)
		if n.Activation == ReLU && i < len(n.Layers)-1 {
			variance *= 2
		}
		fill(l.Weights(theta), math.Sqrt(3*variance))
		fill(l.Biases(theta), 1/math.Sqrt(float64(l.Inputs)))
	}
	return theta
}

// Cost estimates the work of predicting some rows, in the units of run.Spec.StepCost. A gradient is three times that.
// Which links open depends on it, so it must not change.
func (n *Network) Cost(rows int) int {
	units := 0
	for _, l := range n.Layers {
		units += l.Outputs
	}
	return 1 + (rows+4)*(n.Size+32*units)/250
}
