package server_test

import (
	"fmt"
	"math"
	"net/url"
	"strings"
	"testing"

	"downhill/internal/server"
)

type fitAnswer struct {
	Columns, Skipped []int
	Rows             int
	Best             *[2]float64
	Runs             []struct{ Fit [2]float64 }
}

func (s *site) fit(t *testing.T, keys, table string) fitAnswer {
	return decode[fitAnswer](t, s.post("/api/fit", keys+"&data="+url.QueryEscape(table)).body)
}

func agree(got, want [2]float64, share float64) bool {
	return math.Abs(got[0]-want[0]) <= share*math.Abs(want[0]) && math.Abs(got[1]-want[1]) <= share*math.Abs(want[1])
}

func TestFitsAreInTheTablesOwnUnits(t *testing.T) {
	s := start(t, server.Config{})
	years, neuron := "id,year,value\n1,1989,NA\n", "X,Y\n"
	for i := range 31 {
		years += fmt.Sprintf("%d,%d,%v\n", i+2, 1990+i, 3+0.25*float64(i))
		neuron += fmt.Sprintf("%d,%v\n", 10*(i-15), 40*math.Tanh(0.02*float64(10*(i-15))))
	}
	for _, c := range []struct {
		surface, table string
		want           [2]float64
	}{
		{"line", years, [2]float64{0.25, -494.5}},
		// The odds are 1 to 2 at X = 100 and 2 to 1 at X = 102.
		{"logistic", "X,Y\n100,No\n100,No\n100,Yes\n102,No\n102,Yes\n102,Yes", [2]float64{math.Ln2, -101 * math.Ln2}},
		{"sparse", "1000,0,3000\n0,0.1,-0.2\n2000,0.2,5999.6", [2]float64{3, -2}},
		{"neuron", neuron, [2]float64{0.02, 40}},
	} {
		for _, standardize := range []string{"0", "1", "auto"} {
			got := s.fit(t, "steps=3000&tol=1e-12&surface="+c.surface+"&standardize="+standardize, c.table)
			if got.Best == nil || !agree(*got.Best, c.want, 1e-9) {
				t.Errorf("%s, standardize=%s: the best fit is %v, want %v", c.surface, standardize, got.Best, c.want)
			}
			// A neuron has a second minimum, with both signs changed.
			if fit := got.Runs[0].Fit; standardize != "0" && c.surface != "neuron" && !agree(fit, c.want, 0.02) {
				t.Errorf("%s, standardize=%s: the first run fits %v, want %v", c.surface, standardize, fit, c.want)
			}
		}
	}
	if got := s.fit(t, "surface=line", years); fmt.Sprint(got.Columns, got.Rows, got.Skipped) != "[2 3] 31 [2]" {
		t.Errorf("got %+v", got)
	}
	if got := s.fit(t, "surface=logistic", "1,0\n2,0\n3,1\n4,1"); got.Best != nil {
		t.Errorf("classes that do not overlap have the best fit %v", *got.Best)
	}
}

func TestAnEmptyTableIsRefused(t *testing.T) {
	s := start(t, server.Config{})
	for _, got := range []answer{s.get("/api/run?surface=line&data="), s.post("/api/fit", "surface=line&data=+%0A")} {
		if got.status != 400 || !strings.Contains(got.body, "The table is empty") {
			t.Errorf("%d %s", got.status, got.body)
		}
	}
}

func TestANewSeedCanKeepTheData(t *testing.T) {
	s := start(t, server.Config{})
	ends := func(keys string) [2][2]float64 {
		runs := decode[fitAnswer](t, s.get("/api/fit?surface=line&run=gd,lr:0.03&run=gd,lr:0.03,batch:1&"+keys).body).Runs
		return [2][2]float64{runs[0].Fit, runs[1].Fit}
	}
	first, redrawn, other := ends("seed=1"), ends("seed=2&dataseed=1"), ends("seed=2")
	if redrawn[0] != first[0] || redrawn[1] == first[1] || other[0] == first[0] {
		t.Errorf("%v, %v, %v", first, redrawn, other)
	}
}

func TestAStoredFormulaKeepsItsReading(t *testing.T) {
	s := start(t, server.Config{})
	if got := s.get("/api/run?f=exy"); got.status != 400 {
		t.Errorf("a typed formula with two readings gave %d", got.status)
	}
	got := decode[struct {
		Link string
		Runs []struct{ Loss []float64 }
	}](t, s.get("/api/run?v=1&f=exy&scale=1&start=2,3&steps=1&tol=1e-6&seed=1&run=gd,lr:1/10&box=-3,3,-2,2").body)
	if math.Abs(got.Runs[0].Loss[0]-6*math.E) > 1e-12 || !strings.Contains(got.Link, "f=e%20xy&") || !strings.Contains(got.Link, "lr:0.1&") {
		t.Errorf("%+v", got)
	}
}
