package scene

import (
	"cmp"
	"strconv"
	"strings"

	"downhill/internal/base/i18n"
	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
)

// Verdict words how a run ended.
func Verdict(outcome run.Outcome) i18n.Message {
	word, step := ending(outcome), outcome.Steps
	if outcome.Arrived != nil {
		step = *outcome.Arrived
	}
	return i18n.Message{ID: "ui.verdict." + word, Args: []any{"step", step}}
}

func ending(outcome run.Outcome) string {
	if outcome.Note == run.Constrained && outcome.Status == run.Saddle {
		return "constrained_saddle"
	}
	if outcome.Arrived != nil && !outcome.Status.Stopped() && outcome.Note != run.Constrained && outcome.Note != run.NoStep {
		return "settled"
	}
	if outcome.Arrived != nil && outcome.Note == run.NoStep {
		return "rounding"
	}
	return cmp.Or(string(outcome.Note), string(outcome.Status))
}

// Why explains an ending: for a run that went wrong, what happened, where, and what to lower.
func Why(spec *run.Spec, outcome run.Outcome) i18n.Message {
	reason := outcome.Reason
	if reason == nil {
		args := []any{"steps", outcome.Steps}
		if outcome.Arrived != nil {
			args = append(args, "arrived", *outcome.Arrived)
		}
		word := ending(outcome)
		if (spec.Searches() || spec.Unit() == optim.NoRate) && (word == string(run.Descending) || word == string(run.Oscillating)) {
			word = "going" // The usual advice is about η, which does not set this run's steps.
		}
		return i18n.Message{ID: "ui.why." + word, Args: args}
	}
	args := []any{"step", reason.Step, "at", spec.Surface.SpellPoint(plane.VecOf(reason.At[:]), brief), "curvature", brief(reason.Curvature)}
	if param := spec.Method.Param(reason.Lower); param != nil {
		args = append(args, "lower", param.Symbol)
	}
	if limit := outcome.Unstable; limit != nil {
		args = append(args, "factor", brief(limit.Factor), "limit", brief(limit.Rate))
	}
	return i18n.Message{ID: "ui.cause." + string(reason.Cause), Args: args}
}

// brief spells a number for reading.
func brief(value float64) string {
	text := param.Format(param.Round(value, 3))
	if value*value > 1e12 {
		text = strings.NewReplacer("e+0", "e", "e+", "e").Replace(strconv.FormatFloat(value, 'g', 3, 64))
	}
	return strings.ReplaceAll(text, "-", "−")
}
