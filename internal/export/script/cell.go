package script

import (
	"strconv"
	"strings"

	"downhill/internal/analysis/check"
	"downhill/internal/base/i18n"
	"downhill/internal/maths/formula"
	"downhill/internal/maths/table"
	"downhill/internal/optim"
	"downhill/internal/run"
)

// Cell is what a notebook cell is written from.
type Cell struct {
	Spec     run.Spec // its surface is already multiplied by Scale
	Scale    float64
	Language *i18n.Language
	// Origin is the server's address, and Link the query of a scene with this run alone. Table is the user's data, if any.
	Origin, Link, Table string
}

// cellSteps is the most that a cell takes. A mistake shows long before.
const cellSteps = 1000

// otherNames are what courses and libraries call a parameter.
var otherNames = map[string][]string{
	"lr": {"learning_rate"}, "gamma": {"momentum"}, "rho": {"decay_rate", "alpha"}, "eps": {"epsilon"},
	"init": {"initial_accumulator_value"}, "decay": {"weight_decay"},
}

// cellPage is what the cell's template sees.
type cellPage struct {
	*page
	Cell Cell
	// Problem is the Python for the gradient and whatever else the scene needs, indented.
	Problem string
	Values  []string // keyword arguments
	Packed  string   // the table, as a link's fragment holds it
}

// WriteCell returns Python that runs a student's own optimizer on a scene, and asks the server for the verdict.
func WriteCell(c Cell) (string, error) {
	spec := c.Spec
	spec.Start = spec.Region.Project(spec.Start)
	spec.Region = spec.Region.Along(spec.Start, spec.Surface.Ignores)
	p := cellPage{page: &page{Spec: &spec, Target: NumPy, Mask: masks[spec.Surface.Ignores]}, Cell: c, Values: values(&spec.Settings)}
	p.Taken = min(spec.Steps, cellSteps, check.MostSteps(&spec))
	if p.RateAt, p.RateSetup = rateAt(&spec); c.Scale != 1 {
		p.Scale = float(c.Scale) + "*"
	}
	if _, err := p.describeLoss(formula.NumPy); err != nil {
		return "", err
	}
	var problem, text strings.Builder
	if err := templates.ExecuteTemplate(&problem, "cell.problem", p.page); err != nil {
		return "", err
	}
	// Inside a function, these names leave the student's own alone.
	p.Problem = "    " + strings.Join(lines(problem.String()), "\n    ")
	p.Problem = strings.ReplaceAll(p.Problem, "\n    def ", "\n\n    def ")
	if c.Table != "" {
		p.Packed = table.Pack(c.Table)
	}
	err := templates.ExecuteTemplate(&text, "cell.tmpl", &p)
	return text.String(), err
}

func values(s *optim.Settings) (arguments []string) {
	for _, p := range s.Params() {
		value := float(p.Get(s))
		if p.Choices != nil {
			value = strconv.Quote(p.Spell(s))
		}
		for _, name := range append([]string{p.Key}, otherNames[p.Key]...) {
			arguments = append(arguments, strconv.Quote(name)+": "+value)
		}
	}
	if s.Method.Param("beta1") != nil && s.Method.Param("beta2") != nil {
		arguments = append(arguments, `"betas": (`+float(s.Method.Param("beta1").Get(s))+", "+float(s.Method.Param("beta2").Get(s))+")")
	}
	if s.Method == optim.Nesterov {
		arguments = append(arguments, `"nesterov": True`)
	}
	return arguments
}

// Text returns one of the cell's texts.
func (p *cellPage) Text(id string) string {
	return p.Cell.Language.Text("check.cell."+id, "method", i18n.Message{ID: "method." + p.Method.ID + ".short"})
}

// MaxInLink is how much of a path a link holds.
func (*cellPage) MaxInLink() int { return check.MaxInLink }
