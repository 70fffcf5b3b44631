package scene

import (
	"regexp"
	"strconv"
	"strings"

	"downhill/internal/maths/param"
)

var (
	signs       = strings.NewReplacer("^2", "²", "^3", "³", "^4", "⁴", "-", "−", "pi/180", "°", "pi ", "π", "sqrt", "√", "*", " ")
	longDecimal = regexp.MustCompile(`\d+\.\d{5,}`)
)

// Text returns a built-in surface's J in plain characters, or "" for a typed formula.
func (t *SurfaceChoice) Text() string {
	if t.Description == nil {
		return ""
	}
	text := t.Surface.Formula
	if t.Description.Model != nil {
		text = t.Description.Model.Text
	}
	if t.Scale != 1 {
		text = param.Format(t.Scale) + " × [" + text + "]"
	}
	return signs.Replace(longDecimal.ReplaceAllStringFunc(text, func(digits string) string {
		value, _ := strconv.ParseFloat(digits, 64) // The pattern is a number's.
		return param.Format(param.Round(value, 4))
	}))
}
