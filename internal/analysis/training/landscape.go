package training

import (
	"context"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"downhill/internal/base/pool"
	"downhill/internal/maths/plane"
	"downhill/internal/surface"
	"downhill/internal/surface/contour"
	"downhill/internal/surface/network"
)

// Every landscape is turned and scaled so that the run ends at the origin and its start's shadow is at LandscapeStart.
var (
	LandscapeStart = plane.Vec{X: -1}
	LandscapeBox   = plane.NewBox(-1.35, 0.45, -0.6, 0.75)
)

// Landscape is the plane through a run's last weights along the two principal directions of its path.
type Landscape struct {
	// Share is how much of the path's squared distance from its end lies in the plane.
	Share float64
	// Unit is the distance in θ that is 1 in the plane.
	Unit float64
	// Shadow is the projection of θ after each step.
	Shadow []plane.Vec

	network    *network.Network
	end        []float64
	directions [2][]float64 // orthonormal; or 0, where the path has no such direction
}

// Survey finds a run's landscape. It depends on no other run.
func Survey(ctx context.Context, workers *pool.Pool, spec Spec) (*Landscape, error) {
	const snapshots = 48
	r, offsets, at := Begin(spec), [][]float64(nil), PictureSteps(spec.Steps, snapshots)
	err := r.walkAll(ctx, workers, func() int {
		if slices.Contains(at, r.T) {
			offsets = append(offsets, slices.Clone(r.Theta()))
		}
		return 0
	})
	if err != nil {
		return nil, err
	}
	l := &Landscape{network: spec.Network, end: r.Theta()}
	for _, offset := range offsets {
		floats.Sub(offset, l.end)
	}
	if err := workers.Do(ctx, func() { l.findDirections(offsets); l.turnToward(offsets[0]) }); err != nil {
		return nil, err
	}
	return l, l.project(ctx, workers, spec)
}

// findDirections gets the principal directions from the snapshots' Gram matrix, which is far smaller than their covariance.
func (l *Landscape) findDirections(offsets [][]float64) {
	n := len(offsets)
	gram := mat.NewSymDense(n, nil)
	for i := range n {
		for j := i; j < n; j++ {
			gram.SetSym(i, j, floats.Dot(offsets[i], offsets[j]))
		}
	}
	l.directions = [2][]float64{make([]float64, len(l.end)), make([]float64, len(l.end))}
	var eigen mat.EigenSym
	if !allFinite(gram.Trace()) || !eigen.Factorize(gram, true) {
		return
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	values := eigen.Values(nil)
	for k := 0; k < min(2, n) && values[n-1-k] > 1e-13*values[n-1]; k++ {
		for i, offset := range offsets {
			floats.AddScaled(l.directions[k], vectors.At(i, n-1-k)/math.Sqrt(values[n-1-k]), offset)
		}
	}
}

// turnToward turns the directions within their plane, so that the first leads from the start's shadow to the end.
func (l *Landscape) turnToward(start []float64) {
	a, b := l.directions[0], l.directions[1]
	x, y := -floats.Dot(start, a), -floats.Dot(start, b)
	if l.Unit = math.Hypot(x, y); !(l.Unit > 0) {
		l.Unit = 1 // The run never moved.
		return
	}
	for i := range a {
		a[i], b[i] = (x*a[i]+y*b[i])/l.Unit, (x*b[i]-y*a[i])/l.Unit
	}
}

// project replays the run for its shadow and its share, which are then over every step and not only the snapshots.
func (l *Landscape) project(ctx context.Context, workers *pool.Pool, spec Spec) error {
	var inPlane, whole, rise float64
	r, offset := Begin(spec), make([]float64, len(l.end))
	err := r.walkAll(ctx, workers, func() int {
		floats.SubTo(offset, r.Theta(), l.end)
		p := plane.Vec{X: floats.Dot(offset, l.directions[0]), Y: floats.Dot(offset, l.directions[1])}
		inPlane, whole, rise = inPlane+p.Dot(p), whole+floats.Dot(offset, offset), rise+p.Y
		if p = p.Times(1 / l.Unit); !p.Finite() {
			p = plane.Vec{}
		}
		l.Shadow = append(l.Shadow, p)
		return len(offset) / 8
	})
	if rise < 0 { // A direction's sign is arbitrary. This keeps the picture from flipping as a slider moves.
		floats.Scale(-1, l.directions[1])
		for i := range l.Shadow {
			l.Shadow[i].Y *= -1
		}
	}
	if l.Share = min(1, inPlane/whole); !allFinite(l.Share) {
		l.Share = 0
	}
	return err
}

// Weights returns θ at a point of the plane.
func (l *Landscape) Weights(p plane.Vec) []float64 {
	theta := floats.AddScaledTo(make([]float64, len(l.end)), l.end, p.X*l.Unit, l.directions[0])
	floats.AddScaled(theta, p.Y*l.Unit, l.directions[1])
	return theta
}

// Surface returns the loss over all training rows within a box of the plane. It is exact, with its gradient, on a grid
// that takes about the given work. Between those points it is a spline through log J, which cannot fall below 0.
func (l *Landscape) Surface(ctx context.Context, workers *pool.Pool, box plane.Box, work int) (*surface.Surface, error) {
	const fewest, most, tiny = 42, 2400, 1e-12
	evaluators := sync.Pool{New: func() any { return l.network.Evaluator() }}
	logLoss := func(p plane.Vec) (float64, plane.Vec) {
		e, gradient := evaluators.Get().(*network.Evaluator), make([]float64, len(l.end))
		defer evaluators.Put(e)
		loss := e.Evaluate(l.Weights(p), gradient, nil) + tiny
		slope := plane.Vec{X: floats.Dot(gradient, l.directions[0]), Y: floats.Dot(gradient, l.directions[1])}
		return math.Log(loss), slope.Times(l.Unit / loss)
	}
	patches := max(fewest, min(most, work/(3*l.network.Cost(l.network.Rows()))))
	spline, err := contour.Interpolate(logLoss, box, patches, func(n int, evaluate func(i int)) error {
		return workers.Each(n, func(i int) error { return workers.Do(ctx, func() { evaluate(i) }) })
	})
	return &surface.Surface{Function: exponential{spline}, Box: box, Start: LandscapeStart}, err
}

// exponential is e to the power of a field.
type exponential struct {
	log func(plane.Vec) (float64, plane.Vec)
}

func (e exponential) Loss(p plane.Vec) float64 {
	loss, _ := e.LossGradient(p)
	return loss
}

func (e exponential) LossGradient(p plane.Vec) (float64, plane.Vec) {
	log, slope := e.log(p)
	loss := math.Exp(log)
	return loss, slope.Times(loss)
}

// Hessian is never asked for: no run steps on a landscape.
func (exponential) Hessian(plane.Vec) plane.Hessian { return plane.Hessian{} }
