package inspect

import (
	"cmp"
	"context"

	"downhill/internal/base/pool"
	"downhill/internal/base/problem"
	"downhill/internal/maths/plane"
	"downhill/internal/run"
	"downhill/internal/surface"
)

// FitReport is the data of a data surface, and what each run makes of it at one step.
type FitReport struct {
	Points []Pair `json:"points,omitempty"` // X and Y of each row
	// Flagged lists the rows whose second feature is not 0, and Feature is its mean over them.
	Flagged []int   `json:"flagged,omitempty"`
	Feature float64 `json:"feature,omitempty"`
	// Box is left, right, bottom and top of a frame around the points. The curves span its width.
	Box [4]float64 `json:"box"`
	// OwnBox is Box in the table's own units. Those of everything above are rescaled under standardize.
	OwnBox [4]float64 `json:"ownBox"`
	Rows   int        `json:"rows"`
	// Best is the least-squares or maximum-likelihood θ, in the table's own units. Classes that do not overlap have none.
	Best *Pair `json:"best,omitempty"`
	// Centre is the means of X and Y, from which a standardized neuron measures both.
	Centre *Pair    `json:"centre,omitempty"`
	Runs   []RunFit `json:"runs"`
}

// RunFit is one run's model.
type RunFit struct {
	Step  int   `json:"step"` // the one asked for, or the run's last
	Theta Pair  `json:"theta"`
	Fit   *Pair `json:"fit,omitempty"` // Theta in the table's own units
	// Curves holds the prediction against X and, if any rows are flagged, a second curve for those.
	Curves []Polyline `json:"curves"`
	// Batch lists the rows that the step from here draws, or that the last step drew. Rows can repeat.
	Batch []int `json:"batch,omitempty"`
}

// Fit shows the runs of one scene after t steps.
func Fit(ctx context.Context, workers *pool.Pool, specs []run.Spec, t int) (FitReport, error) {
	return fit(workers, specs, func(i int) (RunFit, error) {
		r, err := replay(ctx, workers, specs[i], t)
		fit := RunFit{Step: r.T, Theta: r.Pair()}
		if r.Batched() && r.Status == "" {
			fit.Batch = r.BatchRows(r.T + 1)
		} else if r.Batched() && r.EndStep > 0 {
			fit.Batch = r.BatchRows(r.EndStep)
		}
		return fit, err
	})
}

// FitAt is Fit for a caller that knows where each run is after t steps. It replays nothing, so a late step costs no more.
func FitAt(workers *pool.Pool, specs []run.Spec, t int, thetas []Pair) (FitReport, error) {
	return fit(workers, specs, func(i int) (RunFit, error) {
		fit := RunFit{Step: t, Theta: thetas[i]}
		if specs[i].Batched() {
			fit.Batch = specs[i].BatchRows(t + 1)
		}
		return fit, nil
	})
}

// fit adds the data and the curves to what locate says of each run.
func fit(workers *pool.Pool, specs []run.Spec, locate func(i int) (RunFit, error)) (FitReport, error) {
	if len(specs) == 0 || specs[0].Surface.Fit == nil {
		return FitReport{}, problem.New(problem.Invalid, "surface", "inspect.no_data")
	}
	data := specs[0].Surface.Fit
	report := scatter(data.Rows)
	low := data.Units.Own(surface.Row{X: report.Box[0], Y: report.Box[2]})
	high := data.Units.Own(surface.Row{X: report.Box[1], Y: report.Box[3]})
	report.OwnBox, report.Rows = [4]float64{low.X, high.X, low.Y, high.Y}, len(data.Rows)
	if best, ok := data.Best(); ok {
		report.Best = finitePair(best)
	}
	if centre := data.Units.Centre; data.Model == surface.Neuron.Model && centre != (surface.Row{}) {
		report.Centre = &Pair{centre.X, centre.Y}
	}
	report.Runs = make([]RunFit, len(specs))
	err := workers.Each(len(specs), func(i int) error {
		fit, err := locate(i)
		if err != nil {
			return err
		}
		theta := plane.Vec{X: fit.Theta[0], Y: fit.Theta[1]}
		fit.Fit = finitePair(data.InOwnUnits(theta))
		fit.Curves = []Polyline{report.curve(data.Model, theta, 0)}
		if len(report.Flagged) > 0 {
			fit.Curves = append(fit.Curves, report.curve(data.Model, theta, report.Feature))
		}
		report.Runs[i] = fit
		return nil
	})
	return report, err
}

func scatter(rows []surface.Row) FitReport {
	const margin = 1.1
	report := FitReport{Points: make([]Pair, len(rows))}
	box := plane.NewBox(rows[0].X, rows[0].X, rows[0].Y, rows[0].Y)
	for i, row := range rows {
		report.Points[i], box = Pair{row.X, row.Y}, box.Include(plane.Vec{X: row.X, Y: row.Y})
		if row.X2 != 0 {
			report.Flagged = append(report.Flagged, i)
			report.Feature += (row.X2 - report.Feature) / float64(len(report.Flagged))
		}
	}
	// A column with one value throughout still needs some room.
	size := plane.Vec{X: cmp.Or(box.Size().X, 1), Y: cmp.Or(box.Size().Y, 1)}
	report.Box = plane.Around(box.Centre(), size.Times(margin)).Edges()
	return report
}

func (f *FitReport) curve(model *surface.Model, theta plane.Vec, feature float64) Polyline {
	const segments = 96
	left, right := f.Box[0], f.Box[1]
	curve := make(Polyline, 0, segments+1)
	for i := range segments + 1 {
		x := left + (right-left)*float64(i)/segments
		if p := (plane.Vec{X: x, Y: model.Predict(theta, surface.Row{X: x, X2: feature})}); p.Finite() {
			curve = append(curve, p.Pair())
		}
	}
	return curve
}
