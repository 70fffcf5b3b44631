package param

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestNumbersAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]float64{"\u00a0.5": 0.5, "+2": 2, "1E+2": 100, "−1e−3": -0.001, "０．９": 0.9, "-0": 0} {
		if got, ok := Number(text); !ok || math.Float64bits(got) != math.Float64bits(want) {
			t.Errorf("%q: got %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "NaN", "inf", "1e999", "0,5", "1 2", "fast"} {
		if got, ok := Number(text); ok {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}

func TestParseNamesTheRange(t *testing.T) {
	for _, c := range []struct {
		parameter       Param
		good, bad, want string
	}{
		{Param{Max: 1}, "1", "1.01", "run: k cannot be 1.01: it must be from 0 to 1."},
		{Param{Max: 1, BelowMax: true}, "0.999", "1", "at least 0 and below 1"},
		{Param{Max: Unbounded}, "0", "-1e-300", "0 or more"},
		{Param{Max: Unbounded, AboveMin: true}, "1e308", "0", "above 0"},
		{Param{Min: 1, Max: 1e5, Whole: true}, "1e3", "2.5", "a whole number from 1 to 100000"},
		{Param{Max: 1}, "0", "half", "k must be a finite number, not “half”"},
	} {
		c.parameter.Key = "k"
		if _, err := c.parameter.Parse("run", c.good); err != nil {
			t.Errorf("%s: %v", c.good, err)
		}
		if _, err := c.parameter.Parse("run", c.bad); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.bad, err, c.want)
		}
	}
}

func TestFormatIsShortAndExact(t *testing.T) {
	for value, want := range map[float64]string{0: "0", 0.0001: "0.0001", 1e-8: "1e-8", -2.5e20: "-2.5e20", 1e6: "1000000"} {
		if got := Format(value); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	source := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		value := math.Ldexp(source.NormFloat64(), source.IntN(200)-100)
		if back, _ := Number(Format(value)); back != value {
			t.Fatalf("%v came back as %v", value, back)
		}
	}
}

func TestRound(t *testing.T) {
	for value, want := range map[float64]float64{0.012345: 0.012, -987: -990, 9.99e-9: 1e-8} {
		if got := Round(value, 2); got != want {
			t.Errorf("%v: got %v, want %v", value, got, want)
		}
	}
}
