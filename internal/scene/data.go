package scene

import (
	"math"
	"slices"
	"strings"

	"downhill/internal/base/i18n"
	"downhill/internal/base/problem"
	"downhill/internal/maths/param"
	"downhill/internal/maths/table"
	"downhill/internal/surface"
)

// Table is what the page needs to know of a user's data.
type Table struct {
	Hash      string
	Names     []string
	HasHeader bool
	Usable    []int // the columns on offer, from 0
	Chosen    []int // the features, then the target
	// First holds the first few rows of the chosen columns, as they were read.
	First   [][]float64
	Classes [][]string // for each chosen column, the cells that became 0 and 1, if any did
	LeftOut []table.Omission
	Fault   *i18n.Message // why some other column cannot be chosen
	// Automatic says that standardize has the value that "auto" would give it.
	Automatic bool
}

// ErrTableMissing means that a link names a table by a hash that this server does not know.
// The page answers by sending the table.
var ErrTableMissing = problem.New(problem.Invalid, "table", "error.table_missing")

var (
	columnParam = &param.Param{Key: "columns", Min: 1, Max: 1000, Whole: true}
	headerParam = &param.Param{Key: "header", Max: 1, Whole: true}
	// standardizeParam rescales a data surface's columns. It also takes the word automatic.
	standardizeParam = &param.Param{Key: "standardize", Max: 1, Whole: true}
	// dataSeedParam keeps the built-in data as it is while seed changes.
	dataSeedParam = &param.Param{Key: "dataseed", Max: math.MaxUint32, Whole: true}
)

const automatic = "auto"

// dataRecipe is the keys of a link that decide a data surface's rows.
type dataRecipe struct {
	builtIn     bool
	seed        uint32
	data, hash  string
	header      table.Header
	columns     []float64
	lenient     bool   // columns is automatic
	standardize string // "", "1" or automatic
}

// readTable reads the user's table, or the hash that stands for it.
func (c *dataRecipe) readTable(r *reader) {
	c.data, c.hash = r.text("data"), strings.Clone(r.text("table"))
	if slices.ContainsFunc(r.link, func(pair Pair) bool { return pair.Key == "data" && strings.TrimSpace(pair.Value) == "" }) {
		r.fail(invalid("data", "table.empty"))
	}
	if c.data != "" {
		hash := hashOf(c.data)
		if c.hash != "" && c.hash != hash {
			r.fail(invalid("data", "error.table_changed"))
		}
		c.hash = hash
	}
}

func (c *recipe) readData(r *reader, seed uint32) {
	if c.description == nil || c.description.Model == nil {
		for _, key := range []string{"data", "table"} {
			if strings.TrimSpace(r.link.Get(key)) != "" {
				r.fail(invalid(key, "error.needs_data_surface", "key", key))
			}
		}
	}
	if c.readTable(r); c.description == nil || c.description.Model == nil {
		return
	}
	if c.builtIn = c.hash == ""; c.builtIn {
		c.seed = uint32(r.number(dataSeedParam, float64(seed)))
	} else {
		if c.lenient = fold(r.text(columnParam.Key)) == automatic; !c.lenient {
			c.columns = r.numbers(columnParam, strings.Repeat("X,", c.description.Model.Features)+"Y")
		}
		c.header = table.Absent + table.Header(r.number(headerParam, -1))
	}
	if fold(r.text(standardizeParam.Key)) == automatic {
		c.standardize = automatic
	} else if r.number(standardizeParam, 0) == 1 {
		c.standardize = "1"
	}
}

func (c *dataRecipe) spell() (link Link) {
	if c.lenient && c.columns == nil {
		link = append(link, Pair{"table", c.hash}, Pair{columnParam.Key, automatic})
	} else if c.hash != "" {
		link = append(link, Pair{"table", c.hash}, Pair{columnParam.Key, formatList(c.columns...)})
	}
	if c.header != table.Inferred {
		link = append(link, Pair{headerParam.Key, param.Format(float64(c.header - table.Absent))})
	}
	if c.standardize != "" {
		link = append(link, Pair{standardizeParam.Key, c.standardize})
	}
	return link
}

// fit also fills in what the link left to the server.
func (c *dataRecipe) fit(model *surface.Model) (surf surface.Surface, own *Table, err error) {
	var rows []surface.Row
	if !c.builtIn {
		if rows, own, err = c.readRows(model); err != nil {
			return surf, nil, err
		}
	}
	suited := ""
	if own != nil && model.NeedsStandardizing(rows) {
		suited = "1"
	}
	if c.standardize == automatic {
		c.standardize = suited
	}
	switch {
	case own != nil:
		own.Automatic = c.standardize == suited
	case c.standardize == "":
		return model.BuiltIn(c.seed), nil, nil
	default:
		rows = model.Generate(c.seed)
	}
	if c.standardize != "" {
		return model.Standardized(rows), own, nil
	}
	return model.Over(rows), own, nil
}

func (c *dataRecipe) readRows(model *surface.Model) ([]surface.Row, *Table, error) {
	if c.data == "" {
		return nil, nil, ErrTableMissing
	}
	parsed, err := table.Parse(c.data, c.header)
	if err != nil {
		return nil, nil, err
	}
	own := &Table{Hash: c.hash, HasHeader: parsed.HasHeader, Usable: parsed.Usable(), Names: quoted(parsed.Names)}
	for _, number := range c.columns {
		own.Chosen = append(own.Chosen, int(number)-1)
	}
	if own.Chosen == nil {
		if own.Chosen, err = parsed.Usual(model.Features, model.Binary, c.lenient); err != nil {
			return nil, nil, err
		}
		for _, column := range own.Chosen {
			c.columns = append(c.columns, float64(column+1))
		}
	}
	selection, err := parsed.Select(own.Chosen, model.Binary)
	if err != nil {
		return nil, nil, err
	}
	if err := parsed.Fault(); err != nil {
		own.Fault = &problem.From(err).Message
	}
	const shownRows = 3
	own.LeftOut = selection.LeftOut
	for i, values := range selection.Values {
		own.First = append(own.First, slices.Clone(values[:min(shownRows, len(values))]))
		own.Classes = append(own.Classes, quoted(selection.Classes[i]))
	}
	rows, err := toRows(model, selection)
	return rows, own, err
}

// quoted copies cells, so that a surface does not keep the whole text of its table.
func quoted(cells []string) (copies []string) {
	for _, cell := range cells {
		copies = append(copies, strings.Clone(problem.Quote(cell)))
	}
	return copies
}

func toRows(model *surface.Model, selection *table.Selection) ([]surface.Row, error) {
	columns := selection.Values
	rows := make([]surface.Row, len(selection.Lines))
	for i, line := range selection.Lines {
		for _, column := range columns {
			if math.Abs(column[i]) > surface.LargestCell {
				return nil, invalid("data", "limits.cell_too_large",
					"row", line, "value", param.Format(column[i]), "max", param.Format(surface.LargestCell))
			}
		}
		if rows[i] = (surface.Row{X: columns[0][i], Y: columns[model.Features][i]}); model.Features == 2 {
			rows[i].X2 = columns[1][i]
		}
	}
	return rows, nil
}
