package training

import (
	"context"

	"downhill/internal/base/pool"
	"downhill/internal/run"
)

// Curves holds what was measured at some steps of a run.
type Curves struct {
	At       []int     `json:"at"`
	Loss     []float64 `json:"loss"` // over all training rows
	TestLoss []float64 `json:"test_loss"`
	// TestAccuracy is absent where the target is a quantity.
	TestAccuracy []float64 `json:"test_accuracy,omitempty"`
}

// Since returns the measurements after the first few.
func (c *Curves) Since(count int) Curves {
	return Curves{c.At[count:], c.Loss[count:], c.TestLoss[count:], c.TestAccuracy[min(count, len(c.TestAccuracy)):]}
}

// Recorder is a run that keeps its measurements.
type Recorder struct {
	*Run
	Curves
	Pictures []Picture
	// Every is how many steps apart the measured ones are. It starts at the spec's Stride.
	Every int

	painter   *Painter
	pictureAt map[int]bool
}

// Record returns a recorder at the start. With a painter, it also keeps pictures of some steps and of the last.
func Record(spec Spec, painter *Painter, pictureSteps ...int) *Recorder {
	r := &Recorder{Run: Begin(spec), Every: spec.Stride(), painter: painter, pictureAt: map[int]bool{}}
	for _, step := range pictureSteps {
		r.pictureAt[step] = true
	}
	return r
}

// Advance records up to a step, or to the run's end.
func (r *Recorder) Advance(ctx context.Context, workers *pool.Pool, until int) error {
	if r.At == nil {
		if err := workers.Do(ctx, func() { r.measure() }); err != nil {
			return err
		}
	}
	err := r.Walk(ctx, workers, until, r.measure)
	if err == nil && r.Status != "" {
		err = workers.Do(ctx, func() { r.measure() }) // A step that failed was not visited.
	}
	return err
}

func (r *Recorder) measure() (cost int) {
	if last := len(r.Pictures) - 1; r.painter != nil && (r.pictureAt[r.T] || r.Status != "") && (last < 0 || r.Pictures[last].Step < r.T) {
		r.Pictures, cost = append(r.Pictures, r.painter.Paint(r.Run)), r.painter.Cost()
	}
	if !r.every(r.Every) || r.At != nil && r.At[len(r.At)-1] == r.T {
		return cost
	}
	loss := r.Run.Loss()
	if testLoss, accuracy := r.Evaluator.Judge(r.Theta()); allFinite(loss, testLoss) {
		r.At, r.Curves.Loss, r.TestLoss = append(r.At, r.T), append(r.Curves.Loss, loss), append(r.TestLoss, testLoss)
		if r.Network.Classes != nil {
			r.TestAccuracy = append(r.TestAccuracy, accuracy)
		}
	}
	return cost + r.Network.Cost(r.Network.Rows()+r.Network.Test.Len())
}

// Complete records a whole run, with no pictures.
func Complete(ctx context.Context, workers *pool.Pool, spec Spec) (*Recorder, error) {
	r := Record(spec, nil)
	return r, r.Advance(ctx, workers, spec.Steps)
}

// Outcome sums up the run, which must have ended.
func (r *Recorder) Outcome() run.Outcome {
	outcome := run.Outcome{Status: r.Status, Note: r.Note, Steps: r.T, Evaluations: r.Optimizer.Evaluations()}
	// Cross-entropy grows only in proportion to the weights, so far too high a rate seldom overflows.
	if losses := r.Curves.Loss; r.Note == "" && losses[len(losses)-1] > 2*losses[0] {
		outcome.Note = run.Growing
	}
	return outcome
}
