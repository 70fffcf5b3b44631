package inspect

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"downhill/internal/maths/formula"
	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
)

// Line is one line of an update rule, in TeX.
type Line struct {
	TeX string `json:"tex"`
	// X and Y are the same line with one coordinate's numbers put in. They are empty if it has none, or the step did not get this far.
	X string `json:"x,omitempty"`
	Y string `json:"y,omitempty"`
}

// Rule returns a method's equations as lines of TeX, from where g is taken to θ ← θ − Δ, or nil if it has none.
func Rule(settings *optim.Settings) []string {
	if settings.Rule() == nil {
		return nil
	}
	return settings.Rule().TeX(style(&run.Config{Settings: *settings}, false, `\nabla`, `\sigma`))
}

// style writes the gradient that a run sees: of the loss on the batch B, plus standard normal noise ξ.
func style(config *run.Config, batched bool, derivative, deviation string) formula.Style {
	loss, noise := "J", ""
	if batched {
		loss = "J_B"
	}
	if config.Noise > 0 {
		noise = " + " + deviation + `\,\xi`
	}
	return formula.Style{Symbols: config.Method.Symbols, Gradient: func(at string) string {
		return fmt.Sprintf(`%s %s(%s)%s`, derivative, loss, at, noise)
	}}
}

// Coordinate is one of θ's numbers, with the name that its derivative takes.
type Coordinate struct {
	Index int
	Name  string // in TeX
	// Ignores is the coordinate that a loss in one variable lacks.
	Ignores plane.Axis
}

// Worked returns the rule of an explained optimizer's last step, with the numbers of one or two coordinates.
// From is θ before that step.
func Worked(config *run.Config, batched bool, o *optim.Optimizer, from []float64, coordinates ...Coordinate) []Line {
	symbolic := style(config, batched, `\nabla`, `\sigma`)
	var columns [3][]string
	if o.Record.Machine != nil {
		columns[0] = o.Rule().TeX(symbolic)
	} else {
		columns[0] = noted(o, symbolic)
	}
	for i, c := range coordinates {
		numeric := style(config, batched, `\partial_`+c.Name, number(config.Noise))
		numeric.Ignores = c.Ignores
		if o.Record.Machine != nil {
			columns[1+i] = o.Record.Machine.Worked(numeric, c.Index)
		} else {
			columns[1+i] = notedValues(o, numeric, from, c.Index)
		}
	}
	lines := make([]Line, len(columns[0]))
	for i := range lines {
		lines[i].TeX = columns[0][i]
		for k, text := range []*string{&lines[i].X, &lines[i].Y} {
			if i < len(columns[1+k]) {
				*text = columns[1+k][i]
			}
		}
	}
	return lines
}

func number(value float64) string { return formula.NumberTeX(value, formula.ShownDigits) }

// noted returns the lines of a method that works on θ as a whole.
func noted(o *optim.Optimizer, s formula.Style) []string {
	lines := []string{"g = " + s.Gradient(`\theta`)}
	for _, note := range o.Record.Notes {
		lines = append(lines, strings.TrimPrefix(note.Name+" = "+cmp.Or(note.Formula, numbers(note.Values)), " = "))
	}
	return append(lines, `\theta \leftarrow \theta - \Delta`)
}

func numbers(values []float64) string {
	switch len(values) {
	case 1:
		return number(values[0])
	case 2:
		return "(" + number(values[0]) + ", " + number(values[1]) + ")"
	}
	return `(\ldots)`
}

func notedValues(o *optim.Optimizer, s formula.Style, from []float64, j int) []string {
	at := `\theta`
	if len(from) == 2 {
		at = s.Point(from)
	}
	if o.NoGradient {
		return []string{"g = " + s.Gradient(at) + " = " + number(math.NaN())}
	}
	lines := []string{"g = " + s.Gradient(at) + " = " + number(o.Grad[j])}
	for _, note := range o.Record.Notes {
		line := "" // The symbolic line has said it all.
		if note.Name != "" && note.Formula != "" {
			line = note.Name + " = " + number(note.Values[min(j, len(note.Values)-1)])
		}
		lines = append(lines, line)
	}
	digits, delta := formula.DigitsOf(from[j], o.Delta[j]), number(o.Delta[j])
	if o.Delta[j] < 0 {
		delta = "(" + delta + ")"
	}
	return append(lines, fmt.Sprintf(`\theta \leftarrow %s - %s = %s`,
		formula.NumberTeX(from[j], digits), delta, formula.NumberTeX(from[j]-o.Delta[j], digits)))
}
