package formula

import "slices"

// statements is a rule on its way from what was typed to what is run.
type statements []assignment

// tokens visits each name, and says whether it is being assigned.
func (all statements) tokens(yield func(t *token, assigned bool) bool) {
	for i := range all {
		a := &all[i]
		for k := range a.reads {
			if !yield(&a.reads[k], false) {
				return
			}
		}
		if !yield(&a.target, true) {
			return
		}
	}
}

// find returns the first use of a name that passes a test, or nil.
func (all statements) find(name string, test func(t *token, assigned bool) bool) *token {
	for t, assigned := range all.tokens {
		if t.leaf.name == name && test(t, assigned) {
			return t
		}
	}
	return nil
}

func (all statements) first(name string) *token {
	return all.find(name, func(*token, bool) bool { return true })
}

func (all statements) has(name string) bool { return all.first(name) != nil }

func (all statements) assigns(name string) bool {
	return slices.ContainsFunc(all, func(a assignment) bool { return a.name() == name })
}

func (all statements) reads(name string) bool {
	return all.find(name, func(_ *token, assigned bool) bool { return !assigned }) != nil
}

// uses reports whether a name is read for the sake of another.
func (all statements) uses(name string) bool {
	return slices.ContainsFunc(all, func(a assignment) bool { return a.name() != name && a.readsName(name) })
}

// readsFirst reports whether a name is read before it is assigned.
func (all statements) readsFirst(name string) bool {
	for t, assigned := range all.tokens {
		if t.leaf.name == name {
			return !assigned
		}
	}
	return false
}

func (all statements) rename(from, to string) {
	all.renameIf(from, to, func(*token) bool { return true })
}

func (all statements) renameIf(from, to string, test func(*token) bool) {
	for t := range all.tokens {
		if t.leaf.name == from && test(t) {
			t.leaf.name = to
		}
	}
}

// changes reports whether a name is assigned anything but its own value, as it is in lr = config['lr'].
func (all statements) changes(name string) bool {
	return slices.ContainsFunc(all, func(a assignment) bool { return a.name() == name && !a.copiesItself() && !a.once })
}

// next returns the name that holds another's next value, as next_w does, or "".
func (all statements) next(name string) string {
	for _, a := range slices.Backward(all) {
		if match := nextName.FindStringSubmatch(a.name()); match != nil && match[1]+match[2] == name {
			return a.name()
		}
	}
	return ""
}

// last returns the place of the last statement that assigns a name, or −1.
func (all statements) last(name string) int {
	for i, a := range slices.Backward(all) {
		if a.name() == name {
			return i
		}
	}
	return -1
}
