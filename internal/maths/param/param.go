// Package param describes a number that users can set. Validation, links and sliders all derive from it.
package param

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"

	"downhill/internal/base/i18n"
	"downhill/internal/base/problem"
	"downhill/internal/maths/plane"
)

// Scale says how a slider's travel maps to values.
type Scale string

// The scales.
const (
	Linear  Scale = "linear"
	Log     Scale = "log"
	NearOne Scale = "near-one" // logarithmic in 1 − value, for decay rates
)

// Slider is the usual range of a parameter. Links may go past it.
type Slider struct {
	Scale    Scale
	From, To float64
}

// Unbounded is the Max of a parameter that takes any finite value above its Min.
const Unbounded = math.MaxFloat64

// Param is one settable number.
type Param struct {
	Key      string // its name in links
	Symbol   string // its letter in equations, if it has one
	Min, Max float64
	AboveMin bool // Min itself is not allowed
	BelowMax bool // Max itself is not allowed
	Whole    bool
	Slider   Slider
}

// Setting is a parameter with the value that it has when a link leaves it out.
type Setting struct {
	Param
	Default float64
}

// Or returns the setting whose default is the given value.
func (p Param) Or(absent float64) *Setting { return &Setting{p, absent} }

// Parse reads a value as people type it and checks it. Errors name the given link field.
func (p *Param) Parse(field, text string) (float64, error) {
	value, ok := Number(text)
	if !ok {
		return 0, problem.New(problem.Invalid, field, "error.not_number", "key", p.Key, "value", problem.Quote(text))
	}
	if !p.Allows(value) {
		return 0, problem.New(problem.Invalid, field, "error.out_of_range",
			"key", p.Key, "value", problem.Quote(text), "range", p.allowed())
	}
	return value, nil
}

// Allows reports whether a value is valid.
func (p *Param) Allows(value float64) bool {
	return (value > p.Min || value == p.Min && !p.AboveMin) &&
		(value < p.Max || value == p.Max && !p.BelowMax) &&
		(!p.Whole || value == math.Trunc(value))
}

func (p *Param) allowed() i18n.Message {
	id := "range.between"
	switch {
	case p.Whole:
		id = "range.whole"
	case p.BelowMax:
		id = "range.below"
	case p.AboveMin:
		id = "range.above"
	case p.Max == Unbounded:
		id = "range.at_least"
	}
	return i18n.Message{ID: id, Args: []any{"min", Format(p.Min), "max", Format(p.Max)}}
}

// Number reads a finite decimal number or a fraction such as 1/10, also with a typographic minus or full-width digits.
func Number(text string) (float64, bool) {
	text = strings.ReplaceAll(strings.TrimSpace(Narrow(text)), "−", "-")
	text, divisor, isFraction := strings.Cut(text, "/")
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if isFraction && err == nil {
		var below float64
		if below, err = strconv.ParseFloat(strings.TrimSpace(divisor), 64); !plane.Finite(below) {
			return 0, false
		}
		value /= below
	}
	return value + 0, err == nil && plane.Finite(value) // Adding 0 turns −0 into 0.
}

// Narrow turns the full-width digits and punctuation of a Chinese keyboard into ASCII.
func Narrow(text string) string {
	if utf8.RuneCountInString(text) == len(text) {
		return text // Folding allocates, and a drag brings forty numbers a frame.
	}
	return width.Fold.String(text)
}

// Format spells a number in the fewest digits that read back exactly, with no plus sign to escape.
func Format(value float64) string {
	if size := math.Abs(value); size == 0 || 1e-4 <= size && size < 1e15 {
		return strconv.FormatFloat(value+0, 'f', -1, 64)
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(value, 'e', -1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	return mantissa + "e" + strconv.Itoa(power)
}

// Round keeps the given number of significant digits.
func Round(value float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', digits-1, 64), 64)
	return rounded
}

// Brief spells a number for reading.
func Brief(value float64) string {
	text := Format(Round(value, 3))
	if value*value > 1e12 {
		text = strings.NewReplacer("e+0", "e", "e+", "e").Replace(strconv.FormatFloat(value, 'g', 3, 64))
	}
	return strings.ReplaceAll(text, "-", "−")
}
