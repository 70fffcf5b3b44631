package network

import (
	"math"
	"slices"

	"downhill/internal/maths/kernel"
	"downhill/internal/maths/random"
)

// Example is one row of data. For classes, Target is the class's number, from 0.
type Example struct {
	Inputs []float64
	Target float64
}

// Data is the rows that a network learns from, and those held out to judge it. Nothing may change it.
type Data struct {
	Train, Test *Set
	Classes     []string // nil if the target is a quantity
	Images      bool     // each row is an 8 × 8 picture
}

// Set is some rows, laid out both ways for the products that read them.
type Set struct {
	Features int
	Targets  []float64
	byRow    kernel.Matrix // a padded row for each example
	byColumn kernel.Matrix // a padded row for each feature
}

// NewSet lays out one or more examples.
func NewSet(examples []Example) *Set {
	s := emptySet(len(examples[0].Inputs), len(examples))
	for i, example := range examples {
		s.Targets[i] = example.Target
		copy(s.Inputs(i), example.Inputs)
	}
	kernel.Transpose(s.byColumn, s.byRow, s.byColumn.Down, s.byRow.Down)
	return s
}

func emptySet(features, rows int) *Set {
	across, down := kernel.Padded(features), kernel.Padded(rows)
	return &Set{
		Features: features, Targets: make([]float64, rows),
		byRow: kernel.Rows(make([]float64, down*across), across), byColumn: kernel.Rows(make([]float64, across*down), down),
	}
}

// Len returns the number of rows.
func (s *Set) Len() int { return len(s.Targets) }

// Inputs returns a row's features.
func (s *Set) Inputs(row int) []float64 { return s.byRow.Data[row*s.byRow.Down:][:s.Features] }

// AllInputs returns each row's features.
func (s *Set) AllInputs() (rows [][]float64) {
	for row := range s.Len() {
		rows = append(rows, s.Inputs(row))
	}
	return rows
}

// The draws that a seed makes, as steps of random.Data. They are part of the link format.
const (
	drawPoints = iota
	drawHeldOut
	drawWeights
)

// MaxHeldOut limits the held-out rows, which are otherwise a fifth of all.
const MaxHeldOut = 500

// holdOut shuffles a copy of the examples and parts it.
func holdOut(examples []Example, seed uint32) (train, test []Example) {
	examples, source := slices.Clone(examples), random.New(seed, random.Data, drawHeldOut)
	for i := range examples {
		k := source.Below(i + 1)
		examples[i], examples[k] = examples[k], examples[i]
	}
	held := min(MaxHeldOut, len(examples)/5)
	return examples[held:], examples[:held]
}

// MinRows is the fewest rows of which one is held out.
const MinRows = 5

// FromTable takes over at least MinRows examples. It rescales each feature, and a target that is a quantity,
// to mean 0 and deviation 1 over the training rows.
func FromTable(examples []Example, classes []string, seed uint32) *Data {
	train, test := holdOut(examples, seed)
	for j := range train[0].Inputs {
		standardize(train, test, func(e *Example) *float64 { return &e.Inputs[j] })
	}
	if classes == nil {
		standardize(train, test, func(e *Example) *float64 { return &e.Target })
	}
	return &Data{Train: NewSet(train), Test: NewSet(test), Classes: classes}
}

func standardize(train, test []Example, cell func(*Example) *float64) {
	const farthest = 1e6 // Only a held-out row can be so far out, and it must not make the loss overflow.
	var mean, variance float64
	first, count := *cell(&train[0]), float64(len(train))
	for i := range train {
		mean += (*cell(&train[i]) - first) / count // A constant column's mean is then exact.
	}
	mean += first
	for i := range train {
		variance += math.Pow(*cell(&train[i])-mean, 2) / count
	}
	if variance == 0 {
		variance = 1
	}
	for _, examples := range [][]Example{train, test} {
		for i := range examples {
			*cell(&examples[i]) = max(-farthest, min(farthest, (*cell(&examples[i])-mean)/math.Sqrt(variance)))
		}
	}
}
