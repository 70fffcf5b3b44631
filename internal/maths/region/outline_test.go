package region

import (
	"math"
	"math/rand/v2"
	"testing"

	"downhill/internal/maths/plane"
)

func area(polygon []plane.Vec) (sum float64) {
	for i, p := range polygon {
		q := polygon[(i+1)%len(polygon)]
		sum += (p.X*q.Y - q.X*p.Y) / 2
	}
	return sum
}

func TestOutlineHasTheAreaThatIsInView(t *testing.T) {
	for _, c := range []struct {
		Region
		want float64
	}{
		{Region{Disc, []float64{0, 0, 1}}, math.Pi},
		{Region{Disc, []float64{2, 2, 1}}, math.Pi / 4},
		{Region{Disc, []float64{1e9, 0, 1e9}}, 8},
		{Region{Disc, []float64{0, 0, 1e9}}, 16},
		{Region{Disc, []float64{9, 9, 1}}, 0},
		{Region{Diamond, []float64{0, 0, 3}}, 14},
		{Region{Box, []float64{-9, 1, 0, 0.5}}, 1.5},
		{Region{Half, []float64{1, 1, 2}}, 14},
		{Region{Half, []float64{0, -3, 9}}, 16},
	} {
		if got := area(c.Outline(plane.NewBox(-2, 2, -2, 2))); math.Abs(got-c.want) > 1e-3*c.want {
			t.Errorf("%v has the area %v, want %v", c.Region, got, c.want)
		}
	}
}

func TestBetweenHoldsOnePointAndNotTheOther(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		size := math.Pow(10, 12*source.Float64()-6)
		inside := plane.Polar(5*size*source.Float64(), 7*source.Float64())
		outside := inside.Add(plane.Polar(size, 7*source.Float64()))
		for _, shape := range Shapes {
			if r := Between(shape, inside, outside); r.Empty() || !r.Contains(inside) || r.Contains(outside) {
				t.Fatalf("%v does not part %v from %v", r, inside, outside)
			}
		}
	}
}
