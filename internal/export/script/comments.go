package script

import (
	"context"

	"downhill/internal/base/i18n"
	"downhill/internal/base/pool"
	"downhill/internal/maths/formula"
	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
)

// history is an ended run, with what it met on the way that a script may treat differently.
type history struct {
	*run.Run
	rateChanged  bool
	zeroOverZero bool // as where a coordinate has neither gradient nor accumulator, with ε = 0
	tie          bool // of a min or a max
	cusp         bool // such as the tip of a cone
	sensitive    bool // a change to the start in its last digits visibly moves the end
}

// replay steps through a run. The formula is nil on a data surface.
func replay(ctx context.Context, workers *pool.Pool, spec run.Spec, f *formula.Formula) (*history, error) {
	h := &history{Run: run.Begin(spec)}
	h.Optimizer.Explain()
	firstRate, from := spec.Rate*spec.Schedule.Multiplier(1, spec.Steps), h.Vec
	return h, h.Walk(ctx, workers, spec.Steps, func(*run.Run) {
		h.rateChanged = h.rateChanged || h.Optimizer.Eta != firstRate
		h.zeroOverZero = h.Optimizer.Record.Machine != nil && h.Optimizer.Record.Machine.DividedZeros
		if h.Optimizer.Probed {
			from = h.Probe()
		}
		if f != nil && f.KinkAt(from) {
			h.tie, h.cusp = h.tie || f.TieAt(from), h.cusp || f.IndeterminateAt(from)
		}
		from = h.Vec
	})
}

func say(id string, args ...any) i18n.Message { return i18n.Message{ID: "script." + id, Args: args} }

// comments returns the lines that open a script: first, each reason why its path will differ.
func comments(target Target, h *history) []i18n.Message {
	var lines []i18n.Message
	library := target.Name()
	for _, reason := range reasons(target, h) {
		lines = append(lines, say("differs", "reason", say("because."+reason, "library", library)))
	}
	lines = append(lines, say("title", "method", h.Method.ID, "library", library, "steps", h.T))
	if h.Status.Failed() {
		lines = append(lines, say("failed", "step", h.EndStep))
	} else if h.sensitive {
		lines = append(lines, say("sensitive"))
	}
	return lines
}

func reasons(target Target, h *history) []string {
	var found []string
	add := func(reason string, applies bool) {
		if applies {
			found = append(found, reason)
		}
	}
	if target != NumPy {
		theirs := h.Method.Libraries[optim.Convention(target)].Differences
		for _, name := range ((theirs ^ h.Differences) & h.felt()).Names() {
			add(name, true)
		}
		add("epsroot", h.EpsRoot != 0)
		add("debias", h.Method.Param(optim.Debias.Key) != nil && h.Debias == 0 && (h.Beta1 != 0 || h.Beta2 != 0))
		add("zero_over_zero", h.zeroOverZero && (target != TensorFlow || h.Method != optim.Adagrad))
		add("tie", h.tie && target != PyTorch)
		add("idle_decay", h.Decay != 0 && h.Start.Without(h.Surface.Ignores) != h.Start)
	}
	add("cusp", h.cusp)
	return found
}

// felt returns the differences between conventions that would change this run's path.
func (h *history) felt() (set optim.Difference) {
	for difference, matters := range map[optim.Difference]bool{
		optim.RateOutsideVelocity: h.Gamma != 0 && h.rateChanged,
		optim.NoLookAhead:         h.Gamma != 0,
		optim.EpsOutsideRoot:      h.Eps != 0,
		optim.AverageStartsAtOne:  h.Rho != 0,
		optim.EpsBeforeDebias:     h.Eps != 0 && h.Beta2 != 0,
	} {
		if matters {
			set |= difference
		}
	}
	return set
}

// tryNudge finds out whether the run is sensitive, by running it again from a start a hair away.
func (h *history) tryNudge(ctx context.Context, workers *pool.Pool) error {
	const nudge, visible = 1e-14, 1e-8
	spec := h.Spec
	spec.Start, spec.Tolerance = plane.Vec{X: spec.Start.X * (1 + nudge), Y: spec.Start.Y * (1 - nudge)}, 0
	twin := run.Begin(spec)
	err := twin.Walk(ctx, workers, h.T, nil)
	h.sensitive = twin.Sub(h.Vec).Length() > visible*(1+h.Length())
	return err
}
