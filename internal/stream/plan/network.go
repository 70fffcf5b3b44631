package plan

import (
	"context"
	"strconv"

	"downhill/internal/analysis/training"
	"downhill/internal/base/i18n"
	"downhill/internal/base/pool"
	"downhill/internal/maths/param"
	"downhill/internal/scene"
	"downhill/internal/session"
	"downhill/internal/stream/wire"
)

// Network is what the page needs to show a race on a network.
type Network struct {
	training.Backdrop
	// Layers holds the inputs, each hidden width and the outputs.
	Layers []int `json:"layers"`
	// Texts are those that only a network needs, so the first screen goes without them.
	Texts map[string]string `json:"texts"`
}

func describeNetwork(t *scene.SurfaceChoice, language *i18n.Language) *Network {
	n := &Network{training.BackdropOf(t.Network), []int{t.Network.Train.Features}, language.Templates("network.ui.")}
	for _, layer := range t.Network.Layers {
		n.Layers = append(n.Layers, layer.Outputs)
	}
	return n
}

// Progress is a chunk of a run on a network: what has been measured since the last.
type Progress struct {
	training.Curves
	Pictures []training.Picture `json:"pictures,omitempty"`
	Ending   *Ending            `json:"ending,omitempty"`
}

const (
	// pictureSide is coarse, as these are for playing and scrubbing. A paused page asks for a finer one.
	pictureSide                  = 28
	pictureCount, draftPictures  = 48, 8
	draftMeasurements            = 64
	pictureBytes, measurementLen = 1100, 70
	// trainingChunk lets the default race arrive whole.
	trainingChunk = 24 * pool.SliceCost
)

// trainings returns a part for each run on a network. A draft has fewer pictures, measurements and digits.
func (p *Planner) trainings(s *scene.Scene, shared string, draft bool) []session.Part {
	count, precision := pictureCount, ""
	if draft {
		count, precision = draftPictures, strconv.Itoa(draftPictures)
	}
	parts := make([]session.Part, len(s.Runs))
	for i := range parts {
		spec, key := s.Training(i), keyOf(shared, s.Runs[i].Text, s.Runs[i].Typed)
		parts[i] = session.Part{
			Key: key, Draft: precision, Bytes: count*pictureBytes + measurementLen*s.Steps/spec.Stride(),
			Cost: min(spec.Cost(), trainingChunk), Long: spec.Cost() > trainingChunk,
			Open: func() session.Stream { return p.training(key, spec, count, draft) },
		}
	}
	return parts
}

// training streams a run. The first chunk of a long one is short, so that all the runs show something soon.
func (p *Planner) training(key string, spec training.Spec, pictures int, draft bool) session.Stream {
	r := training.Record(spec, training.NewPainter(spec.Network, pictureSide), training.PictureSteps(spec.Steps, pictures)...)
	if draft {
		r.Every = (spec.Steps + draftMeasurements - 1) / draftMeasurements
	}
	sent, pictured, strides := 0, 0, spec.Steps*trainingChunk/spec.Cost()/r.Every
	return func(ctx context.Context, message []byte) (_ []byte, more bool, err error) {
		until := r.T + max(1, strides)*r.Every
		if spec.Cost() <= trainingChunk {
			until = spec.Steps
		} else if sent == 0 {
			until = max(1, strides/4) * r.Every
		}
		if err := r.Advance(ctx, p.workers, until); err != nil {
			return message, false, err
		}
		progress := Progress{Curves: r.Since(sent), Pictures: r.Pictures[pictured:]}
		sent, pictured = len(r.At), len(r.Pictures)
		if draft {
			progress.Loss, progress.TestLoss, progress.TestAccuracy = rounded(progress.Loss), rounded(progress.TestLoss), rounded(progress.TestAccuracy)
		}
		if r.Status != "" {
			verdict, why := scene.NetworkEnding(r)
			progress.Ending = &Ending{r.Outcome(), phraseOf(verdict), phraseOf(why)}
		}
		return wire.Append(message, wire.Training, key, wire.JSON(progress)), r.Status == "", nil
	}
}

// rounded returns a copy with the digits that the page shows.
func rounded(values []float64) []float64 {
	short := make([]float64, len(values))
	for i, value := range values {
		short[i] = param.Round(value, 3)
	}
	return short
}
