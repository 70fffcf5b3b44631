package check

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"downhill/internal/base/problem"
	"downhill/internal/maths/plane"
	"downhill/internal/run"
)

// Key is the name of a student's path, in a request and in a link.
const Key = "path"

// The limits on a path.
const (
	MaxBytes = 1 << 20
	MaxSteps = 10_000
	// MaxInLink is the characters of a path that a link holds.
	MaxInLink = 12_000
)

// point is one of the student's iterates.
type point struct {
	plane.Vec
	step int
	// slack is how far each coordinate may be from what was printed: half a unit of its last digit.
	slack plane.Vec
}

// path is a student's iterates, in order. It may leave steps out.
type path []point

func (p path) last() int { return p[len(p)-1].step }

// printout is a path as it was read, before it is known whether it begins with the start.
type printout struct {
	path
	numbered bool // it has a step column
	python   bool // it has lists in brackets, so it is no table of data
}

func read(text string, spec *run.Spec) (printout, error) {
	if len(text) > MaxBytes {
		return printout{}, problem.New(problem.TooBig, Key, "check.error.size", "bytes", MaxBytes)
	}
	literal := ownFormat.MatchString(text)
	text = tidy(text)
	top, err := scan(text)
	if err != nil {
		return printout{}, err
	}
	rows, err := regular(rowsOf(top))
	if err != nil {
		return printout{}, err
	}
	if len(rows) == 2 && len(rows[0].numbers) == 1 && spec.Surface.Ignores == plane.NoAxis {
		rows = []row{{append(rows[0].numbers, rows[1].numbers...), rows[0].line}} // One point, as a list.
	}
	step, x, y := columnsOf(rows, namesAbove(text, rows[0].line), spec)
	if step >= 0 && !counts(rows, step) {
		return printout{}, refuse("steps")
	}
	if x < 0 && y < 0 {
		return printout{}, refuse("narrow")
	}
	p := printout{make(path, len(rows)), step >= 0, slices.ContainsFunc(top.children, func(g *group) bool { return len(g.flatten(nil)) > 1 })}
	xs, ys := column(rows, x, spec.Start.X), column(rows, y, spec.Start.Y)
	slackX, slackY := slacks(xs, ys, literal), slacks(ys, xs, literal)
	for i, r := range rows {
		p.path[i] = point{plane.Vec{X: xs[i].value, Y: ys[i].value}, i, plane.Vec{X: slackX[i], Y: slackY[i]}}
		if p.numbered {
			p.path[i].step = int(min(r.numbers[step].value, 2*MaxSteps))
		}
	}
	// One more than the limit may be the start, numbered from 1.
	if most := MostSteps(spec); p.last() > most+1 {
		return printout{}, problem.New(problem.TooBig, Key, "check.error.long", "limit", most)
	}
	return p, nil
}

// column returns one number of each row or, for a coordinate that was not printed, its value at the start.
func column(rows []row, index int, absent float64) []number {
	numbers := make([]number, len(rows))
	for i, r := range rows {
		if numbers[i] = (number{value: absent, place: -17, scientific: true}); index >= 0 {
			numbers[i] = r.numbers[index]
		}
	}
	return numbers
}

// namesAbove returns the words of the line before the first row.
func namesAbove(text string, line int) []string {
	if line < 2 {
		return nil
	}
	header := strings.ToLower(strings.SplitN(text, "\n", line)[line-2])
	return strings.FieldsFunc(header, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;\"\ufeff", r) })
}

// columnsOf says where the step and the coordinates are. One that is absent is −1.
func columnsOf(rows []row, names []string, spec *run.Spec) (step, x, y int) {
	width, ignores := len(rows[0].numbers), spec.Surface.Ignores
	// Names count from the right, since labels and a data frame's index are on the left.
	named := func(wanted ...string) int {
		if i := slices.IndexFunc(names, func(name string) bool { return slices.Contains(wanted, name) }); i >= 0 {
			return max(-1, width-len(names)+i)
		}
		return -1
	}
	needed := 2
	if ignores != plane.NoAxis {
		needed = 1
	}
	if step = named("step", "t", "k", "i", "iter", "iteration"); step < 0 && width > needed && counts(rows, 0) {
		step = 0
	}
	if x, y = named("x"), named("y"); x >= 0 && y >= 0 {
		return step, x, y
	}
	first := step + 1
	if width-first > needed && lossComesFirst(rows[0].numbers[first:], needed, spec) {
		first++
	}
	// In one dimension a second number may be the loss, and the idle coordinate is of no interest anyway.
	switch {
	case width-first < needed:
		return step, -1, -1
	case ignores == plane.AxisY:
		return step, first, -1
	case ignores == plane.AxisX && width-first > 1 && near(rows[0].numbers[first], spec.Start.X):
		return step, -1, first + 1
	case ignores == plane.AxisX:
		return step, -1, first
	}
	return step, first, first + 1
}

// counts reports whether a column is whole numbers that rise.
func counts(rows []row, index int) bool {
	before := -1.0
	for _, r := range rows {
		value := r.numbers[index].value
		if !(value > before) || value != math.Trunc(value) {
			return false
		}
		before = value
	}
	return len(rows) > 1 || rows[0].numbers[index].place == 0
}

func near(n number, value float64) bool {
	return math.Abs(n.value-value) <= math.Pow10(min(n.place, -2))+1e-3*math.Abs(value)
}

// lossComesFirst reports whether a row is J and then θ. A loop may print J from before its update.
func lossComesFirst(numbers []number, dimensions int, spec *run.Spec) bool {
	isLoss := func(n number, theta []number) bool {
		at := plane.Vec{X: theta[0].value, Y: theta[dimensions-1].value}
		return near(n, spec.Surface.Loss(at)) || near(n, spec.Surface.Loss(spec.Start))
	}
	return isLoss(numbers[0], numbers[1:]) && !isLoss(numbers[dimensions], numbers)
}

// slacks returns half a unit of each number's last digit. Python drops trailing zeros, so unless the digits are
// to be taken literally, a number is as exact as the longest in its column: by decimals, or by significant digits.
func slacks(numbers, others []number, literal bool) []float64 {
	place, digits := 0, map[bool]int{}
	survey := func(numbers []number) {
		for _, n := range numbers {
			if digits[n.scientific] = max(digits[n.scientific], n.digits); !n.scientific {
				place = min(place, n.place)
			}
		}
	}
	if survey(numbers); place > -2 {
		survey(others)
	}
	halves := make([]float64, len(numbers))
	for i, n := range numbers {
		last := n.place
		if padded := n.place - (digits[n.scientific] - n.digits); !literal && n.scientific {
			last = padded
		} else if !literal {
			last = min(n.place, max(place, padded))
		}
		halves[i] = math.Pow10(last) / 2
	}
	return halves
}

// readings returns the ways to number the points, the likeliest first.
func (p printout) readings(start plane.Vec) (paths []path) {
	first, shifts := p.path[0], []int{0, 1}
	switch atStart := first.isAt(start); {
	case first.step == 0 && !atStart:
		shifts = []int{1}
	case first.step == 1 && atStart:
		shifts = []int{-1, 0}
	}
	for _, shift := range shifts {
		paths = append(paths, p.shifted(shift))
	}
	return paths
}

func (p path) shifted(steps int) path {
	moved := slices.Clone(p)
	for i := range moved {
		moved[i].step += steps
	}
	return moved
}

func (p point) isAt(v plane.Vec) bool {
	return p.beyond(v).Length() <= 2*float32Unit*v.Length()
}

// beyond returns how far v is from the point in each coordinate, past what printing explains.
func (p point) beyond(v plane.Vec) plane.Vec {
	return plane.Vec{X: max(0, math.Abs(v.X-p.X)-p.slack.X), Y: max(0, math.Abs(v.Y-p.Y)-p.slack.Y)}
}

// spell writes the path for a link, as x,y:x,y:… If it is too long it keeps the first steps, those around one step,
// and every so many of the rest, each with its number.
func (p path) spell(around int) string {
	const opening, nearby = 100, 10
	for stride := 1; ; stride += 1 + stride/4 {
		numbered := stride > 1 || p[0].step > 1 || p.last()-p[0].step >= len(p)
		var rows []string
		for i, q := range p {
			if i >= opening && i%stride != 0 && i < len(p)-1 && max(q.step-around, around-q.step) > nearby {
				continue
			}
			row := spellNumber(q.X, q.slack.X) + "," + spellNumber(q.Y, q.slack.Y)
			if numbered {
				row = strconv.Itoa(q.step) + "," + row
			}
			rows = append(rows, row)
		}
		if text := strings.Join(rows, ":"); len(text) <= MaxInLink {
			return text
		}
	}
}

// spellNumber keeps the digits that were printed, up to those of a float32.
func spellNumber(value, slack float64) string {
	const mostDigits = 8
	if !plane.Finite(value) {
		return "nan"
	}
	leading := 0
	if value != 0 {
		leading = int(math.Floor(math.Log10(math.Abs(value))))
	}
	place := max(int(math.Round(math.Log10(max(2*slack, 1e-300)))), leading+1-mostDigits)
	if place < 0 && leading >= -4 {
		return strconv.FormatFloat(value, 'f', -place, 64)
	}
	return strings.Replace(strconv.FormatFloat(value, 'e', max(0, leading-place), 64), "+", "", 1)
}
