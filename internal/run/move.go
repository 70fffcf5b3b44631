package run

import "downhill/internal/maths/plane"

// MoveTo puts θ elsewhere between steps, and leaves the method's state as it is. It does nothing where the loss has no value.
func (r *Run) MoveTo(p plane.Vec) {
	if loss, gradient := r.objective.at(p); plane.Finite(loss) {
		r.Point, r.Gradient = Point{p, loss}, gradient
		p.Put(r.Optimizer.Theta)
		r.Optimizer.Forget()
	}
}
