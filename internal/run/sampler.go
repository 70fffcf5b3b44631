package run

import "downhill/internal/maths/random"

// Sampling says how a run picks the rows of its batches.
type Sampling string

// The ways to sample. Under the last two, an epoch sees each row once, and its last batch may be short.
const (
	Replace Sampling = "replace" // each row of each batch is drawn afresh; also the meaning of ""
	Shuffle Sampling = "shuffle" // in a new order each epoch
	InOrder Sampling = "order"   // in the table's order
)

// Samplings lists them, the default first.
var Samplings = []Sampling{Replace, Shuffle, InOrder}

// ByEpoch reports whether each epoch sees each row once.
func (s Sampling) ByEpoch() bool { return s == Shuffle || s == InOrder }

// Epochs returns how many passes over some rows one step makes.
func (c *Config) Epochs(rows int) float64 {
	switch {
	case c.Batch == 0 || c.Batch >= rows:
		return 1
	case c.Sampling.ByEpoch():
		return 1 / float64((rows+c.Batch-1)/c.Batch)
	}
	return float64(c.Batch) / float64(rows)
}

// sampler draws batches. A step's batch needs none of the steps before it.
type sampler struct {
	sampling    Sampling
	size, total int
	seed        uint32
	rows        []int // the batch; nil for all rows
	order       []int // holds rows
	epoch       int   // that order is for
}

func (s *sampler) start(config *Config, total int, seed uint32) {
	*s = sampler{sampling: config.Sampling, size: config.Batch, total: total, seed: seed, order: s.order[:0], epoch: -1}
}

func (s *sampler) batched() bool { return s.size > 0 && s.size < s.total }

// draw sets rows to those of step t.
func (s *sampler) draw(t int) {
	switch {
	case !s.batched():
	case s.sampling.ByEpoch():
		perEpoch := (s.total + s.size - 1) / s.size
		s.arrange((t - 1) / perEpoch)
		from := (t - 1) % perEpoch * s.size
		s.rows = s.order[from:min(from+s.size, s.total)]
	default:
		source := random.New(s.seed, random.Batch, t)
		s.order = s.order[:0]
		for range s.size {
			s.order = append(s.order, source.Below(s.total))
		}
		s.rows = s.order
	}
}

// arrange puts the rows in an epoch's order, by the Fisher–Yates shuffle.
func (s *sampler) arrange(epoch int) {
	if s.epoch == epoch {
		return
	}
	s.epoch, s.order = epoch, s.order[:0]
	source := random.New(s.seed, random.Shuffle, epoch)
	for i := range s.total {
		if s.order = append(s.order, i); s.sampling == Shuffle {
			k := source.Below(i + 1)
			s.order[i], s.order[k] = s.order[k], i
		}
	}
}

// BatchRows returns the rows, of some total, that step t draws.
func (c *Config) BatchRows(total int, seed uint32, t int) []int {
	var s sampler
	s.start(c, total, seed)
	s.draw(t)
	return s.rows
}
