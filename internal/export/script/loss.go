package script

import (
	"strings"

	"downhill/internal/maths/formula"
	"downhill/internal/maths/param"
	"downhill/internal/surface"
)

// lossCode is a surface in Python. On a data surface the results are arrays, with an entry per row.
type lossCode struct {
	Loss              formula.Code
	Gradient, Hessian formula.Code // for NumPy
	Columns           []column
}

// column is one array of a data surface.
type column struct{ Name, Values string }

// fromNumPy translates the functions that the data models use.
var fromNumPy = map[formula.Module]*strings.Replacer{
	formula.NumPy:      strings.NewReplacer(),
	formula.Torch:      strings.NewReplacer("np.logaddexp(0,", "torch.logaddexp(torch.tensor(0.0),", "np.", "torch."),
	formula.TensorFlow: strings.NewReplacer("np.logaddexp(0, ", "tf.math.softplus(", "np.", "tf.math."),
}

// describeLoss fills in the page's lossCode, and returns the formula unless this is a data surface.
func (p *page) describeLoss(module formula.Module) (*formula.Formula, error) {
	if fit := p.Surface.Fit; fit != nil {
		p.Loss.Results = []string{fromNumPy[module].Replace(fit.Model.Python[0])}
		p.Gradient.Results = fit.Model.Python[1:]
		p.Columns = []column{newColumn("X", fit, func(r surface.Row) float64 { return r.X })}
		if fit.Model.Features == 2 {
			p.Columns = append(p.Columns, newColumn("X2", fit, func(r surface.Row) float64 { return r.X2 }))
		}
		p.Columns = append(p.Columns, newColumn("Y", fit, func(r surface.Row) float64 { return r.Y }))
		return nil, nil
	}
	f, err := formula.Parse(p.Surface.Formula)
	if err != nil {
		return nil, err
	}
	p.lossCode = lossCode{Loss: f.PythonLoss(module), Gradient: f.PythonGradient(), Hessian: f.PythonHessian()}
	return f, nil
}

func newColumn(name string, fit *surface.Fit, cell func(surface.Row) float64) column {
	values := make([]string, len(fit.Rows))
	for i, row := range fit.Rows {
		values[i] = param.Format(cell(row))
	}
	return column{name, strings.Join(values, ", ")}
}
