package formula

import (
	"slices"
	"strings"

	"downhill/internal/base/problem"
)

// simplify turns what was typed into starts and the statements of one step, in the names that a rule is given.
func (src *source) simplify() *problem.Error {
	for _, pass := range []func() *problem.Error{
		src.resolveNames, src.resolveReturn, src.mergeCopies, src.placeStarts, src.resolveCounter, src.checkGiven, src.finishStep,
	} {
		if refusal := pass(); refusal != nil {
			return refusal
		}
	}
	return nil
}

// resolveReturn takes what a function returns for the next θ.
func (src *source) resolveReturn() *problem.Error {
	if src.returned == 0 {
		return nil
	}
	fromTheta := map[string]bool{Theta: true}
	for _, a := range src.statements {
		fromTheta[a.name()] = a.name() == Theta || usesAny(a.value, fromTheta)
	}
	if last := src.statements[src.returned-1]; !fromTheta[result] {
		return refuse(last.target.position, "rule.returns_step")
	}
	src.rename(result, Theta)
	src.nextTheta = ""
	return nil
}

// usesAny reports whether a tree reads any of some names, other than to take a gradient there.
func usesAny(n *node, names map[string]bool) bool {
	return n.op == opVariable && names[n.name] ||
		n.op != opGradient && slices.ContainsFunc(n.operands(), func(operand *node) bool { return usesAny(operand, names) })
}

// mergeCopies takes m and config['m'] for one name wherever the code keeps them equal, and drops the copying.
func (src *source) mergeCopies() *problem.Error {
	steps := src.withoutStarts()
	for t := range steps.tokens {
		name := t.leaf.name
		if !t.stored || steps.agree(name) {
			continue
		}
		isLocal := func(t *token, assigned bool) bool { return assigned && !t.stored }
		if steps.find(name, func(t *token, assigned bool) bool { return assigned && t.stored }) == nil && name != Rate {
			return refuse(steps.find(name, isLocal).position, "rule.not_stored", "name", problem.Quote(name), "stored", problem.Quote(t.storedText()))
		}
		steps.renameIf(name, name+"_local", func(t *token) bool { return !t.stored })
	}
	for i, a := range steps {
		// v = config['velocity'] and then v *= mu changes the stored array too.
		if len(a.reads) == 1 && a.value.op == opVariable && a.reads[0].stored && !a.copiesItself() && !steps.assigns(a.value.name) &&
			steps[i+1:].assigns(a.name()) && a.value.name != Rate && a.value.name != Time {
			return refuse(a.target.position, "rule.not_stored", "name", problem.Quote(a.name()), "stored", problem.Quote(a.reads[0].storedText()))
		}
	}
	src.statements = slices.DeleteFunc(src.statements, func(a assignment) bool {
		return a.copiesItself() && (a.target.stored != a.reads[0].stored || slices.Contains(given, a.name()))
	})
	return nil
}

// agree reports whether each read of a name gets its newest value, be it the stored or the local one.
func (all statements) agree(name string) bool {
	fresh := map[bool]bool{true: true, false: true} // by whether it is the stored one
	for _, a := range all {
		if slices.ContainsFunc(a.reads, func(t token) bool { return t.leaf.name == name && !fresh[t.stored] }) {
			return false
		}
		if a.name() != name {
			continue
		}
		// An array that is changed in place is changed under both names.
		shared := a.copiesItself() || a.inPlace && name != Time && name != Rate && fresh[true] && fresh[false]
		fresh[a.target.stored], fresh[!a.target.stored] = true, shared
	}
	return fresh[true] || !all.readsFirst(name)
}

// placeStarts decides what becomes of each statement that runs once: a start, a parameter's default, or a constant.
func (src *source) placeStarts() *problem.Error {
	steps := src.withoutStarts()
	var kept statements
	for _, a := range src.statements {
		// A paper's m₀ = 0.
		if stem, ok := strings.CutSuffix(a.name(), "0"); ok && steps.assigns(stem) && !src.reads(a.name()) {
			a.target.leaf.name, a.once = stem, true
		}
		value, isNumber := a.number()
		switch name := a.name(); {
		case isNumber && name == Time && (a.once || a.start || !kept.has(Time) && src.counts()):
			src.defaults[Time] = value
			continue
		case !a.once:
		case steps.assigns(name) || steps.next(name) != "" || name == Theta:
			a.start = true
		case isNumber && !a.filled:
			src.defaults[name] = value
			continue
		}
		kept = append(kept, a)
	}
	src.statements = kept
	return nil
}

func (src *source) counts() bool { return slices.ContainsFunc(src.statements, assignment.advancesTime) }

// resolveCounter drops the code that counts the steps, and reads its counter from t.
func (src *source) resolveCounter() *problem.Error {
	count, known := src.defaults[Time]
	delete(src.defaults, Time)
	advance := slices.IndexFunc(src.statements, assignment.advancesTime)
	switch {
	case src.counter == Time && advance < 0:
		count = src.firstCount
	case known && advance < 0 && src.reads(Time):
		return refuse(src.first(Time).position, "rule.stuck_t")
	case !known: // It is 1 when it is used.
		count = truth(advance < 0 || !src.statements[advance+1:].reads(Time))
	}
	for i, a := range src.statements {
		if i == advance {
			count++
			continue
		}
		for k := range a.reads {
			if t := &a.reads[k]; t.leaf.name == Time && count != 1 {
				now := variable(Time)
				*t.leaf, t.leaf = *shifted(now, count-1), now
			}
		}
	}
	if advance >= 0 {
		src.statements = slices.Delete(src.statements, advance, advance+1)
	}
	if src.counter != Time && src.reads(src.counter) && !src.assigns(src.counter) {
		src.statements = slices.Insert(src.statements, 0, implied(src.counter, shifted(variable(Time), src.firstCount-1)))
	}
	return nil
}

func shifted(n *node, by float64) *node {
	switch {
	case by < 0:
		return binary(opSub, n, number(-by))
	case by > 0:
		return binary(opAdd, n, number(by))
	}
	return n
}

// checkGiven refuses to set what only the run can.
func (src *source) checkGiven() *problem.Error {
	for _, a := range src.statements {
		switch name := a.name(); {
		case name == Time, a.start && name != Rate && slices.Contains(given, name):
			return refuse(a.target.position, "rule.given", "name", problem.Quote(a.target.text))
		case name == Rate && (a.start || src.readsFirst(Rate)): // It could be meant for this step, or for all that follow.
			return refuse(a.target.position, "rule.changes_rate", "name", problem.Quote(a.target.text))
		}
	}
	return nil
}

// finishStep adds the statements that a rule leaves unsaid: those that hand on next values, and the one that moves θ.
func (src *source) finishStep() *problem.Error {
	steps := src.withoutStarts()
	for t := range steps.tokens {
		name := t.leaf.name
		if next := steps.next(name); next != "" && !slices.Contains(given, name) && !src.withoutStarts().assigns(name) {
			src.statements = append(src.statements, implied(name, variable(next)))
		}
	}
	lastTheta := steps.last(Theta)
	if lastTheta < steps.last(src.nextTheta) {
		src.statements = append(src.statements, implied(Theta, variable(src.nextTheta)))
		return nil
	}
	switch {
	case steps.assigns(Delta) && (lastTheta < 0 || !steps.uses(Delta)):
		src.statements = append(src.statements, implied(Theta, binary(opSub, variable(Theta), variable(Delta))))
	case lastTheta >= 0:
	case steps.assigns(change):
		return refuse(steps[steps.last(change)].target.position, "rule.unsigned", "name", steps[steps.last(change)].target.text)
	default:
		for _, a := range steps {
			if oneSlip(a.name(), Theta) || oneSlip(a.name(), Delta) {
				return refuse(a.target.position, "rule.no_update")
			}
		}
		return refuse(src.end, "rule.no_update")
	}
	return nil
}

// checkTimes refuses a subscript such as that of m_{t-1} where the name no longer has, or never had, that step's value.
func (all statements) checkTimes() *problem.Error {
	times := map[string]string{Gradient: "t"}
	for _, a := range all {
		for _, t := range a.reads {
			name := t.leaf.name
			// β^{(t)} and k(t − 1) of a parameter could be a power and a product.
			if t.time != "" && !all.assigns(name) && name != Gradient && name != Theta && (t.time != "t" || strings.Contains(t.text, "(")) {
				return refuse(t.position, "rule.timed_parameter", "found", problem.Quote(t.text), "name", name)
			}
			skipsOne := name == a.name() && t.time == "t-1" && a.target.time == "t+1"
			if now := times[name]; skipsOne || now != "" && t.time != "" && t.time != now {
				return refuse(t.position, "rule.other_step", "found", problem.Quote(t.text), "name", name)
			} else if now == "" {
				times[name] = t.time
			}
		}
		if a.target.position > 0 {
			times[a.name()] = a.target.time
		}
	}
	return nil
}
