package scene

import (
	"crypto/sha256"
	"encoding/hex"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"downhill/internal/dial"
	"downhill/internal/formula"
	"downhill/internal/problem"
	"downhill/internal/surface"
	"downhill/internal/table"
)

// Terrain is the surface that a link describes. Scenes share it, so nothing may change it.
type Terrain struct {
	// Key is the same for two terrains only if their surfaces are.
	Key         string
	Description *surface.Description // nil for a typed formula
	Landscape   *surface.Landscape   // multiplied by Scale
	Scale       float64
	Floor       float64 // the loss at the lowest known minimum, or 0
	TeX         string  // J before scaling
	Table       *Table  // nil unless the data is the user's own

	unscaled *surface.Landscape
	pairs    Link // its part of the canonical link

	showcaseOnce sync.Once
	showcase     []Run
}

// Table is what the page needs to know of a user's data.
type Table struct {
	Hash    string
	Names   []string
	Numeric []int // the columns on offer, from 0
	Chosen  []int // the features, then the target
}

// ErrTableMissing means that a link names a table by a hash that this server does not know.
// The page answers by sending the table.
var ErrTableMissing = problem.New(problem.Invalid, "table", "error.table_missing")

// Standardize is the switch that rescales a data surface's columns.
var Standardize = &Setting{dial.Dial{Key: "standardize", Max: 1, Whole: true}, 0}

var columnDial = &dial.Dial{Key: "columns", Min: 1, Max: 1000, Whole: true}

// recipe is the keys of a link that shape the surface.
type recipe struct {
	description *surface.Description
	formula     string
	dials       []float64
	scale       float64
	seed        uint32
	data, hash  string
	columns     []float64
	standardize bool
}

// terrain returns nil after any error.
func (p *Parser) terrain(r *reader, seed uint32) *Terrain {
	recipe := readRecipe(r, seed)
	if r.err != nil {
		return nil
	}
	key := recipe.key()
	if recipe.data != "" && len(recipe.data) <= table.MaxBytes {
		p.tables.Add(recipe.hash, strings.Clone(recipe.data))
	}
	if terrain, ok := p.terrains.Get(key); ok {
		return terrain
	}
	if recipe.hash != "" && recipe.data == "" {
		recipe.data = p.TableText(recipe.hash)
	}
	terrain, err := recipe.build()
	if r.fail(err); err == nil {
		p.terrains.Add(key, terrain)
	}
	return terrain
}

// TableText returns a table that came with a recent link, or "".
func (p *Parser) TableText(hash string) string {
	text, _ := p.tables.Get(hash)
	return text
}

func readRecipe(r *reader, seed uint32) *recipe {
	c := &recipe{description: surface.Catalogue[0], scale: r.setting(Scale), seed: seed}
	if id := r.text("surface"); id != "" {
		if c.description = surface.Find(fold(id)); c.description == nil {
			r.fail(unknown("surface", "surface", id, surface.Catalogue, func(d *surface.Description) string { return d.ID }))
			return nil
		}
	}
	if c.formula = strings.Clone(r.text("f")); c.formula != "" {
		c.description = nil
	} else {
		for i := range c.description.Dials {
			c.dials = append(c.dials, r.number(&c.description.Dials[i].Dial, c.description.Dials[i].Default))
		}
	}
	c.readData(r)
	return c
}

func (c *recipe) readData(r *reader) {
	c.data, c.hash = r.text("data"), strings.Clone(r.text("table"))
	if c.description == nil || c.description.Model == nil {
		for _, key := range []string{"data", "table"} {
			if r.link.Get(key) != "" {
				r.fail(invalid(key, "error.needs_data_surface", "key", key))
			}
		}
		return
	}
	if c.data != "" {
		hash := hashOf(c.data)
		if c.hash != "" && c.hash != hash {
			r.fail(invalid("data", "error.table_changed"))
		}
		c.hash = hash
	}
	if c.hash != "" {
		c.columns = r.numbers(columnDial, strings.Repeat("X,", c.description.Model.Features)+"Y")
	}
	c.standardize = r.setting(Standardize) == 1
}

func hashOf(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, " ")))
	return hex.EncodeToString(sum[:12])
}

// spell returns the recipe's part of a link.
func (c *recipe) spell() Link {
	link := Link{{"f", c.formula}}
	if c.description != nil {
		link = Link{{"surface", c.description.ID}}
	}
	for i, value := range c.dials {
		link = append(link, Pair{c.description.Dials[i].Key, dial.Format(value)})
	}
	if c.hash != "" {
		link = append(link, Pair{"table", c.hash}, Pair{columnDial.Key, formatList(c.columns...)})
	}
	if c.standardize {
		link = append(link, Pair{Standardize.Key, "1"})
	}
	return append(link, Pair{Scale.Key, dial.Format(c.scale)})
}

func (c *recipe) key() string {
	key := c.spell().String()
	if c.description != nil && c.description.Model != nil && c.hash == "" {
		key += "&seed=" + strconv.FormatUint(uint64(c.seed), 10)
	}
	return key
}

func (c *recipe) build() (*Terrain, error) {
	t := &Terrain{Description: c.description, Scale: c.scale}
	var landscape surface.Landscape
	var err error
	if c.description != nil && c.description.Model != nil {
		t.TeX = c.description.Model.TeX
		landscape, t.Table, err = c.fit(c.description.Model)
	} else {
		landscape, t.TeX, err = c.analytic()
	}
	if err != nil {
		return nil, err
	}
	scaled := landscape.Scaled(c.scale)
	t.unscaled, t.Landscape, t.pairs, t.Key = &landscape, &scaled, c.spell(), c.key()
	if floor, ok := scaled.Floor(); ok {
		t.Floor = floor
	}
	return t, nil
}

func (c *recipe) analytic() (landscape surface.Landscape, tex string, err error) {
	landscape.Formula = c.formula
	if c.description != nil {
		landscape = c.description.Build(c.dials)
	}
	parsed, err := formula.Parse(landscape.Formula)
	if err != nil {
		return landscape, "", err
	}
	if c.description == nil {
		landscape = surface.Survey(parsed, c.formula, parsed.Cost())
	}
	return landscape, parsed.TeX(), nil
}

func (c *recipe) fit(model *surface.Model) (surface.Landscape, *Table, error) {
	if c.hash == "" && !c.standardize {
		return model.BuiltIn(c.seed), nil, nil
	}
	var rows []surface.Row
	var own *Table
	if c.hash == "" {
		rows = model.Generate(c.seed)
	} else {
		var err error
		if rows, own, err = c.readRows(model); err != nil {
			return surface.Landscape{}, nil, err
		}
	}
	if c.standardize {
		rows = model.Standardize(rows)
	}
	return model.Over(rows), own, nil
}

// readRows also fills in the recipe's columns where the link chose none.
func (c *recipe) readRows(model *surface.Model) ([]surface.Row, *Table, error) {
	if c.data == "" {
		return nil, nil, ErrTableMissing
	}
	parsed, err := table.Parse(c.data)
	if err != nil {
		return nil, nil, err
	}
	own := &Table{Hash: c.hash, Numeric: parsed.Numeric()}
	for _, name := range parsed.Names {
		own.Names = append(own.Names, strings.Clone(problem.Quote(name)))
	}
	if len(own.Numeric) <= model.Features {
		return nil, nil, invalid("data", "error.too_few_columns", "need", model.Features+1, "found", len(own.Numeric))
	}
	if c.columns == nil {
		c.columns = usualColumns(model, parsed, own.Numeric)
	}
	var cells [][]float64
	for _, number := range c.columns {
		if int(number) > len(own.Names) {
			return nil, nil, invalid("columns", "error.no_column", "column", number, "count", len(own.Names))
		}
		column, err := parsed.Column(int(number) - 1)
		if err != nil {
			return nil, nil, err
		}
		own.Chosen, cells = append(own.Chosen, int(number)-1), append(cells, column)
	}
	rows, err := toRows(model, cells)
	return rows, own, err
}

// usualColumns takes the last column that can be the target, and the first of the others as features.
func usualColumns(model *surface.Model, parsed *table.Table, numeric []int) (columns []float64) {
	target := len(numeric) - 1
	for i := target; model.Binary && i >= 0; i-- {
		if cells, err := parsed.Column(numeric[i]); err == nil && !slices.ContainsFunc(cells, notBinary) {
			target = i
			break
		}
	}
	features := slices.Delete(slices.Clone(numeric), target, target+1)[:model.Features]
	for _, column := range append(features, numeric[target]) {
		columns = append(columns, float64(column+1))
	}
	return columns
}

func notBinary(target float64) bool { return target != 0 && target != 1 }

func toRows(model *surface.Model, columns [][]float64) ([]surface.Row, error) {
	targets := columns[len(columns)-1]
	rows := make([]surface.Row, len(targets))
	for i, target := range targets {
		if model.Binary && notBinary(target) {
			return nil, invalid("data", "error.not_binary", "row", i+1, "value", dial.Format(target))
		}
		for _, column := range columns {
			if math.Abs(column[i]) > surface.LargestCell {
				return nil, invalid("data", "limits.cell_too_large",
					"row", i+1, "value", dial.Format(column[i]), "max", dial.Format(surface.LargestCell))
			}
		}
		if rows[i] = (surface.Row{X: columns[0][i], Y: target}); model.Features == 2 {
			rows[i].X2 = columns[1][i]
		}
	}
	return rows, nil
}
