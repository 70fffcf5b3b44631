package scene

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"downhill/internal/maths/formula"
	"downhill/internal/maths/param"
	"downhill/internal/maths/table"
	"downhill/internal/surface"
	"downhill/internal/surface/network"
)

// SurfaceChoice is the surface that a link describes. Scenes share it, so nothing may change it.
type SurfaceChoice struct {
	// Key is the same for two choices only if their losses are.
	Key         string
	Description *surface.Description // nil for a typed formula
	Surface     *surface.Surface     // multiplied by Scale
	Scale       float64
	Floor       float64 // the loss at the lowest known minimum, or 0
	TeX         string  // J before scaling
	Table       *Table  // nil unless the data is the user's own
	// Network is nil unless J is a network's loss. Surface is then only the frame of its landscapes, and no run steps on it.
	Network *network.Network

	dataSeed *uint32 // of built-in data
	unscaled *surface.Surface
	pairs    Link // its part of the canonical link

	showcaseOnce sync.Once
	showcase     []Run
}

// recipe is the keys of a link that shape the surface.
type recipe struct {
	description *surface.Description
	formula     string
	params      []float64
	scale       float64
	dataRecipe
}

// surface returns nil after any error.
func (p *Parser) surface(r *reader, seed uint32) *SurfaceChoice {
	if namesNetwork(r) {
		return p.network(r, seed)
	}
	recipe := p.readRecipe(r, seed)
	if r.err != nil {
		return nil
	}
	key := recipe.key()
	p.keepTable(&recipe.dataRecipe)
	if choice, ok := p.surfaces.Get(key); ok {
		return choice
	}
	if recipe.hash != "" && recipe.data == "" {
		recipe.data = p.TableText(recipe.hash)
	}
	choice, err := recipe.build()
	if r.fail(err); err == nil {
		p.surfaces.Add(key, choice)
	}
	return choice
}

func (p *Parser) keepTable(c *dataRecipe) {
	if c.data != "" && len(c.data) <= table.MaxBytes {
		p.tables.Add(c.hash, strings.Clone(c.data))
	}
}

// TableText returns a table that came with a recent link, or "".
func (p *Parser) TableText(hash string) string {
	text, _ := p.tables.Get(hash)
	return text
}

func (p *Parser) readRecipe(r *reader, seed uint32) *recipe {
	c := &recipe{description: surface.Catalogue[0], scale: r.setting(Scale)}
	if id := r.text("surface"); id != "" && fold(id) != NetworkID {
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
		for i := range c.description.Params {
			c.params = append(c.params, r.number(&c.description.Params[i].Param, c.description.Params[i].Default))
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
	for i, value := range c.params {
		link = append(link, Pair{c.description.Params[i].Key, param.Format(value)})
	}
	link = append(link, c.dataRecipe.spell()...)
	return append(link, Pair{Scale.Key, param.Format(c.scale)})
}

func (c *recipe) key() string {
	key := c.spell().String()
	if c.builtIn {
		key += "&seed=" + strconv.FormatUint(uint64(c.seed), 10)
	}
	return key
}

func (c *recipe) build() (*SurfaceChoice, error) {
	t := &SurfaceChoice{Description: c.description, Scale: c.scale}
	var surf surface.Surface
	var err error
	if c.description != nil && c.description.Model != nil {
		t.TeX = c.description.Model.TeX
		surf, t.Table, err = c.fit(c.description.Model)
	} else {
		surf, t.TeX, err = c.analytic()
	}
	if err != nil {
		return nil, err
	}
	if c.builtIn {
		t.dataSeed = new(c.seed)
	}
	scaled := surf.Scaled(c.scale)
	t.unscaled, t.Surface, t.pairs, t.Key = &surf, &scaled, c.spell(), c.key()
	if floor, ok := scaled.Floor(); ok {
		t.Floor = floor
	}
	return t, nil
}

func (c *recipe) analytic() (surf surface.Surface, tex string, err error) {
	surf.Formula = c.formula
	if c.description != nil {
		surf = c.description.Build(c.params)
	}
	parsed, err := formula.Parse(surf.Formula)
	if err != nil {
		return surf, "", err
	}
	if c.description == nil {
		surf = surface.Survey(parsed, c.formula, parsed.Cost(), parsed.Ignores())
	}
	return surf, parsed.TeX(), nil
}
