package surface

import (
	"fmt"
	"math"

	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
)

// Bowl is the easiest case: every gradient points at the minimum.
var Bowl = fixed("bowl", Surface{
	Function: quadratic{hessian: plane.Hessian{XX: 2, YY: 2}},
	Formula:  "x^2 + y^2", Quadratic: true,
	Box: plane.NewBox(-4.5, 3, -2, 3), Start: xy(-3.8, 1.7), Minima: []plane.Vec{{}},
	// Rates at which the three with momentum overshoot and come back.
	Race: []string{"momentum,lr:0.012", "nesterov,lr:0.012", "adagrad", "rmsprop", "adadelta", "adam,lr:0.4"},
})

// Saddle curves up along x and down along y. Its start is just off the ridge.
var Saddle = fixed("saddle", Surface{
	Function: quadratic{hessian: plane.Hessian{XX: 2, YY: -2}},
	Formula:  "x^2 - y^2", Quadratic: true,
	Box: plane.NewBox(-2.4, 2.4, -1.1, 2.1), Start: xy(-2, 0.01),
	// Rates at which the two kinds of momentum swing across the ridge before they find the way down.
	Race: []string{"momentum,lr:0.008", "nesterov,lr:0.005", "adagrad", "rmsprop", "adadelta", "adam"},
})

// Booth is a tilted bowl with condition number 9.
var Booth = fixed("booth", Surface{
	Function: quadratic{plane.Hessian{XX: 10, XY: 8, YY: 10}, xy(1, 3)},
	Formula:  "(x + 2y - 7)^2 + (2x + y - 5)^2", Quadratic: true,
	Box: plane.NewBox(-9, 4.5, -0.5, 8.5), Start: xy(-8, 1.5), Minima: []plane.Vec{xy(1, 3)},
})

// Ravine is 0.1x² + 2y², from Dive into Deep Learning. Its params flatten the floor and turn the
// whole surface anticlockwise; the steep curvature stays 4.
var Ravine = &Description{
	ID: "ravine",
	Params: []param.Setting{
		{Param: param.Param{Key: "condition", Symbol: "κ", Min: 1, Max: 1e12, Slider: param.Slider{Scale: param.Log, From: 1, To: 1000}}, Default: 20},
		{Param: param.Param{Key: "rotation", Min: -360, Max: 360, Slider: param.Slider{Scale: param.Linear, From: -90, To: 90}}, Default: 0},
	},
	Build: func(params []float64) Surface { return ravine(params[0], params[1]) },
}

func ravine(condition, degrees float64) Surface {
	const steep = 4
	gentle := steep / condition
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	along, across := "x", "y"
	if degrees != 0 {
		angle := param.Format(degrees) + "pi/180"
		along = fmt.Sprintf("(x*cos(%s) + y*sin(%[1]s))", angle)
		across = fmt.Sprintf("(y*cos(%s) - x*sin(%[1]s))", angle)
	}
	start := xy(-5*cos+2*sin, -5*sin-2*cos) // (−5, −2), turned with the surface
	return Surface{
		Function: quadratic{hessian: plane.Hessian{
			XX: gentle*cos*cos + steep*sin*sin,
			XY: (gentle - steep) * sin * cos,
			YY: gentle*sin*sin + steep*cos*cos,
		}},
		Formula: fmt.Sprintf("%s%s^2 + 2%s^2", param.Format(gentle/2), along, across), Quadratic: true,
		Box: plane.NewBox(-5.8, 2.6, -2.8, 2.8).Include(start.Times(1.15)), Start: start, Minima: []plane.Vec{{}},
	}
}

// quadratic is ½(p − c)ᵀH(p − c).
type quadratic struct {
	hessian plane.Hessian
	centre  plane.Vec
}

func (q quadratic) Loss(p plane.Vec) float64 { return lossOf(q.LossGradient(p)) }

func (q quadratic) LossGradient(p plane.Vec) (float64, plane.Vec) {
	offset := p.Sub(q.centre)
	gradient := q.hessian.Apply(offset)
	return offset.Dot(gradient) / 2, gradient
}

func (q quadratic) Hessian(plane.Vec) plane.Hessian { return q.hessian }
