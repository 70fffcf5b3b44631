package run

// Trace is a run that keeps its points.
type Trace struct {
	Run
	// Points holds θ after 0, 1, 2, … steps. It is empty if the loss has no value at the start.
	Points []Point
}

// NewTrace returns a trace at its start. It writes over spare, if given one, in place of allocating.
func NewTrace(spec Spec, spare []Point) *Trace {
	t := &Trace{Points: spare}
	t.Restart(spec)
	return t
}

// Restart makes t the trace of a new run, writing over its points.
func (t *Trace) Restart(spec Spec) {
	t.Run.Restart(spec)
	t.Points = t.Points[:0]
	if t.Status == "" {
		t.Points = append(t.Points, t.Point)
	}
}

// Advance takes up to n more steps and reports whether the run has ended.
func (t *Trace) Advance(n int) bool {
	for ; n > 0 && t.Step(); n-- {
		t.Points = append(t.Points, t.Point)
	}
	return t.Status != ""
}

// Complete returns the whole trace of a run.
func Complete(spec Spec) *Trace {
	t := NewTrace(spec, nil)
	t.Advance(spec.Steps)
	return t
}
