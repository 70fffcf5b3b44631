package sweep

import (
	"context"
	"math"

	"downhill/internal/base/pool"
	"downhill/internal/base/problem"
	"downhill/internal/maths/plane"
	"downhill/internal/run"
)

// Measure is what colours a hyperparameter map.
type Measure string

// The measures.
const (
	// Steps is the step at which a run arrived at a minimum, as run.Outcome.Arrived counts it.
	// So the measure also serves tol = 0, noise, and methods such as RMSProp that circle for ever.
	Steps Measure = "steps"
	// Loss is the loss at a run's last step.
	Loss Measure = "loss"
)

// Pass is a whole hyperparameter map at one size.
type Pass struct {
	Grid
	X      Axis    `json:"x"`
	Y      Axis    `json:"y,omitzero"` // absent if the method has one parameter
	Legend Legend  `json:"legend"`
	Theory *Theory `json:"theory,omitempty"`
	// Choices lists the parameters that can be an axis.
	Choices []Name `json:"choices"`
}

// Worst is the highest cell that is not a reserved code.
const Worst = 252

// Legend says what cells mean: cell c is Best·(Worst/Best)^(c/252).
// Both are 0 if every cell holds a reserved code.
type Legend struct {
	Quantity Quantity `json:"quantity"`
	Best     float64  `json:"best"`
	Worst    float64  `json:"worst"`
}

// Quantity is a positive number that stands for a measure, so that colours can follow its logarithm.
type Quantity string

// The quantities.
const (
	StepCount Quantity = "steps"
	Gap       Quantity = "gap"  // the last loss less that at the lowest known minimum
	Fall      Quantity = "fall" // the first loss less the last, where no minimum is known to lie below the start
)

// Parameters maps a run over two of its parameters, or its only one, and emits each pass from coarse to fine.
// Empty keys choose η and the method's main other parameter; an empty measure is Steps.
func Parameters(ctx context.Context, workers *pool.Pool, spec run.Spec, xKey, yKey string, measure Measure, emit func(Pass) error) error {
	if measure != "" && measure != Steps && measure != Loss {
		return problem.New(problem.Invalid, "measure", "sweep.no_measure", "value", problem.Quote(string(measure)))
	}
	x, y, err := chooseAxes(&spec, xKey, yKey)
	if err != nil {
		return err
	}
	cells, err := newLattice(&spec, y.param == nil)
	if err != nil {
		return err
	}
	theory := theoryOf(spec, x, y)
	quantity, value := gauge(&spec, measure)
	vary := func(s *run.Spec, across, up float64) {
		x.param.Set(&s.Settings, x.At(across))
		if y.param != nil {
			y.param.Set(&s.Settings, y.At(up))
		}
	}
	var choices []Name
	for _, param := range Mappable(&spec.Settings) {
		choices = append(choices, nameOf(param))
	}
	return cells.refine(ctx, workers, spec, (*run.Trace).Arrival, vary, func(size int) error {
		grid, legend := cells.shade(size, quantity, value)
		return emit(Pass{grid, x, y, legend, theory, choices})
	})
}

// gauge returns a measure's quantity, and its value for a run that did not diverge: 0 or less for none.
func gauge(spec *run.Spec, measure Measure) (Quantity, func(*outcome) float64) {
	if measure != Loss {
		return StepCount, func(o *outcome) float64 {
			if !o.converged() {
				return 0
			}
			return float64(max(1, o.Step))
		}
	}
	first := spec.Surface.Loss(spec.Region.Project(spec.Start))
	floor, _ := spec.Surface.Floor()
	if !(floor < first) {
		return Fall, func(o *outcome) float64 { return min(first-o.loss, math.MaxFloat64) }
	}
	// Colours are not spent on rounding error, nor on runs that end above their start.
	const smallestShare = 1e-12
	return Gap, func(o *outcome) float64 { return min(max(o.loss-floor, smallestShare*(first-floor)), first-floor) }
}

// shade turns a pass's outcomes into cells.
func (l *lattice) shade(size int, quantity Quantity, value func(*outcome) float64) (Grid, Legend) {
	grid := l.blank(size)
	values := make([]float64, len(grid.Cells))
	least, greatest := math.Inf(1), 0.0
	for i := range values {
		if o := l.at(size, i%size, i/size); o.code != 0 {
			grid.Cells[i] = o.code
		} else if v := value(o); v > 0 && plane.Finite(v) {
			values[i], least, greatest = v, min(least, v), max(greatest, v)
		} else {
			grid.Cells[i] = Unsettled
		}
	}
	legend := Legend{quantity, min(least, greatest), greatest}
	if quantity == Fall {
		legend.Best, legend.Worst = legend.Worst, legend.Best
	}
	best, worst := math.Log(legend.Best), math.Log(legend.Worst)
	for i, v := range values {
		if v > 0 && best != worst {
			grid.Cells[i] = byte(math.Round(Worst * (math.Log(v) - best) / (worst - best)))
		}
	}
	return grid, legend
}
