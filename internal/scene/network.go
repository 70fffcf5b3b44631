package scene

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"downhill/internal/analysis/training"
	"downhill/internal/base/problem"
	"downhill/internal/maths/formula"
	"downhill/internal/maths/param"
	"downhill/internal/maths/table"
	"downhill/internal/optim"
	"downhill/internal/surface"
	"downhill/internal/surface/network"
)

// NetworkID is the surface that is a network's loss.
const NetworkID = "network"

// The limits on a network, besides MaxWork and those on a table.
const (
	MaxLayers       = 6 // hidden
	MaxWidth        = 128
	MaxWeights      = 20_000
	MaxRowsByWeight = 50_000_000 // training rows × weights, which bounds the time of one evaluation
	MaxNetworkSteps = 20_000
	MaxSeeds        = 10
)

var (
	networkDescription = &surface.Description{ID: NetworkID}
	widthParam         = &param.Param{Key: "layers", Max: MaxWidth, Whole: true}

	// NetworkSteps takes the place of Steps on a network.
	NetworkSteps = param.Param{Key: "steps", Min: 1, Max: MaxNetworkSteps, Whole: true, Slider: logarithmic(1, MaxNetworkSteps)}.Or(1000)
)

func namesNetwork(r *reader) bool { return fold(r.text("surface")) == NetworkID && r.text("f") == "" }

// networkRecipe is the keys of a link that decide a network's loss.
type networkRecipe struct {
	dataset    network.Dataset // empty for the user's table
	hidden     []int
	activation network.Activation
	dataRecipe
}

func readNetwork(r *reader, seed uint32) *networkRecipe {
	c := &networkRecipe{}
	c.readTable(r)
	c.seed = uint32(r.number(dataSeedParam, float64(seed)))
	var err error
	layers := "16,16"
	if c.hash == "" {
		c.dataset, err = choose("dataset", "dataset", cmp.Or(r.text("dataset"), string(network.Datasets[0])), network.Datasets)
		if r.fail(err); c.dataset == network.Digits {
			layers = "32"
		}
	} else {
		if c.lenient = fold(r.text(columnParam.Key)) == automatic; !c.lenient {
			c.columns = r.list(columnParam, r.text(columnParam.Key), table.MaxColumns)
		}
		c.header = table.Absent + table.Header(r.number(headerParam, -1))
	}
	widths := r.list(widthParam, cmp.Or(r.text(widthParam.Key), layers), MaxLayers)
	if len(widths) > 1 && slices.Contains(widths, 0) {
		r.fail(invalid(widthParam.Key, "network.error.zero_width"))
	}
	for _, width := range widths {
		if width > 0 {
			c.hidden = append(c.hidden, int(width))
		}
	}
	c.activation, err = choose("activation", "activation", cmp.Or(r.text("activation"), string(network.Activations[0])), network.Activations)
	r.fail(err)
	return c
}

// list reads some numbers with commas or spaces between them.
func (r *reader) list(d *param.Param, text string, most int) (values []float64) {
	entries := strings.FieldsFunc(param.Narrow(text), func(c rune) bool { return strings.ContainsRune(", ;、()[]", c) })
	if len(entries) > most {
		r.fail(problem.New(problem.TooBig, d.Key, "network.error.list", "key", d.Key, "max", most))
		return nil
	}
	for _, entry := range entries {
		value, err := d.Parse(d.Key, entry)
		r.fail(err)
		values = append(values, value)
	}
	return values
}

func (c *networkRecipe) spell() Link {
	link, widths := Link{{"surface", NetworkID}}, []float64{}
	if c.dataset != "" {
		link = append(link, Pair{"dataset", string(c.dataset)})
	}
	for _, width := range c.hidden {
		widths = append(widths, float64(width))
	}
	link = append(link, c.dataRecipe.spell()...)
	return append(link, Pair{widthParam.Key, cmp.Or(formatList(widths...), "0")}, Pair{"activation", string(c.activation)})
}

func (c *networkRecipe) key() string {
	return c.spell().String() + "&seed=" + strconv.FormatUint(uint64(c.seed), 10)
}

// network returns nil after any error.
func (p *Parser) network(r *reader, seed uint32) *SurfaceChoice {
	c := readNetwork(r, seed)
	if r.err != nil {
		return nil
	}
	p.keepTable(&c.dataRecipe)
	key, cache := c.key(), p.surfaces
	if c.dataset == "" || c.dataset == network.Digits {
		cache = p.networks
	}
	if choice, ok := cache.Get(key); ok {
		return choice
	}
	c.data = cmp.Or(c.data, p.TableText(c.hash))
	choice, err := c.build()
	if r.fail(err); err == nil {
		cache.Add(key, choice)
	}
	return choice
}

func (c *networkRecipe) build() (choice *SurfaceChoice, err error) {
	choice = &SurfaceChoice{Description: networkDescription, Scale: 1, dataSeed: new(c.seed)}
	var data *network.Data
	if c.dataset != "" {
		data = c.dataset.Generate(c.seed)
	} else if data, choice.Table, err = c.readExamples(); err != nil {
		return nil, err
	}
	n := network.New(data, c.hidden, c.activation)
	if most := min(MaxWeights, MaxRowsByWeight/n.Rows()); n.Size > most {
		return nil, problem.New(problem.TooBig, widthParam.Key, "network.error.weights", "count", n.Size, "max", most)
	}
	// What is drawn in the plane depends on the run, so the scene's own surface holds only the frame for it.
	level, _ := formula.Parse("0*x*y") // It is a constant.
	choice.Surface = &surface.Surface{Function: level, Box: training.LandscapeBox, Start: training.LandscapeStart, Race: networkRace(c.dataset)}
	choice.Network, choice.unscaled, choice.pairs, choice.Key = n, choice.Surface, c.spell(), c.key()
	return choice, nil
}

// classicRates holds η for each of optim.Classics, and for Adadelta its ε. Of four values, each had the lowest
// late training loss on the default layers and steps, by the median of several seeds.
var classicRates = map[network.Dataset][6]float64{
	network.Spiral:  {0.1, 0.1, 0.3, 0.03, 1e-3, 0.03},
	network.Moons:   {0.3, 0.3, 0.3, 0.03, 1e-2, 0.03},
	network.Circles: {0.3, 0.3, 0.3, 0.03, 1e-4, 0.03},
	network.XOR:     {0.3, 0.3, 1, 0.03, 1e-3, 0.1},
	network.Digits:  {0.3, 0.3, 0.3, 0.01, 1e-2, 0.03},
}

func networkRace(dataset network.Dataset) (runs []string) {
	rates, tuned := classicRates[dataset]
	for i, method := range optim.Classics {
		text := method.ID + ",batch:32,sampling:shuffle"
		if tuned {
			text += "," + method.StepSize().Key + ":" + param.Format(rates[i])
		}
		runs = append(runs, text)
	}
	return runs
}

// networkEps is Adadelta's ε on a network where the link leaves it to the server.
const networkEps = 1e-3

// Training returns everything that decides the numbers of the i-th run on a network.
func (s *Scene) Training(i int) training.Spec { return s.training(&s.Runs[i]) }

func (s *Scene) training(r *Run) training.Spec {
	return training.Spec{Config: r.Config, Network: s.Network, Steps: s.Steps, Seed: s.Seed}
}

// Seeds returns how many seeds a chart shows.
func (s *Scene) Seeds() int {
	seeds, _ := s.ShownNumber("seeds")
	return seeds
}

// UsualWeight returns the weight that the Step tab follows unless the link names one, counted from 1.
// It is the last layer's first, since one from an input that is always 0 would never move.
func (t *SurfaceChoice) UsualWeight() int {
	return t.Network.Layers[len(t.Network.Layers)-1].Offset + 1
}

// Takes reports whether a method can run on the scene's loss.
func (t *SurfaceChoice) Takes(m *optim.Method) bool {
	return t.Network == nil || !m.UsesHessian && !m.PlaneOnly
}

func (s *Scene) checkOnNetwork(r *Run) error {
	const mostRemembered = 500_000 // pairs × weights: 8 MB
	if !s.Takes(r.Method) {
		return invalid("run", "network.error.method", "method", r.Method.ID)
	}
	if memory := r.Method.Param("memory"); r.Method == optim.LBFGS && int(memory.Get(&r.Settings))*s.Network.Size > mostRemembered {
		return problem.New(problem.TooBig, "run", "network.error.memory", "key", memory.Key, "max", mostRemembered/s.Network.Size)
	}
	return nil
}

// checkState limits what typed rules and L-BFGS keep for each weight, since a page's runs are all in progress at once.
func (s *Scene) checkState(runs []Run) error {
	const mostNumbers = 2_000_000 // 16 MB
	perWeight := 0
	for i := range runs {
		if r := &runs[i]; r.Method == optim.LBFGS {
			perWeight += 2 * int(r.Method.Param("memory").Get(&r.Settings))
		} else if r.Method.ID == optim.TypedID {
			perWeight += r.Rule().Registers()
		}
	}
	if perWeight*s.Network.Size > mostNumbers {
		return problem.New(problem.TooBig, widthParam.Key, "network.error.state", "count", perWeight, "max", mostNumbers/perWeight)
	}
	return nil
}

// suitNetwork refuses or drops the keys that mean nothing on a network.
func (s *Scene) suitNetwork(r *reader) {
	if r.text(RegionKey) != "" {
		r.fail(invalid(RegionKey, "network.error.key", "key", RegionKey))
	}
	if r.setting(Scale) != 1 {
		r.fail(invalid(Scale.Key, "network.error.key", "key", Scale.Key))
	}
	s.Start, s.Steps, s.Tolerance = s.Surface.Start, int(r.setting(NetworkSteps)), 0
	absent := []Pair{{"view", "side"}, {"view", "curve"}, {"tab", "tune"}, {"chart", "distance"}, {"map", "basins"}, {"taylor", "1"}}
	if s.Network.Classes == nil {
		absent = append(absent, Pair{"chart", "accuracy"})
	}
	s.Screen = slices.DeleteFunc(s.Screen, func(pair Pair) bool {
		weight, _ := strconv.Atoi(pair.Value)
		return slices.Contains(absent, pair) || pair.Key == "weight" && weight > s.Network.Size
	})
}

// onlyOnNetwork reports whether a key about the screen, with this value, means nothing on a surface.
func onlyOnNetwork(pair Pair) bool {
	return pair.Key == "seeds" || pair.Key == "weight" || slices.Contains(FindKey(pair.Key).NetworkChoices, pair.Value)
}
