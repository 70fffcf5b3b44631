package scene

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"downhill/internal/base/i18n"
	"downhill/internal/base/problem"
	"downhill/internal/maths/formula"
	"downhill/internal/optim"
)

// The keys that hold typed text for runs to use. Each may repeat, and a run picks one by its number.
const (
	RuleKey     = "rule"
	ScheduleKey = "schedule"
)

// Definition is a typed rule, a draft of one, or a typed schedule.
type Definition struct {
	Key, Text string
	method    *optim.Method
	schedule  *formula.Schedule
	fault     error // why the text cannot be read
}

func (p *Parser) definitions(r *reader) (all []*Definition) {
	for _, key := range []string{RuleKey, DraftKey, ScheduleKey} {
		texts := slices.DeleteFunc(slices.Clone(r.link), func(pair Pair) bool { return pair.Key != key })
		if len(texts) > MaxRuns {
			r.fail(problem.New(problem.TooBig, key, "error.too_many", "key", key, "max", MaxRuns))
			return nil
		}
		for i, text := range texts {
			d := p.define(key, text.Value)
			if d.fault != nil && (key != DraftKey || !utf8.ValidString(d.Text)) {
				r.fail(numbered(d.fault, i+1, len(texts)))
				return nil
			}
			all = append(all, d)
		}
	}
	return all
}

// numbered says which of several rules or schedules a refusal is about.
func numbered(err error, number, count int) error {
	refusal := *problem.From(err)
	if count > 1 && refusal.Field != DraftKey {
		refusal.Message = i18n.Message{ID: "error.in_" + refusal.Field, Args: []any{"number", number, "fault", refusal.Message}}
	}
	return &refusal
}

// define reads a text, or recalls what came of reading it.
func (p *Parser) define(key, text string) *Definition {
	text = strings.ReplaceAll(text, "\r\n", "\n") // As a text box has it, so that an error's position fits.
	if d, ok := p.defined.Get(key + "=" + text); ok {
		return d
	}
	d := &Definition{Key: key, Text: strings.Clone(text)}
	switch {
	case !utf8.ValidString(text):
		d.fault = invalid(key, "error.not_utf8", "key", key)
	case key == DraftKey: // It comes back as a rule with the next edit, and is not read twice.
		rule := p.define(RuleKey, text)
		d.method, d.fault = rule.method, rule.fault
	case key == RuleKey:
		d.method, d.fault = optim.Typed(d.Text, takenKeys)
	default:
		d.schedule, d.fault = formula.ParseSchedule(d.Text)
	}
	p.defined.Add(key+"="+text, d)
	return d
}

// numberDefinitions keeps only the texts that the runs use, each once, and numbers them in the order of the runs.
func (s *Scene) numberDefinitions(runs []Run) {
	s.Definitions = nil
	number := func(key, text string) int {
		if i := slices.IndexFunc(s.defined(key), func(d *Definition) bool { return d.Text == text }); i >= 0 {
			return i + 1
		}
		s.Definitions = append(s.Definitions, s.parser.define(key, text))
		return s.Count(key)
	}
	for i := range runs {
		r := &runs[i]
		if r.rule != "" {
			r.RuleNumber, r.Typed = number(RuleKey, r.rule), r.rule
		}
		if r.Broken != nil {
			r.Broken.number = number(DraftKey, r.Broken.Text)
		}
		if r.schedule != "" {
			r.ScheduleNumber, r.Typed = number(ScheduleKey, r.schedule), r.Typed+"\x00"+r.schedule
		}
	}
}

// Count returns how many rules, or how many schedules, the link has.
func (s *Scene) Count(key string) int { return len(s.defined(key)) }

func (s *Scene) defined(key string) []*Definition {
	return slices.DeleteFunc(slices.Clone(s.Definitions), func(d *Definition) bool { return d.Key != key })
}

// definition returns the rule or schedule that a run names by its number, counted from 1.
func (s *Scene) definition(key, text string) (*Definition, error) {
	of := s.defined(key)
	number, err := strconv.Atoi(fold(text))
	if err != nil || number < 1 || number > len(of) {
		return nil, invalid("run", "error.no_"+key, "key", key, "value", problem.Quote(text), "count", len(of))
	}
	return of[number-1], nil
}
