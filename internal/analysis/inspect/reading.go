package inspect

import (
	"downhill/internal/base/i18n"
	"downhill/internal/base/problem"
	"downhill/internal/optim"
)

// Reading is how a method's equations were understood.
type Reading struct {
	// Text is the rule as typed, and TeX a line for each of its statements.
	Text string   `json:"text,omitempty"`
	TeX  []string `json:"tex"`
	// Warnings point at what may be a slip.
	Warnings []problem.Report `json:"warnings,omitempty"`
	// Error is why a newer text could not take this rule's place.
	Error *problem.Report `json:"error,omitempty"`
}

// Read typesets a method that has equations.
func Read(settings *optim.Settings, language *i18n.Language) *Reading {
	reading := &Reading{TeX: Rule(settings)}
	for _, warning := range settings.Rule().Warnings {
		reading.Warnings = append(reading.Warnings, warning.In(language))
	}
	return reading
}
