package scene

import (
	"math"

	"downhill/internal/maths/param"
	"downhill/internal/maths/table"
	"downhill/internal/surface"
	"downhill/internal/surface/network"
)

// readExamples reads the user's table for a network, and fills in the columns. A link lists the features and then
// the target, or the target alone.
func (c *networkRecipe) readExamples() (*network.Data, *Table, error) {
	if c.data == "" {
		return nil, nil, ErrTableMissing
	}
	parsed, err := table.Parse(c.data, c.header)
	if err != nil {
		return nil, nil, err
	}
	own := &Table{Hash: c.hash, HasHeader: parsed.HasHeader, Usable: parsed.Targets(), Names: quoted(parsed.Names), Automatic: true}
	for _, number := range c.columns {
		own.Chosen = append(own.Chosen, int(number)-1)
	}
	if len(own.Chosen) < 2 {
		if own.Chosen, err = parsed.AllFor(own.Chosen); err != nil {
			return nil, nil, err
		}
	}
	c.columns = nil
	for _, column := range own.Chosen {
		c.columns = append(c.columns, float64(column+1))
	}
	selection, classes, err := parsed.SelectLabelled(own.Chosen)
	if err != nil {
		return nil, nil, err
	}
	if own.LeftOut = selection.LeftOut; len(selection.Lines) < network.MinRows {
		return nil, nil, invalid("data", "network.error.rows", "count", len(selection.Lines), "min", network.MinRows)
	}
	examples := make([]network.Example, len(selection.Lines))
	for i, line := range selection.Lines {
		cells := make([]float64, len(selection.Values))
		for j, column := range selection.Values {
			if cells[j] = column[i]; math.Abs(cells[j]) > surface.LargestCell {
				return nil, nil, invalid("data", "limits.cell_too_large", "row", line, "value", param.Format(cells[j]), "max", param.Format(surface.LargestCell))
			}
		}
		examples[i] = network.Example{Inputs: cells[:len(cells)-1], Target: cells[len(cells)-1]}
	}
	return network.FromTable(examples, quoted(classes), c.seed), own, nil
}
