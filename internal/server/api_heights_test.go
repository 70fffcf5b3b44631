package server_test

import (
	"encoding/binary"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"

	"downhill/internal/server"
)

func heightsIn(t *testing.T, got answer) []float64 {
	t.Helper()
	heights := make([]float64, len(got.body)/8)
	if _, err := binary.Decode([]byte(got.body), binary.LittleEndian, heights); err != nil || got.status != http.StatusOK {
		t.Fatalf("status %d, %v: %.200s", got.status, err, got.body)
	}
	return heights
}

func TestHeightsCoverTheBoxRowByRow(t *testing.T) {
	s := start(t, server.Config{})
	nan := math.NaN()
	for link, want := range map[string][]float64{
		"surface=saddle&box=0,2,1,3&grid=3":          {-1, 0, 3, -4, -3, 0, -9, -8, -5},
		"surface=bowl&scale=10&box=0,1,0,2&grid=2":   {0, 10, 40, 50},
		"f=sqrt(x)-y&start=1,1&box=-4,4,0,10&grid=2": {nan, 2, nan, -8},
		"f=exp(x)&start=0,0&box=0,1000,0,1&grid=2":   {1, math.Inf(1), 1, math.Inf(1)},
	} {
		got := heightsIn(t, s.get("/api/heights?"+link))
		if !slices.EqualFunc(got, want, func(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }) {
			t.Errorf("%s gave %v, want %v", link, got, want)
		}
	}
}

func TestHeightsHaveADefaultGridAndALimit(t *testing.T) {
	s := start(t, server.Config{})
	if got := len(heightsIn(t, s.post("/api/heights", "surface=bowl"))); got != 160*160 {
		t.Errorf("got %d heights, want 160 × 160", got)
	}
	for _, grid := range []string{"1", "257", "2.5", "many"} {
		got := s.get("/api/heights?grid=" + grid)
		if got.status != http.StatusBadRequest || !strings.Contains(got.body, `"field":"grid"`) {
			t.Errorf("grid=%s gave %d %.200s", grid, got.status, got.body)
		}
	}
}
