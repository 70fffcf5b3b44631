package network

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"encoding/csv"
	"math"
	"strconv"
	"strings"
	"sync"

	"downhill/internal/maths/plane"
	"downhill/internal/maths/random"
)

// Dataset names built-in data.
type Dataset string

// The data sets.
const (
	Spiral  Dataset = "spiral"
	Moons   Dataset = "moons"
	Circles Dataset = "circles"
	XOR     Dataset = "xor"
	Digits  Dataset = "digits"
)

// Datasets lists them, the default first.
var Datasets = []Dataset{Spiral, Moons, Circles, XOR, Digits}

// drawnPoints leaves 256 rows to train on, which is eight batches of 32.
const drawnPoints = 320

// Generate returns the data for a seed.
func (d Dataset) Generate(seed uint32) *Data {
	data, examples := &Data{Classes: []string{"0", "1"}}, []Example(nil)
	if d == Digits {
		data.Classes, data.Images, examples = strings.Split("0123456789", ""), true, digits()
	} else {
		source := random.New(seed, random.Data, drawPoints)
		for i := range drawnPoints {
			p := d.point(i%2, &source)
			examples = append(examples, Example{[]float64{p.X, p.Y}, float64(i % 2)})
		}
	}
	train, test := holdOut(examples, seed)
	data.Train, data.Test = NewSet(train), NewSet(test)
	return data
}

// point draws a point of class 0 or 1, within about 2 of the origin.
func (d Dataset) point(class int, source *random.Source) plane.Vec {
	along, noise, side := source.Uniform(), source.Gaussian(), float64(1-2*class)
	switch d {
	case Moons:
		return plane.Polar(1.2, math.Pi*along).Sub(plane.Vec{X: 0.6, Y: 0.3}).Times(side).Add(noise.Times(0.2))
	case Circles:
		return plane.Polar(1.2+0.45*side, 2*math.Pi*along).Add(noise.Times(0.17))
	case XOR:
		corner := plane.Vec{X: 0.1 + 1.7*along, Y: side * (0.1 + 1.7*source.Uniform())}
		return corner.Times(float64(1 - 2*source.Below(2))).Add(noise.Times(0.07))
	}
	out := math.Sqrt(0.01 + 0.99*along) // The root spreads the points evenly along the arm.
	return plane.Polar(2*out*side, 3.8*math.Pi*out).Add(noise.Times(0.07))
}

// digits.LICENSE.txt has this file's source and licence.
//
//go:embed digits.csv.gz
var digitsFile []byte

// digits has each pixel's ink from 0 to 1. The file is a constant, and a test counts its rows.
var digits = sync.OnceValue(func() (examples []Example) {
	const fullInk = 16
	text, _ := gzip.NewReader(bytes.NewReader(digitsFile))
	records, _ := csv.NewReader(text).ReadAll()
	for _, record := range records[1:] {
		values := make([]float64, len(record))
		for i, cell := range record {
			values[i], _ = strconv.ParseFloat(cell, 64)
			values[i] /= fullInk
		}
		examples = append(examples, Example{values[:64], values[64] * fullInk})
	}
	return examples
})
