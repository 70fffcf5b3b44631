package formula

import (
	"slices"

	"downhill/internal/base/problem"
)

// scheduleNames are the steps taken, the step's number, and the steps of the whole run.
var scheduleNames = []string{"k", "t", "T"}

// Schedule is a formula in k, t and T that multiplies η. It is safe for concurrent use.
type Schedule struct{ tree *node }

// ParseSchedule reads a schedule. An error is a *problem.Error that points at a character.
func ParseSchedule(text string) (*Schedule, error) {
	refusal := checkLength(text)
	if refusal == nil {
		s := newRuleScanner(text)
		s.skip()
		tree, reads := s.ruleExpression()
		if !s.finished() {
			s.fail(s.position(), "one_function")
		}
		for _, t := range reads {
			if t.leaf.value = float64(slices.Index(scheduleNames, t.leaf.name)); t.leaf.value < 0 {
				s.fail(t.position, "schedule_name", "found", problem.Quote(t.text))
			}
		}
		tree.walk(func(n *node) {
			if n.op.joinsCoordinates() {
				s.fail(1, "schedule_name", "found", "grad, sum, norm")
			}
		})
		if refusal = s.refusal; refusal == nil {
			return &Schedule{tree}, nil
		}
	}
	refusal.Field = "schedule"
	return nil, refusal
}

// At returns the multiplier at step t of a run of some steps.
func (s *Schedule) At(t, steps int) float64 {
	return s.tree.valueAt(&[3]float64{float64(t - 1), float64(t), float64(steps)})
}

func (n *node) valueAt(variables *[3]float64) float64 {
	switch {
	case n == nil:
		return 0
	case n.op == opNumber:
		return n.value
	case n.op == opVariable:
		return variables[int(n.value)]
	}
	return apply(n.op, n.fn, n.a.valueAt(variables), n.b.valueAt(variables), n.c.valueAt(variables))
}

// Cost returns the work of At, in units of about 10 ns.
func (s *Schedule) Cost() int {
	nanoseconds := 0
	s.tree.walk(func(n *node) { nanoseconds += 3 + instruction{op: n.op, fn: n.fn}.nanoseconds() })
	return nanoseconds / 10
}

// Python prints the schedule for NumPy.
func (s *Schedule) Python() Code {
	p := printer{module: NumPy, rule: &RuleCode{}, pieces: map[*node]piece{}}
	p.Results = []string{p.print(s.tree).text}
	return p.Code
}
