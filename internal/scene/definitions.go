package scene

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"downhill/internal/base/problem"
	"downhill/internal/maths/formula"
	"downhill/internal/maths/param"
	"downhill/internal/maths/region"
	"downhill/internal/optim"
	"downhill/internal/run"
)

// The keys that hold typed text for runs to use. Each may repeat, and a run picks one by its number.
const (
	RuleKey     = "rule"
	ScheduleKey = "schedule"
)

// Definition is a typed rule or schedule.
type Definition struct {
	Key, Text string
	method    *optim.Method
	schedule  *formula.Schedule
}

func (p *Parser) definitions(r *reader) (all []*Definition) {
	counts := map[string]int{}
	for _, pair := range r.link {
		if pair.Key != RuleKey && pair.Key != ScheduleKey {
			continue
		}
		if counts[pair.Key]++; counts[pair.Key] > MaxRuns {
			r.fail(problem.New(problem.TooBig, pair.Key, "error.too_many", "key", pair.Key, "max", MaxRuns))
			return nil
		}
		d, err := p.define(pair)
		if r.fail(err); err != nil {
			return nil
		}
		all = append(all, d)
	}
	return all
}

func (p *Parser) define(pair Pair) (d *Definition, err error) {
	if d, ok := p.defined.Get(pair.Key + pair.Value); ok {
		return d, nil
	}
	switch d = (&Definition{Key: pair.Key, Text: strings.Clone(pair.Value)}); {
	case !utf8.ValidString(d.Text):
		err = invalid(d.Key, "error.not_utf8", "key", d.Key)
	case d.Key == RuleKey:
		d.method, err = optim.Typed(d.Text, runKeys)
	default:
		d.schedule, err = formula.ParseSchedule(d.Text)
	}
	if err == nil {
		p.defined.Add(d.Key+d.Text, d)
	}
	return d, err
}

// Count returns how many rules, or how many schedules, the link has.
func (s *Scene) Count(key string) int { return len(s.defined(key)) }

func (s *Scene) defined(key string) []*Definition {
	return slices.DeleteFunc(slices.Clone(s.Definitions), func(d *Definition) bool { return d.Key != key })
}

// definition returns the rule or schedule that a run names by its number, counted from 1.
func (s *Scene) definition(key, text string) (*Definition, int, error) {
	of := s.defined(key)
	number, err := strconv.Atoi(fold(text))
	if err != nil || number < 1 || number > len(of) {
		return nil, 0, invalid("run", "error.no_"+key, "key", key, "value", problem.Quote(text), "count", len(of))
	}
	return of[number-1], number, nil
}

// RegionKey is the link key of the region that runs are kept within.
const RegionKey = "within"

var regionForms = map[region.Shape]string{
	region.Disc: "x,y,r", region.Diamond: "x,y,r", region.Box: "left,right,bottom,top", region.Half: "a,b,c",
}

// region returns nil if the key is absent or bad.
func (r *reader) region() *region.Region {
	text := r.text(RegionKey)
	if text == "" {
		return nil
	}
	name, list, _ := strings.Cut(param.Narrow(text), ",")
	shape, err := choose(RegionKey, RegionKey, name, region.Shapes)
	within := &region.Region{Shape: shape}
	if err == nil {
		within.Numbers, err = parseList(&param.Param{Key: RegionKey, Min: -run.DivergedBeyond, Max: run.DivergedBeyond}, regionForms[shape], list)
	}
	if err == nil && within.Empty() {
		err = invalid(RegionKey, "error.empty_region."+string(shape))
	}
	if r.fail(err); err != nil {
		return nil
	}
	return within
}

func formatRegion(within *region.Region) string {
	return string(within.Shape) + "," + formatList(within.Numbers...)
}
