package scene_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"downhill/internal/scene"
)

func onNetwork(query, table string) (*scene.Scene, error) {
	return parser.ParseWith(scene.ReadQuery("surface=network&"+query), table)
}

// tableOf returns a header and 30 rows.
func tableOf(header string, row func(i int) string) string {
	for i := range 30 {
		header += "\n" + row(i)
	}
	return header
}

func TestANetworkRefusesByName(t *testing.T) {
	for query, want := range map[string]string{
		"run=newton": "newton needs", "run=bfgs": "bfgs needs", "run=sophia": "sophia needs", "run=frankwolfe": "frankwolfe needs",
		"rule=delta=lr*g/h&run=custom": "custom needs",
		"within=disc,0,0,1":            "within does not apply", "scale=2": "scale does not apply",
		"layers=129": "layers", "layers=8,0": "at least one unit", "layers=1,1,1,1,1,1,1": "at most 6", "layers=wide": "wide",
		"layers=128,128,128": "33666 weights", "dataset=mnist": "mnist", "activation=gelu": "gelu", "steps=20001": "steps",
		"dataset=digits&layers=128&steps=20000&run=gd,lr:1": "steps", "dataset=digits&steps=20000&seeds=10": "steps",
		"layers=128,128&run=lbfgs,memory:50": "at most 29", "data=1,2%0A3,4": "at least 5",
		"layers=128,128&steps=9" + strings.Repeat("&run=lbfgs,memory:25", 4):                                                                   "keep 200 numbers for each weight, which allows 10000",
		"layers=128,128&steps=9&rule=w-=lr*(g" + strings.Repeat("+sin(g+w", 40) + strings.Repeat(")", 41) + "&run=custom,lr:1&run=custom,lr:2": "for each weight",
	} {
		if _, err := onNetwork(query, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q in it", query, err, want)
		}
	}
}

func TestLayersAreReadAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{"8, 4": "8,4", "8%204": "8,4", "[8，4]": "8,4", "0": "0", "": "16,16"} {
		if s, err := onNetwork("layers="+text, ""); err != nil || s.Link().Get("layers") != want {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestKeysThatSuitOnlyTheOtherKindOfSceneAreDropped(t *testing.T) {
	for _, query := range []string{
		"surface=network&view=side&tab=tune&chart=distance&weight=355", "surface=bowl&view=landscape&chart=sharpness&seeds=3&weight=2",
	} {
		if s, err := parser.Parse(scene.ReadQuery(query)); err != nil || len(s.Screen) > 0 {
			t.Errorf("%s: %v, %v", query, s, err)
		}
	}
}

func TestANetworkReadsTheUsersTable(t *testing.T) {
	flowers := tableOf("id,length,species,width,sex", func(i int) string {
		return fmt.Sprintf("%d,%d.5,%s,%d,%s", i+1, i%7, []string{"virginica", "Setosa", "versicolor"}[i%3], i*i%11, []string{"f", "m"}[i%2])
	})
	grades := tableOf("a,b,grade", func(i int) string { return fmt.Sprintf("%d,%d,%d", i%4, i*i, 3+i%3) })
	for _, c := range []struct {
		table, given, columns string
		classes               []string
	}{
		{flowers, "", "2,4,5,3", []string{"Setosa", "versicolor", "virginica"}},
		{flowers, "2", "4,5,2", nil},
		{flowers, "2,4,5", "2,4,5", []string{"f", "m"}},
		{grades, "auto", "1,2,3", []string{"3", "4", "5"}},
		{grades, "2", "1,3,2", nil},
	} {
		s, err := onNetwork("run=gd,lr:0.1&columns="+c.given, c.table)
		if err != nil {
			t.Fatal(err)
		}
		n := s.Network
		if s.Link().Get("columns") != c.columns || !slices.Equal(n.Classes, c.classes) || n.Rows() != 24 || n.Test.Len() != 6 {
			t.Errorf("columns=%s: got %s, with the classes %q", c.given, s.Link().Get("columns"), n.Classes)
		}
		var sum, squares float64
		for _, row := range n.Train.AllInputs() {
			sum, squares = sum+row[0], squares+row[0]*row[0]
		}
		if math.Abs(sum) > 1e-12 || math.Abs(squares-24) > 1e-12 {
			t.Errorf("columns=%s: the first feature's sum is %v, and that of its squares %v", c.given, sum, squares)
		}
	}
	if _, err := onNetwork("", strings.Replace(grades, "\n1,25,", "\n1,2S,", 1)); err == nil || !strings.Contains(err.Error(), "2S") {
		t.Errorf("a typo gives %v", err)
	}
}

func TestTheDigitsAreAllThere(t *testing.T) {
	s, err := onNetwork("dataset=digits", "")
	if err != nil {
		t.Fatal(err)
	}
	counts := make([]int, 10)
	for _, digit := range slices.Concat(s.Network.Train.Targets, s.Network.Test.Targets) {
		counts[int(digit)]++
	}
	// As UCI's description of the test set gives them.
	if want := []int{178, 182, 177, 183, 181, 182, 181, 179, 174, 180}; !slices.Equal(counts, want) {
		t.Errorf("got %v, want %v", counts, want)
	}
}
