// Package problem describes a refusal in a form that is safe to show, in any language.
package problem

import (
	"errors"
	"fmt"
	"slices"

	"downhill/internal/base/i18n"
)

// Kind says why a request was refused.
type Kind int

// The kinds of refusal.
const (
	Invalid  Kind = iota // a bad value
	TooBig               // past a size or work limit
	Busy                 // worth trying again shortly
	Missing              // no such lesson or room
	Internal             // the server's own fault
)

// Error is a refusal that names its cause.
type Error struct {
	Kind    Kind
	Field   string // the link key at fault
	Message i18n.Message
	// Position is the character of the field's text that the message is about, counted from 1; 0 if none.
	Position int
	Run      int // which run is at fault, counted from 1; 0 if none
}

// New returns a refusal of a field. The message's arguments are name, value, name, value, …
func New(kind Kind, field, messageID string, args ...any) *Error {
	return &Error{Kind: kind, Field: field, Message: i18n.Message{ID: messageID, Args: args}}
}

func (e *Error) Error() string { return e.Field + ": " + i18n.English.Say(e.Message) }

// From returns the refusal inside err, or one that reveals nothing of an unexpected error.
func From(err error) *Error {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal
	}
	return New(Internal, "", "error.internal")
}

// Report is a refusal as the API and the socket spell it.
type Report struct {
	Field    string `json:"field"`
	Message  string `json:"message"`
	Position int    `json:"position,omitempty"`
	Busy     bool   `json:"busy,omitempty"`
	// Run and Key say which value of which run was refused.
	Run int    `json:"run,omitempty"`
	Key string `json:"key,omitempty"`
}

// In words the refusal in a language.
func (e *Error) In(language *i18n.Language) Report {
	report := Report{Field: e.Field, Message: language.Say(e.Message), Position: e.Position, Busy: e.Kind == Busy, Run: e.Run}
	for pair := range slices.Chunk(e.Message.Args, 2) {
		if pair[0] == "key" && e.Run > 0 {
			report.Key = fmt.Sprint(pair[1])
		}
	}
	return report
}

// OnScreen is In with the labels that the page shows in place of link keys.
func (e *Error) OnScreen(language *i18n.Language) Report {
	report, args := e.In(language), slices.Clone(e.Message.Args)
	for pair := range slices.Chunk(args, 2) {
		name := fmt.Sprint(pair[1])
		ids := map[any][]string{"key": {"symbol." + name, "param." + name}, "method": {"method." + name + ".short"}}[pair[0]]
		if i := slices.IndexFunc(ids, language.Has); i >= 0 {
			pair[1] = language.Text(ids[i])
		}
	}
	report.Message = language.Text(e.Message.ID, args...)
	return report
}

// Quote shortens a user's text for use in a message.
func Quote(text string) string {
	const longest = 40
	count := 0
	for offset := range text {
		if count++; count > longest {
			return text[:offset] + "…"
		}
	}
	return text
}
