package scene

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"downhill/internal/dial"
	"downhill/internal/formula"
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

	dataSeed *uint32 // of built-in data
	unscaled *surface.Landscape
	pairs    Link // its part of the canonical link

	showcaseOnce sync.Once
	showcase     []Run
}

// recipe is the keys of a link that shape the surface.
type recipe struct {
	description *surface.Description
	formula     string
	dials       []float64
	scale       float64
	dataRecipe
}

// terrain returns nil after any error.
func (p *Parser) terrain(r *reader, seed uint32) *Terrain {
	recipe := p.readRecipe(r, seed)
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

func (p *Parser) readRecipe(r *reader, seed uint32) *recipe {
	c := &recipe{description: surface.Catalogue[0], scale: r.setting(Scale)}
	if id := r.text("surface"); id != "" {
		if c.description = surface.Find(fold(id)); c.description == nil {
			r.fail(unknown("surface", "surface", id, surface.Catalogue, func(d *surface.Description) string { return d.ID }))
			return nil
		}
	}
	if c.formula = strings.Clone(r.text("f")); c.formula != "" {
		if c.description = nil; r.link.stored() {
			c.formula = p.settled(c.formula)
		}
	} else {
		for i := range c.description.Dials {
			c.dials = append(c.dials, r.number(&c.description.Dials[i].Dial, c.description.Dials[i].Default))
		}
	}
	c.readData(r, seed)
	return c
}

// settled spells out the reading that a stored link's formula had, where it would now be refused as having two.
func (p *Parser) settled(text string) string {
	if utf8.RuneCountInString(text) > formula.MaxLength {
		return text
	}
	settled, ok := p.formulas.Get(text)
	if !ok {
		settled = formula.Settle(text)
		p.formulas.Add(text, settled)
	}
	return settled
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
	link = append(link, c.dataRecipe.spell()...)
	return append(link, Pair{Scale.Key, dial.Format(c.scale)})
}

func (c *recipe) key() string {
	key := c.spell().String()
	if c.builtIn {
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
	if c.builtIn {
		t.dataSeed = new(c.seed)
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
		landscape = surface.Survey(parsed, c.formula, parsed.Cost(), parsed.Ignores())
	}
	return landscape, parsed.TeX(), nil
}
