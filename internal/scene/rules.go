package scene

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"downhill/internal/base/problem"
	"downhill/internal/maths/param"
	"downhill/internal/optim"
)

// DraftKey holds what is being typed in a rule's editor. It may repeat, and a run names one by its number.
//
// A draft that reads well becomes the run's rule. One that does not stays in the link beside the last rule that did,
// so a reload, an undo or a class sees the same text and the same error.
const DraftKey = "draft"

// newRule, as a run's rule, asks for one to start from: the method's own equations, or else plain descent.
const newRule = "new"

// takenKeys cannot be parameters of a rule. The page treats the last two as it does for any method.
var takenKeys = slices.Concat(runKeys, []string{optim.SearchKind.Key, Seed.Key})

const firstRule = "theta -= lr*g"

// BrokenRule is a draft of a run's rule that could not be read.
type BrokenRule struct {
	Text  string
	Error *problem.Error

	number int
	// spare holds the values of names that the run's rule lacks, which the draft may need once it is mended.
	spare Link
}

// typedMethod returns the method of a custom run, and those of the run's pairs that are meant for it.
func (s *Scene) typedMethod(r *Run, pairs Link) (method *optim.Method, kept Link, err error) {
	var rule *Definition
	draft, _ := s.definition(DraftKey, pairs.Get(DraftKey))
	switch {
	case draft != nil && draft.fault == nil:
		rule = draft
	case fold(pairs.Get(RuleKey)) == newRule:
		rule = s.parser.define(RuleKey, firstRule)
	default:
		if rule, err = s.definition(RuleKey, cmp.Or(pairs.Get(RuleKey), "1")); err != nil {
			return nil, nil, err
		}
	}
	for i := range pairs {
		pairs[i].Key = rule.method.Key(pairs[i].Key)
	}
	r.rule = rule.Text
	if pairs.Get(DraftKey) == "" {
		return rule.method, pairs, nil
	}
	kept, spare := fitting(rule.method, pairs.Without(DraftKey))
	if draft != nil && draft.fault != nil {
		r.Broken = &BrokenRule{Text: draft.Text, Error: problem.From(draft.fault), spare: spare}
	}
	return rule.method, kept, nil
}

// fitting parts the pairs that a method takes from the numbers that it has no use for.
func fitting(method *optim.Method, pairs Link) (kept, spare Link) {
	scheduling := []string{ScheduleKey, Every.Key, Factor.Key, Over.Key, Warmup.Key}
	for _, pair := range pairs {
		value, isNumber := param.Number(pair.Value)
		switch p := method.Param(pair.Key); {
		case method.Unit == optim.NoRate && slices.Contains(scheduling, pair.Key):
		case slices.Contains(runKeys, pair.Key), p != nil && (!isNumber || p.Allows(value)):
			kept = append(kept, pair)
		case p == nil && isNumber:
			spare = append(spare, Pair{pair.Key, param.Format(value)})
		}
	}
	return kept, spare
}

// asRule turns a run of a built-in method into a run of its equations, with the same values and so the same path.
func (s *Scene) asRule(r *Run) error {
	text := r.Settings.Text()
	if text == "" {
		return invalid("run", "error.no_equations", "method", r.Method.ID)
	}
	rule := s.parser.define(RuleKey, text)
	if rule.fault != nil {
		return rule.fault
	}
	settings, _ := rule.method.Settings(optim.Textbook)
	for _, p := range rule.method.Params() {
		p.Set(&settings, r.Method.Param(p.Key).Get(&r.Settings))
	}
	if r.Method.Unit >= optim.Unitless { // Its η is 1 unless it is set, and the tuner must leave it so.
		r.given = append(r.given, optim.Rate.Key)
	}
	r.Settings, r.rule, r.automatic = settings, text, false
	return nil
}

// pairs spells the part of a run that belongs to its draft.
func (d *BrokenRule) pairs() Link {
	if d == nil {
		return nil
	}
	return append(slices.Clone(d.spare), Pair{DraftKey, strconv.Itoa(d.number)})
}

// ruleRuns returns a run for each rule, for a link that has rules and names no run.
func ruleRuns(rules int) (texts []string) {
	for i := range rules {
		texts = append(texts, optim.TypedID+","+RuleKey+":"+strconv.Itoa(i+1))
	}
	return texts
}

// draftBrokenRules returns a link in which each rule that cannot be read is a draft, with its editor open.
func (p *Parser) draftBrokenRules(link Link) Link {
	link, rules := link.Without(DraftKey), 0
	var drafts Link
	var broken []string // the rules' numbers
	for i, pair := range link {
		if pair.Key != RuleKey {
			continue
		}
		if rules++; p.define(RuleKey, pair.Value).fault != nil {
			broken, drafts = append(broken, strconv.Itoa(rules)), append(drafts, Pair{DraftKey, strings.ToValidUTF8(pair.Value, "?")})
			link[i].Value = firstRule
		}
	}
	if link.Get("run") == "" {
		for _, text := range ruleRuns(rules) {
			link = append(link, Pair{"run", text})
		}
	}
	runs, open := 0, ""
	for i, pair := range link {
		if pair.Key != "run" {
			continue
		}
		runs++
		id, pairs, _ := splitRun(pair.Value)
		if at := slices.Index(broken, cmp.Or(fold(pairs.Get(RuleKey)), "1")); id == optim.TypedID && at >= 0 {
			link[i].Value += "," + DraftKey + ":" + strconv.Itoa(at+1)
			open = cmp.Or(open, strconv.Itoa(runs))
		}
	}
	if open != "" {
		link = link.With("open", open)
	}
	return append(link, drafts...)
}

// titleLine matches a first line that is a comment short enough to name a run.
var titleLine = regexp.MustCompile(`^\s*#+ *([^#\pC\s][^\pC]{0,29}?)[ \r]*\n`)

// title returns the name that a typed rule gives itself, or "".
func (r *Run) title() string {
	if match := titleLine.FindStringSubmatch(r.rule); match != nil {
		return match[1]
	}
	return ""
}

// RuleInOneLine returns a typed rule without its comments, or "".
func (r *Run) RuleInOneLine() string {
	var lines []string
	for line := range strings.Lines(r.rule) {
		if code, _, _ := strings.Cut(line, "#"); strings.TrimSpace(code) != "" {
			lines = append(lines, strings.TrimSpace(code))
		}
	}
	return strings.Join(lines, "; ")
}
