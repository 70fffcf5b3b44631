package server

import (
	"cmp"
	"strings"

	"downhill/internal/analysis/inspect"
	"downhill/internal/base/problem"
	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
	"downhill/internal/maths/table"
)

func (s *Server) answerStep(c *call) error {
	spec, err := c.focused()
	if err != nil {
		return err
	}
	step, _ := c.ShownNumber("step")
	report, err := inspect.Step(c.ctx, s.workers, spec, step)
	if err != nil {
		return err
	}
	return c.json(report)
}

// PointAnswer is the loss and its gradient at the start, where they have values.
type PointAnswer struct {
	Gradient *[2]float64 `json:"gradient,omitempty"`
	Loss     *float64    `json:"loss,omitempty"`
}

func (*Server) answerPoint(c *call) error {
	var point PointAnswer
	if loss, gradient := c.Surface.LossGradient(c.Start); plane.Finite(loss) {
		if point.Loss = &loss; gradient.Finite() {
			point.Gradient = new(gradient.Pair())
		}
	}
	return c.json(point)
}

func (s *Server) answerSeries(c *call) error {
	kind := inspect.Kind(strings.ToLower(cmp.Or(c.link.Get("of"), string(inspect.Kinds[0]))))
	runs := make([]inspect.Lines, len(c.Runs))
	err := s.workers.Each(len(runs), func(i int) (err error) {
		runs[i], err = inspect.Series(c.ctx, s.workers, c.Spec(i), kind)
		return err
	})
	if err != nil {
		return err
	}
	return c.json(map[string]any{"runs": runs})
}

// pointsParam is 0 for a caller that needs no list of points: the data's rows, or all of a path but its end.
var pointsParam = &param.Param{Key: "points", Max: 1, Whole: true}

func (s *Server) answerFit(c *call) error {
	withPoints, err := c.number(pointsParam, 1)
	if err != nil {
		return err
	}
	report, err := s.fit(c)
	if err != nil {
		return err
	}
	if withPoints == 0 {
		report.Points, report.Flagged = nil, nil
	}
	answer := struct {
		inspect.FitReport
		Columns []int `json:"columns,omitempty"` // from 1
		Skipped []int `json:"skipped"`           // as an editor counts lines
	}{FitReport: report, Skipped: []int{}}
	if c.Table != nil {
		for _, column := range c.Table.Chosen {
			answer.Columns = append(answer.Columns, column+1)
		}
		for _, row := range c.Table.LeftOut {
			if row.Why != table.Title {
				answer.Skipped = append(answer.Skipped, row.Line)
			}
		}
	}
	return c.json(answer)
}

func (s *Server) fit(c *call) (inspect.FitReport, error) {
	step, paused := c.ShownNumber("step")
	if !paused {
		step = c.Steps
	}
	given := c.link.Get("theta")
	if given == "" {
		return inspect.Fit(c.ctx, s.workers, c.Specs(), step)
	}
	thetas, ok := readPairs(given, len(c.Runs))
	if !ok {
		return inspect.FitReport{}, problem.New(problem.Invalid, "theta", "inspect.thetas", "runs", len(c.Runs))
	}
	return inspect.FitAt(s.workers, c.Specs(), step, thetas)
}

// readPairs reads x,y,x,y,… and reports whether that is count pairs of finite numbers.
func readPairs(text string, count int) ([]inspect.Pair, bool) {
	values := strings.SplitN(text, ",", 2*count)
	pairs := make([]inspect.Pair, count)
	for i, value := range values {
		number, ok := param.Number(value)
		if !ok {
			return nil, false
		}
		pairs[i/2][i%2] = number
	}
	return pairs, len(values) == 2*count
}
