package surface

import "downhill/internal/plane"

// Scaled returns the landscape with J multiplied by a positive factor.
func (l Landscape) Scaled(factor float64) Landscape {
	if factor == 1 {
		return l
	}
	l.Surface = scaled{l.Surface, factor}
	if l.Fit != nil {
		fit := *l.Fit
		fit.scale *= factor
		l.Fit = &fit
	}
	return l
}

type scaled struct {
	inner  Surface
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
func KinkAt(s Surface, p plane.Vec) bool {
	irregular, ok := s.(Irregular)
	return ok && irregular.KinkAt(p)
}

// UndefinedAt reports whether p is outside the domain of s.
func UndefinedAt(s Surface, p plane.Vec) bool {
	irregular, ok := s.(Irregular)
	return ok && p.Finite() && irregular.UndefinedAt(p)
}
