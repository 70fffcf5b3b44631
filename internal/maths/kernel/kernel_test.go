package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// inBothForms returns what compute gives, and fails unless the Go form gives the same bits.
func inBothForms(t *testing.T, compute func() []float64) []float64 {
	t.Helper()
	got, had := compute(), vectors
	vectors = false
	defer func() { vectors = had }()
	if !slices.EqualFunc(got, compute(), func(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }) {
		t.Fatal("the vector form and the Go form differ")
	}
	return got
}

func normals(source *rand.Rand, n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = source.NormFloat64()
	}
	return values
}

func TestProductIsTheSumOfProducts(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 2))
	for trial := range 200 {
		m, k, n := 1+source.IntN(11), 1+source.IntN(9), Lanes*(1+source.IntN(3))
		a, b, bias := Rows(normals(source, m*k), k), Rows(normals(source, k*(n+3)), n+3), normals(source, m)
		if trial%2 == 1 {
			a, bias = Rows(a.Data, m).Transposed(), nil
		}
		c := inBothForms(t, func() []float64 {
			c := make([]float64, m*(n+1))
			Product(Rows(c, n+1), a, b, bias, m, k, n)
			return c
		})
		for at, got := range c {
			i, j, want := at/(n+1), at%(n+1), 0.0
			for l := 0; l < k && j < n; l++ {
				want += a.Data[i*a.Down+l*a.Across] * b.Data[l*b.Down+j]
			}
			if bias != nil && j < n {
				want += bias[i]
			}
			if math.Abs(got-want) > 1e-13 {
				t.Fatalf("%d×%d×%d: entry (%d, %d) is %v, want %v", m, k, n, i, j, got, want)
			}
		}
	}
}

func TestExpAndTanhAgreeWithTheStandardLibrary(t *testing.T) {
	source := rand.New(rand.NewPCG(3, 4))
	xs := []float64{0, 1e-300, -1e-20, 699, -699, 20, -20, 0.34657}
	for range 4000 {
		xs = append(xs, source.NormFloat64()*math.Pow(10, 4*source.Float64()-2.5))
	}
	for name, pair := range map[string]struct {
		own      func([]float64)
		standard func(float64) float64
	}{"exp": {Exp, math.Exp}, "tanh": {Tanh, math.Tanh}} {
		for i, got := range inBothForms(t, func() []float64 { ys := slices.Clone(xs); pair.own(ys); return ys }) {
			if want := pair.standard(xs[i]); !(math.Abs(got-want) <= 1e-15*math.Abs(want)) {
				t.Errorf("%s(%v) = %v, want %v", name, xs[i], got, want)
			}
		}
	}
}

func TestTanhKeepsNaNAndSaturates(t *testing.T) {
	got := inBothForms(t, func() []float64 {
		values := []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300, -1e300, 0, 0, 0}
		Tanh(values)
		return values
	})
	if !math.IsNaN(got[0]) || !slices.Equal(got[1:5], []float64{1, -1, 1, -1}) {
		t.Errorf("got %v", got)
	}
}

func TestTranspose(t *testing.T) {
	const m, n = 8, 12
	from := Rows(normals(rand.New(rand.NewPCG(5, 6)), m*(n+1)), n+1)
	to := inBothForms(t, func() []float64 {
		to := make([]float64, n*m)
		Transpose(Rows(to, m), from, m, n)
		return to
	})
	for at, got := range to {
		if want := from.Data[at%m*from.Down+at/m]; got != want {
			t.Fatalf("entry %d is %v, want %v", at, got, want)
		}
	}
}
