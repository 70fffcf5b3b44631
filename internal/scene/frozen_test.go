package scene_test

import (
	"math"
	"strings"
	"testing"

	"downhill/internal/analysis/training"
	"downhill/internal/base/pool"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/scene"
)

// People keep links for years. These are as the first release wrote them, with the numbers that it gave:
// add to the file when a key is added, and never change what is there.
func TestStoredLinksOpenWhole(t *testing.T) {
	all := ""
	for _, c := range load[struct {
		Link, Table string
		Runs        []struct {
			Status run.Status
			Steps  int
			End    [2]float64
			Loss   float64 // on a network, in place of End
		}
	}](t, "frozen-v1") {
		all += "&" + c.Link
		s, err := parser.ParseWith(scene.ReadQuery(c.Link), c.Table)
		if err != nil {
			t.Fatalf("%s: %v", c.Link, err)
		}
		if got := s.Link().String(); got != c.Link {
			t.Fatalf("%s\nbecame\n%s", c.Link, got)
		}
		for _, pair := range s.Link() {
			if scene.FindKey(pair.Key).Effects == nil {
				t.Errorf("scene.Keys lacks %s", pair.Key)
			}
		}
		for i, want := range c.Runs {
			if s.Network != nil {
				got, _ := training.Complete(t.Context(), pool.New(), s.Training(i))
				if loss := got.Run.Loss(); got.Status != want.Status || got.T != want.Steps || math.Abs(loss-want.Loss) > 1e-9 {
					t.Errorf("%s: run %d is %s after %d steps at a loss of %v, want %+v", c.Link, i+1, got.Status, got.T, loss, want)
				}
				continue
			}
			got := run.Complete(s.Spec(i))
			if got.Status != want.Status || got.EndStep != want.Steps || !within(got.Points[len(got.Points)-1], want.End, 1e-9*max(1, math.Abs(want.End[0]))) {
				t.Errorf("%s: run %d is %s after %d steps at %v, want %+v", c.Link, i+1, got.Status, got.EndStep, got.Vec, want)
			}
		}
	}
	for _, method := range optim.Methods {
		if !strings.Contains(all, "&run="+method.ID) {
			t.Errorf("no stored link has the method %s", method.ID)
		}
		for _, p := range method.Params() {
			if !strings.Contains(all, ","+p.Key+":") {
				t.Errorf("no stored link has %s's key %s", method.ID, p.Key)
			}
		}
	}
	for _, key := range scene.Keys {
		if !strings.Contains(all, "&"+key.Name+"=") {
			t.Errorf("no stored link has the key %s", key.Name)
		}
	}
}
