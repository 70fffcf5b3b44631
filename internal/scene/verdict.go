package scene

import (
	"cmp"
	"slices"

	"downhill/internal/analysis/training"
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
	args := []any{"step", reason.Step, "at", spec.Surface.SpellPoint(plane.VecOf(reason.At[:]), param.Brief), "curvature", param.Brief(reason.Curvature)}
	if lower := spec.Method.Param(reason.Lower); lower != nil {
		args = append(args, "lower", lower.Symbol)
	}
	if limit := outcome.Unstable; limit != nil {
		args = append(args, "factor", param.Brief(limit.Factor), "limit", param.Brief(limit.Rate))
	}
	return i18n.Message{ID: "ui.cause." + string(reason.Cause), Args: args}
}

// NetworkEnding words how a run on a network ended, briefly and then at length.
func NetworkEnding(r *training.Recorder) (verdict, why i18n.Message) {
	outcome, testLosses, accuracies := r.Outcome(), r.TestLoss, r.TestAccuracy
	word, args := "quantity", []any{"step", outcome.Steps, "loss", param.Brief(testLosses[len(testLosses)-1])}
	if len(accuracies) > 0 {
		word, args = "classes", append(args, "accuracy", param.Brief(100*accuracies[len(accuracies)-1]))
	}
	verdict, why = i18n.Message{ID: "network.ui.verdict." + word, Args: args}, i18n.Message{ID: "network.ui.why." + word, Args: args}
	if outcome.Note != "" {
		why.ID = "network.ui.why." + string(outcome.Note)
	}
	if slices.Contains([]run.Note{run.Unstable, run.Growing}, outcome.Note) {
		verdict.ID = "network.ui.verdict." + string(outcome.Note)
	}
	return verdict, why
}
