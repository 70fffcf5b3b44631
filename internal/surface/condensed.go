package surface

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"sync"
)

// A row's loss is a smooth function of its X. Over a band of X narrow enough, that function equals the polynomial
// through its values at a few Chebyshev points, to the last digit. So the sum over a band's rows, however many,
// is a weighted sum over those points. The steeper the model, the narrower the bands must be.
const (
	bandPoints = 32
	// halvings is how often the range of X may be halved. A model steeper than that visits every row.
	halvings = 6
)

// stake is a value of X that stands for some rows. It carries two sums over them, of the model's choosing.
type stake struct {
	X       float64
	weights [2]float64
}

// condensed is a table's rows, ready to be summed over at any steepness.
type condensed struct {
	each     []stake // one for each row, by X
	perSlope float64 // the bands needed for each unit of steepness
	banded   [halvings + 1]func() []stake
}

// condense serves functions of z = steepness·X + c for which a band may span so many units of z.
func condense(rows []Row, span float64, weigh func(Row) [2]float64) *condensed {
	c := &condensed{each: make([]stake, len(rows))}
	for i, row := range rows {
		c.each[i] = stake{row.X, weigh(row)}
	}
	slices.SortStableFunc(c.each, func(a, b stake) int { return cmp.Compare(a.X, b.X) })
	c.perSlope = (c.each[len(rows)-1].X - c.each[0].X) / span
	for level := range c.banded {
		c.banded[level] = sync.OnceValue(func() []stake { return slices.Clip(appendBands(nil, c.each, level)) })
	}
	return c
}

// at returns the stakes that serve a steepness.
func (c *condensed) at(steepness float64) []stake {
	bands := math.Abs(steepness) * c.perSlope
	if !(bands < 1<<halvings) {
		return c.each
	}
	_, level := math.Frexp(bands)
	return c.banded[max(0, level)]()
}

func appendBands(stakes, rows []stake, halvings int) []stake {
	if len(rows) <= bandPoints {
		return append(stakes, rows...)
	}
	low, high := rows[0].X, rows[len(rows)-1].X
	centre, reach := (low+high)/2, (high-low)/2
	if halvings == 0 || reach == 0 {
		return appendBand(stakes, rows, centre, reach)
	}
	half := sort.Search(len(rows), func(i int) bool { return rows[i].X > centre })
	return appendBands(appendBands(stakes, rows[:half], halvings-1), rows[half:], halvings-1)
}

// chebyshev holds the points in [−1, 1], rising, and their barycentric weights.
var chebyshev = func() (points [bandPoints]struct{ at, weight float64 }) {
	for k := range points {
		sin, cos := math.Sincos(math.Pi * (float64(k) + 0.5) / bandPoints)
		points[k].at, points[k].weight = -cos, sin*float64(1-2*(k%2))
	}
	return points
}()

// appendBand shares each row among the points, as the Lagrange polynomials do at its X.
func appendBand(stakes, rows []stake, centre, reach float64) []stake {
	var weights [bandPoints][2]carefulSum
	for _, row := range rows {
		at, total := ratio(row.X-centre, reach), 0.0
		var shares [bandPoints]float64
		for k, point := range &chebyshev {
			shares[k] = point.weight / cmp.Or(at-point.at, 1e-100) // A row right on a point goes wholly to it.
			total += shares[k]
		}
		first, second := row.weights[0]/total, row.weights[1]/total
		for k, share := range &shares {
			weights[k][0].add(share * first)
			weights[k][1].add(share * second)
		}
	}
	for k, sums := range &weights {
		stakes = append(stakes, stake{centre + reach*chebyshev[k].at, [2]float64{sums[0].total, sums[1].total}})
	}
	return stakes
}

// carefulSum is Kahan's. Rows that repeat would otherwise repeat the same rounding error.
type carefulSum struct{ total, excess float64 }

func (s *carefulSum) add(term float64) {
	term -= s.excess
	total := s.total + term
	s.total, s.excess = total, (total-s.total)-term
}
