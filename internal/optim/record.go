package optim

import (
	"downhill/internal/maths/formula"
	"downhill/internal/maths/plane"
)

// Record is what an explained optimizer keeps of its last step.
type Record struct {
	// Machine has run the method's equations on the step's numbers. It is nil for a method that has none, which has Notes.
	Machine *formula.Machine
	Notes   []Note

	// Search is nil unless the step came from a line search.
	Search *Search
	// Model is the curvature that the method believed in, and Radius how far it trusted that.
	Model  *plane.Hessian
	Radius float64
	// Aim is the point that the method tried or headed for, where that need not be where it went.
	Aim *plane.Vec
}

// Note is a line of a method in TeX, with its result: one number, or one for each coordinate.
// With no Formula the result stands in for it, and with no Name the Formula is the whole line.
type Note struct {
	Name, Formula string
	Values        []float64
}

// Explain makes the optimizer keep a Record of each step. It must come before the first.
func (o *Optimizer) Explain() {
	e := &explained{stepper: o.state}
	o.Record, o.state = &Record{}, e
	if own, ok := e.stepper.(*interpreted); ok {
		o.Record.Machine = &own.Machine
	} else if o.Rule() != nil {
		e.beside = &interpreted{}
		e.beside.start(&o.Step)
		o.Record.Machine = &e.beside.Machine
	}
}

type explained struct {
	stepper
	// beside runs the equations of a method that is written in Go, on the gradients that it saw.
	beside *interpreted
}

func (e *explained) step(s *Step) {
	*s.Record = Record{Machine: s.Record.Machine, Notes: s.Record.Notes[:0]}
	if e.stepper.step(s); e.beside != nil {
		e.beside.run(s, seenGradient{s})
	}
}

type seenGradient struct{ *Step }

func (s seenGradient) GradientAt(_, gradient []float64) { copy(gradient, s.Grad) }

// note records a line, if the step is being explained.
func (s *Step) note(name, formula string, values ...float64) {
	if s.Record != nil {
		s.Record.Notes = append(s.Record.Notes, Note{name, formula, append([]float64(nil), values...)})
	}
}
