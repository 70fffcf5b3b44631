// Package problem describes a refusal in a form that is safe to show, in any language.
package problem

import (
	"errors"

	"downhill/internal/i18n"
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
}

// In words the refusal in a language.
func (e *Error) In(language *i18n.Language) Report {
	return Report{e.Field, language.Say(e.Message), e.Position, e.Kind == Busy}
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
