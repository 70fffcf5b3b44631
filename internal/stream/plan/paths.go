package plan

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"downhill/internal/base/i18n"
	"downhill/internal/base/pool"
	"downhill/internal/run"
	"downhill/internal/scene"
	"downhill/internal/session"
	"downhill/internal/stream/wire"
)

// A chunk ends at chunkSteps, or once it is past both chunkCost and chunkTime. They are wide enough that a classroom's runs
// arrive whole, so a slider moves the whole path at once.
const (
	chunkSteps = 4096
	chunkCost  = 12 * pool.SliceCost
	// A step's cost is its worst case, which a large table seldom comes near.
	chunkTime = 8 * time.Millisecond
)

// Ending is how a run ended, with the ids of the messages that say so.
type Ending struct {
	run.Outcome
	Verdict phrase `json:"verdict"`
	Why     phrase `json:"why"`
}

// phrase is a message for the page to fill in, so that a path's bytes suit every language.
type phrase struct {
	ID   string         `json:"id"`
	Args map[string]any `json:"args"`
}

func phraseOf(message i18n.Message) phrase {
	args := map[string]any{}
	for pair := range slices.Chunk(message.Args, 2) {
		args[fmt.Sprint(pair[0])] = pair[1]
	}
	return phrase{message.ID, args}
}

// paths returns a part for each run, keyed by everything that affects its numbers.
func (p *Planner) paths(s *scene.Scene, link scene.Link, options Options) []session.Part {
	shared := keyOfLink(link.Only(scene.OnPaths).Without("run", scene.RuleKey, scene.DraftKey, scene.ScheduleKey), s.Key)
	if s.Network != nil {
		return p.trainings(s, shared, options.Draft)
	}
	var grid *wire.Grid
	precision, bytesPerStep := "", 24
	if options.Draft {
		grid = new(wire.GridFor(s.Box, s.Start, s.Floor, options.Coarse))
		precision, bytesPerStep = exactly(grid.Grain), 8
	}
	parts, cost, cheap := make([]session.Part, len(s.Runs)), 0, false
	for i := range parts {
		spec, key := s.Spec(i), keyOf(shared, s.Runs[i].Text, s.Runs[i].Typed)
		parts[i] = session.Part{
			Key: key, Draft: precision, Bytes: bytesPerStep * s.Steps,
			Cost: min(s.Steps, chunkSteps) * spec.StepCost(),
			Long: s.Steps > chunkSteps || s.Steps*spec.StepCost() > chunkCost,
			Open: func() session.Stream { return p.path(key, s.Spec(i), grid, cheap) },
		}
		cost += parts[i].Cost
	}
	cheap = cost <= pool.SliceCost
	return parts
}

var spareTraces = sync.Pool{New: func() any { return new([chunkSteps + 1]run.Point) }}

// path streams a run. A cheap scene's first chunks skip the worker pool, where they could wait behind a map.
func (p *Planner) path(key string, spec run.Spec, grid *wire.Grid, cheap bool) session.Stream {
	spare := spareTraces.Get().(*[chunkSteps + 1]run.Point)
	trace, sent := run.NewTrace(spec, spare[:]), 0
	return func(ctx context.Context, message []byte) (_ []byte, more bool, err error) {
		steps := min(chunkSteps, spec.Steps-trace.T)
		if sent == 0 && spec.Steps > 4*chunkSteps {
			steps = min(steps, chunkSteps/4) // It will be a while in coming anyway, so show something soon.
		}
		if sent == 0 && cheap {
			trace.Advance(steps)
		} else {
			if sent > 0 {
				trace.Points = slices.Grow(trace.Points, spec.Steps-trace.T)
			}
			err = p.advance(ctx, trace, trace.T+steps)
		}
		if grid != nil {
			message = wire.AppendDraft(message, key, sent, trace.Points[sent:], *grid)
		} else {
			message = wire.AppendPath(message, key, sent, trace.Points[sent:])
		}
		if sent = len(trace.Points); trace.Status == "" {
			return message, true, err
		}
		outcome := trace.Outcome()
		spareTraces.Put(spare)
		ending := Ending{outcome, phraseOf(scene.Verdict(outcome)), phraseOf(scene.Why(&spec, outcome))}
		return wire.Append(message, wire.Ending, key, wire.JSON(ending)), false, err
	}
}

// advance takes a chunk's steps, up to a last one.
func (p *Planner) advance(ctx context.Context, trace *run.Trace, last int) error {
	begun, stride := time.Now(), max(1, chunkCost/trace.StepCost())
	for {
		err := trace.AdvanceIn(ctx, p.workers, min(stride, last-trace.T))
		if err != nil || trace.Status != "" || trace.T == last || time.Since(begun) > chunkTime {
			return err
		}
	}
}
