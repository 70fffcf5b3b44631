// Package check compares a student's path with a run, and finds what their code does differently.
//
// It has no update rule of its own. Each known mistake is a change to the method's equations, and a cause
// is named only if replaying it reproduces the whole path.
package check

import (
	"context"
	"slices"

	"downhill/internal/base/pool"
	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
)

// The limits on work, in the units of run.Spec.StepCost: of one replay of the path, and of all of them.
const (
	MaxPathWork = 3_000_000
	maxWork     = 400_000_000
)

// MostSteps returns how long a path may be on a scene.
func MostSteps(spec *run.Spec) int { return min(MaxSteps, MaxPathWork/spec.StepCost()) }

func (r *replayer) exhausted() bool { return r.err != nil || r.work > maxWork }

// finding is what a check has found, before it is put in words.
type finding struct {
	spec    run.Spec
	student path
	comparison
	// cause is the likeliest that reproduces the path, and rivals are the other candidates that do.
	cause  candidate
	rivals []Cause
	offer  string
	cut    bool // the path goes on past the end of the schedule
}

// Check compares a path, as a table or as Python prints it, with a run.
func Check(ctx context.Context, workers *pool.Pool, spec run.Spec, text string) (*Result, error) {
	spec.Start = spec.Region.Project(spec.Start)
	printed, err := readIn(ctx, workers, &spec, text)
	if err != nil {
		return nil, err
	}
	// The student's loop does not stop early. It may go on for longer, unless the schedule depends on where it ends.
	spec.Tolerance = 0
	if shape := spec.Schedule.Shape; shape != optim.Formula && (shape != optim.Cosine || spec.Schedule.Over > 0) {
		spec.Steps = printed.last() + 1
	}
	r := &replayer{ctx: ctx, workers: workers}
	f, err := r.find(spec, printed)
	if err != nil {
		return nil, err
	}
	return f.result(printed), r.err
}

// Points reads a path to draw it, without checking it. The points have a loss only in one dimension, where a curve needs it.
func Points(ctx context.Context, workers *pool.Pool, spec run.Spec, text string) (points []run.Point, err error) {
	spec.Start = spec.Region.Project(spec.Start)
	printed, err := readIn(ctx, workers, &spec, text)
	if err != nil {
		return nil, err
	}
	err = workers.Do(ctx, func() {
		for _, row := range printed.readings(spec.Start)[0].rows(&spec) {
			point := run.Point{Vec: plane.VecOf(row[1:])}
			if len(row) > 3 {
				point.Loss = row[3]
			}
			points = append(points, point)
		}
	})
	return points, err
}

func readIn(ctx context.Context, workers *pool.Pool, spec *run.Spec, text string) (printed printout, err error) {
	if stopped := workers.Do(ctx, func() { printed, err = read(text, spec) }); stopped != nil {
		return printed, stopped
	}
	return printed, err
}

func (r *replayer) find(spec run.Spec, printed printout) (*finding, error) {
	if len(printed.path) == 1 && !printed.numbered && printed.path[0].isAt(spec.Start) {
		return nil, refuse("no_steps")
	}
	var readings []*finding
	for _, whole := range printed.readings(spec.Start) {
		student := slices.DeleteFunc(whole, func(p point) bool { return p.step > spec.Steps })
		if len(student) == 0 || student.last() == 0 {
			continue
		}
		f := &finding{spec: spec, student: student, comparison: r.compare(spec, student), cut: len(student) < len(printed.path)}
		if !f.differs {
			hidden := slices.DeleteFunc(slices.Clone(slips), func(c candidate) bool { return !r.reproduces(f, c) })
			f.rivals, f.offer = r.toldApart(spec.Settings, faultless, hidden)
			return f, nil
		}
		readings = append(readings, f)
	}
	if len(readings) == 0 {
		return nil, refuse("no_steps")
	}
	for _, f := range readings {
		if causes := r.causes(f); len(causes) > 0 {
			f.cause = causes[0]
			f.rivals, f.offer = r.toldApart(spec.Settings, f.cause, causes[1:])
			return f, nil
		}
	}
	f := readings[0]
	f.cause.Cause.Cause = "unknown"
	r.explainPrintout(f, printed)
	return f, nil
}

// causes returns every candidate that reproduces the path, the likeliest first.
func (r *replayer) causes(f *finding) (found []candidate) {
	try := func(c candidate) bool {
		ok := r.reproduces(f, c)
		if ok {
			found = append(found, c)
		}
		return ok
	}
	for _, c := range slices.Concat(conventions(false), slips) {
		try(c)
	}
	// Adadelta's η and ε can stand in for each other, and its paper has only ε.
	parameters := f.spec.Params()
	if i := slices.Index(parameters, f.spec.Method.Size); i > 0 {
		parameters[0], parameters[i] = parameters[i], parameters[0]
	}
	for _, p := range parameters {
		for _, value := range r.guesses(f.spec, p, f.student, f.step) {
			if try(withValue(p, value)) {
				break
			}
		}
	}
	for _, c := range conventions(true) {
		try(c)
	}
	return found
}

func (r *replayer) reproduces(f *finding, c candidate) bool {
	spec, ok := c.on(f.spec)
	if !ok || r.exhausted() {
		return false
	}
	// Most candidates are far off within a few steps, which one run shows sooner than an ensemble.
	if f.differs && f.step <= 5 {
		if early := r.trace(spec, f.step); len(early) > f.step && f.got.beyond(early[f.step].Vec).Length() > f.misses[len(f.misses)-1] {
			return false
		}
	}
	replayed := r.compare(spec, f.student)
	if replayed.differs || !f.differs {
		return !replayed.differs && len(replayed.misses) >= len(f.misses)
	}
	// A candidate that magnifies rounding is allowed much, so it must also do clearly better where the right run fails.
	at := len(f.misses) - 1
	return len(replayed.misses) > at && !(replayed.misses[at] > f.misses[at]/2)
}

// explainPrintout tries the causes in which the method is right, and the points are not those that were asked for.
func (r *replayer) explainPrintout(f *finding, printed printout) {
	first := printed.path[0]
	if len(printed.path) < 3 || !first.Finite() || first.step > 1 {
		return
	}
	if !slices.ContainsFunc(printed.path, func(p point) bool { return p.Vec != first.Vec }) {
		for _, first.step = range []int{len(printed.path) - 1, len(printed.path)} {
			if end := r.compare(f.spec, path{first}); !end.differs && end.chaoticFrom == 0 && !end.blewUp {
				f.cause.Cause.Cause = "same-array"
			}
		}
		return
	}
	moved, student := f.spec, printed.shifted(-first.step)
	if moved.Start = first.Vec; !first.isAt(f.spec.Start) && student.last() <= moved.Steps && !r.compare(moved, student).differs {
		f.cause.Cause.Cause, f.student = "start", student
		f.step, f.expected, f.got = 0, f.spec.Start, student[0]
	}
}
