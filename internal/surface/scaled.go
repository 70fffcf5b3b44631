package surface

import "downhill/internal/maths/plane"

// Scaled returns the surface with J multiplied by a positive factor.
func (l Surface) Scaled(factor float64) Surface {
	if factor == 1 {
		return l
	}
	l.Function = scaled{l.Function, factor}
	if l.Fit != nil {
		fit := *l.Fit
		fit.scale *= factor
		l.Fit = &fit
	}
	return l
}

type scaled struct {
	inner  Function
	factor float64
}

func (s scaled) Loss(p plane.Vec) float64 { return s.factor * s.inner.Loss(p) }

func (s scaled) LossGradient(p plane.Vec) (float64, plane.Vec) {
	loss, gradient := s.inner.LossGradient(p)
	return s.factor * loss, gradient.Times(s.factor)
}

func (s scaled) Hessian(p plane.Vec) plane.Hessian { return s.inner.Hessian(p).Times(s.factor) }

func (s scaled) KinkAt(p plane.Vec) bool { return KinkAt(s.inner, p) }

func (s scaled) UndefinedAt(p plane.Vec) bool { return UndefinedAt(s.inner, p) }

// KinkAt reports whether p is exactly on a kink of s.
func KinkAt(s Function, p plane.Vec) bool {
	irregular, ok := s.(Irregular)
	return ok && irregular.KinkAt(p)
}

// UndefinedAt reports whether p is outside the domain of s.
func UndefinedAt(s Function, p plane.Vec) bool {
	irregular, ok := s.(Irregular)
	return ok && p.Finite() && irregular.UndefinedAt(p)
}
