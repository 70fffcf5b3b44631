package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"downhill/internal/base/i18n"
	"downhill/internal/base/palette"
	"downhill/internal/optim"
	"downhill/internal/run"
)

var ownLooks = slices.Concat(optim.Classics, []*optim.Method{optim.Descent})

// Looks returns each run's place in palette.Looks. A classic method keeps its own colour in every scene.
func (s *Scene) Looks() []int {
	looks, taken := make([]int, len(s.Runs)), make([]bool, len(palette.Looks))
	for i := range s.Runs {
		own := slices.Index(ownLooks, s.Runs[i].Method)
		if looks[i] = -1; own >= 0 && !taken[own] {
			looks[i], taken[own] = own, true
		}
	}
	for i := range looks {
		if looks[i] < 0 {
			looks[i] = slices.Index(taken, false)
			taken[looks[i]] = true
		}
	}
	return looks
}

// Labels names each run. Runs of one method are told apart by what differs between them.
func (s *Scene) Labels(language *i18n.Language) []string {
	labels := make([]string, len(s.Runs))
	for i := range s.Runs {
		labels[i] = language.Text("method." + s.Runs[i].Method.ID + ".short")
		if s.Runs[i].isSGD() {
			labels[i] = language.Text("label.sgd")
		}
		if title := s.Runs[i].title(); title != "" {
			labels[i] = title
		}
		if details := s.distinguish(&s.Runs[i], language); details != "" {
			labels[i] += " · " + details
		}
	}
	for i := len(labels) - 1; i > 0; i-- {
		twins := 0
		for _, label := range labels[:i] {
			if label == labels[i] {
				twins++
			}
		}
		if twins > 0 {
			labels[i] += " (" + strconv.Itoa(twins+1) + ")"
		}
	}
	return labels
}

// Settings spells for reading each value that decides the steps of the i-th run.
func (s *Scene) Settings(i int, language *i18n.Language) string {
	var details []string
	for _, pair := range s.Runs[i].pairs() {
		if pair.Key == ScheduleKey && s.Runs[i].ScheduleNumber > 0 { // Its number would mean nothing without the controls.
			details = append(details, "η × ("+s.Runs[i].schedule+")")
		} else if pair != (Pair{"epsroot", "0"}) { // Few courses have it at all.
			details = append(details, s.Runs[i].detail(pair.Key, pair.Value, language))
		}
	}
	if scale := s.pairs.Get(Scale.Key); scale != "" && scale != "1" {
		details = append(details, "J × "+scale)
	}
	if s.Region != nil {
		shape, numbers, _ := strings.Cut(formatRegion(s.Region), ",")
		within := fmt.Sprintf("%s (%s) = (%s)", language.Text("region."+shape+".name"), RegionForms[s.Region.Shape], numbers)
		details = append(details, strings.ReplaceAll(within, ",", ", "))
	}
	if rule := s.Runs[i].RuleInOneLine(); rule != "" {
		return strings.TrimSuffix(rule+" · "+strings.Join(details, ", "), " · ")
	}
	return strings.Join(details, ", ")
}

func (r *Run) isSGD() bool { return r.Method == optim.Descent && r.Batch == 1 }

func (r *Run) unusualSearch() bool {
	return r.Searches() && optim.SearchKind.Get(&r.Settings) != r.Method.Default(optim.SearchKind)
}

// labelKeys is the order in which differences are worth naming. Any other key comes at "".
var labelKeys = []string{
	"as", RuleKey, "search", "batch", "sampling", ScheduleKey, "debias", "average", "noise", "gamma", "beta1", "beta2", "rho", "", "lr",
	"eps", "epsroot", "init", "decay", "every", "factor", "over", "warmup",
}

// distinguish names the fewest of a run's values, two at most, that set it apart from its method's other runs.
func (s *Scene) distinguish(r *Run, language *i18n.Language) string {
	var rivals []Link
	for i := range s.Runs {
		if other := &s.Runs[i]; other.Method.ID == r.Method.ID && other.isSGD() == r.isSGD() && other.title() == r.title() && other.Text != r.Text {
			rivals = append(rivals, other.pairs())
		}
	}
	if rivals == nil && r.Convention == optim.Textbook && !r.Searches() && !r.Averaged() {
		return ""
	}
	var details []string
	own := r.pairs()
	keys := slices.Clone(labelKeys)
	for _, p := range r.Method.Params() {
		if !slices.Contains(keys, p.Key) {
			keys = slices.Insert(keys, slices.Index(keys, ""), p.Key)
		}
	}
	for _, key := range keys {
		before := len(rivals)
		rivals = slices.DeleteFunc(rivals, func(rival Link) bool { return rival.Get(key) != own.Get(key) })
		if len(details) < 2 && (len(rivals) < before || (key == "as" || key == optim.Average.Key) && own.Get(key) != "" || key == "search" && r.unusualSearch()) {
			details = append(details, r.detail(key, own.Get(key), language))
		}
	}
	return strings.Join(details, ", ")
}

func (r *Run) detail(key, value string, language *i18n.Language) string {
	switch key {
	case "as":
		return language.Text("convention." + string(r.Convention))
	case RuleKey:
		return language.Text("label.rule", "number", r.RuleNumber)
	case ScheduleKey:
		return language.Text("schedule."+string(r.Schedule.Shape), "number", r.ScheduleNumber)
	case "sampling":
		return language.Text("choice.sampling." + cmp.Or(value, string(run.Replace)))
	case "batch":
		if value == "" {
			return language.Text("label.full_batch")
		}
	}
	p := r.Method.Param(key)
	switch {
	case p == nil:
		return language.Text("label."+key) + " " + cmp.Or(value, "0")
	case p.Choices != nil || p.IsSwitch():
		return language.Text("choice." + key + "." + p.Spell(&r.Settings))
	}
	return cmp.Or(p.Symbol, p.Key) + " " + p.Spell(&r.Settings)
}
