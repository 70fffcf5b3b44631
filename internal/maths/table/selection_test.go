package table

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

func usual(text string, header Header, binary bool) (*Table, []int, *Selection, error) {
	table, err := Parse(text, header)
	if err != nil {
		return nil, nil, nil, err
	}
	columns, err := table.Usual(1, binary, true)
	if err != nil {
		return nil, nil, nil, err
	}
	selection, err := table.Select(columns, binary)
	return table, columns, selection, err
}

func TestOnlyTheDataIsFitted(t *testing.T) {
	const (
		plain    = "1,12\n2,14\n3,16\n4,18\n"
		labelled = "A,1,12\nB,2,14\nC,3,16\nD,4,18\n"
		indexed  = "0,1,12\n1,2,14\n2,3,16\n3,4,18\n"
	)
	for _, c := range []struct{ text, names, leftOut string }{
		{plain, " ", "[]"},
		{"country,2010,2020\n" + labelled, "2010 2020", "[]"},
		{"2010,2020\n" + plain, "2010 2020", "[]"},
		{"area,2020\n" + plain, "area 2020", "[]"},
		{",2020-01,2020-02\n" + labelled, "2020-01 2020-02", "[]"},
		{",0,1\n" + indexed, "0 1", "[]"},
		{"0,1\n1.0,12.0\n2.0,14.0\n3.0,16.0\n4.0,18.0", "0 1", "[]"},
		{indexed, " ", "[]"},
		{"Unnamed: 0,a,b\n" + indexed, "a b", "[]"},
		{"PassengerId,a,b\n7,1,12\n9,2,14\n3,3,16\n5,4,18", "a b", "[]"},
		{"y,ones,x\n12,1,1\n14,1,2\n16,1,3\n18,1,4", "x y", "[]"},
		{"a,b,c\n1,12,\n2,14,\n3,16,5\n4,18,NA", "a b", "[]"},
		{"a,b,c\n1,12,1\n2,14,oops\n3,16,5\n4,18,2", "a b", "[]"},
		{`"a" "b"` + "\n" + `"1" 1 12` + "\n" + `"2" 2 14` + "\n" + `"3" 3 16` + "\n" + `"4" 4 18`, "a b", "[]"},
		{`"a","b","c"` + "\n0,1,12,u\n1,2,14,v\n2,3,16,w\n3,4,18,u", "a b", "[]"},
		{"a,b\n" + labelled, "a b", "[]"},
		{"   a   b\n0  1  12\n1  2  14\n2  3  16\n3  4  18\n\n[4 rows x 2 columns]", "a b", "[{7 note}]"},
		{"n,a,b\n" + labelled + "Total,10,60", "a b", "[{6 summary}]"},
		{"a,b\n" + plain + "Total,10,60", "a b", "[{6 summary}]"},
		{"n,a,b\n" + labelled + ",10,60", "a b", "[{6 summary}]"},
		{"n,a,b\n" + labelled + "合计,10,60\nMean,2.5,15", "a b", "[{6 summary} {7 summary}]"},
		{"Prices\na,b\n" + plain + "\nSource: World Bank, 2024\nAll rights reserved", "a b", "[{1 title} {8 note} {9 note}]"},
		{"a b\n1 12\n2 14\n3 16\n4 18\nSource: census 2020", "a b", "[{6 note}]"},
		{"a,b\n" + plain + "Figures are provisional", "a b", "[{6 note}]"},
		{"a,b\nNA,1\n1,12\n5,\n2,14\n?,9\n3,16\n6,NaN\n4,18\n7", "a b", "[{2 gap} {4 gap} {6 gap} {8 gap} {10 gap}]"},
	} {
		table, columns, s, err := usual(c.text, Inferred, false)
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
			continue
		}
		names := table.Names[columns[0]] + " " + table.Names[columns[1]]
		if fmt.Sprint(s.Values) != "[[1 2 3 4] [12 14 16 18]]" || names != c.names || fmt.Sprint(s.LeftOut) != c.leftOut {
			t.Errorf("%q: got %q %v without %v", c.text, names, s.Values, s.LeftOut)
		}
	}
}

func TestRowsThatOnlyLookSpecialStay(t *testing.T) {
	for text, rows := range map[string]int{
		"0,1\n1,3\n2,5":                             3,
		"A,1990,2010\nB,1985,2001\nC,1999,2020":     3,
		"1,1\n2,2\n3,3\n6,6":                        4,
		"g,a,b\naverage,1,2\ngood,3,4\naverage,5,7": 3,
	} {
		if _, _, s, err := usual(text, Inferred, false); err != nil || len(s.Lines) != rows {
			t.Errorf("%q: %+v, %v", text, s, err)
		}
	}
}

func TestTheHeaderSwitchOverrulesTheGuess(t *testing.T) {
	for _, c := range []struct {
		text   string
		header Header
		want   string
	}{
		{"5,7\n1,12\n2,14", Present, "[[1 2] [12 14]]"},
		{"x,y\n1,12\n2,14", Present, "[[1 2] [12 14]]"},
		{"2010,2020\n1,12\n2,14", Absent, "[[2010 1 2] [2020 12 14]]"},
	} {
		if _, _, s, err := usual(c.text, c.header, false); err != nil || fmt.Sprint(s.Values) != c.want {
			t.Errorf("%q: %+v, %v", c.text, s, err)
		}
	}
}

func TestAnyTwoClasses(t *testing.T) {
	for _, cells := range []string{"No Yes yes NA No", "1 2 2 ? 1", "-1 1 1 NaN -1", "9 10 10 NA 9", "False True True NA False", "0 1 1 NA 0"} {
		text := "age,sex,target,dose\n"
		for i, cell := range strings.Fields(cells) {
			text += fmt.Sprintf("%d,%d,%s,%d\n", 40+i, i%2, cell, i*i)
		}
		if _, _, s, err := usual(text, Inferred, true); err != nil || fmt.Sprint(s.Values) != "[[40 41 42 44] [0 1 1 0]]" {
			t.Errorf("%s: %+v, %v", cells, s, err)
		}
	}
}

func TestCellsAsPeopleWriteThem(t *testing.T) {
	// 2 July is the 183rd day after 1 January in a leap year, which has 366.
	for cells, want := range map[string][]float64{
		"2020-07-02|2021-01-01|2019-01-01":  {2020.5, 2021, 2019},
		"2020-01|2020-02|2021-01":           {2020, 2020 + 31.0/366, 2021},
		"7/2/2020|1/1/2021|12/31/2020":      {2020.5, 2021, 2021 - 1.0/366},
		"02/07/2020|1/1/2021|31/12/2020":    {2020.5, 2021, 2021 - 1.0/366},
		"02.07.2020|01.01.2021":             {2020.5, 2021},
		"Jul 2, 2020|2 July 2020|Jan 2021":  {2020.5, 2020.5, 2021},
		"2020年7月2日|2021Q1|2021-07-02 12:00": {2020.5, 2021, 2021.5},
		"$499,000|$1,250|$(86.40)":          {499000, 1250, -86.4},
		"$499,000|$350,500":                 {499000, 350500},
		"(1,200)|($5)|$ -|1,000,000":        {-1200, -5, 0, 1e6},
		"12,500|950|1,234":                  {12500, 950, 1234},
	} {
		text := "a,b\n"
		for i, cell := range strings.Split(cells, "|") {
			text += fmt.Sprintf("%q,%d\n", cell, i*i)
		}
		table, err := Parse(text, Inferred)
		if err != nil {
			t.Fatal(err)
		}
		got, err := table.Column(0)
		for i := range want {
			if err != nil || math.Abs(got[i]-want[i]) > 1e-9 {
				t.Errorf("%s: got %v, %v", cells, got, err)
				break
			}
		}
	}
}

func TestSelectionRefusals(t *testing.T) {
	for _, c := range []struct {
		text   string
		binary bool
		want   string
	}{
		{"d,y\n01/02/2020,1\n03/04/2020,2\n05/06/2020,4", false, "Row 2, column 1 (d): “01/02/2020” could have the day or the month first"},
		{"d,y\n2020-01-01,1\n2020-02-30,2\n2020-03-01,4", false, "Row 3, column 1 (d): “2020-02-30” is not a date"},
		{"x,y\n1,1\n2,2\n3,3", true, "column 2 (y) has 1, 2, 3"},
		{"x,y\n1,NA\nNA,2", false, "No row has a value in every"},
		{"x,y\n1,2\n3,4\nabc,def", false, "Row 4, column 1 (x): “abc”"},
		{"x,y\n1,a\n2,b\n3,c", false, "needs 2 columns"},
	} {
		if _, _, _, err := usual(c.text, Inferred, c.binary); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestATypoDoesNotChangeTheColumnsUnseen(t *testing.T) {
	table, err := Parse("a,b,c\n1,12,1\n2,14,oops\n3,16,5", Inferred)
	if err != nil {
		t.Fatal(err)
	}
	if columns, _ := table.Usual(1, false, false); fmt.Sprint(columns) != "[0 2]" || !strings.Contains(table.Fault().Error(), "Row 3, column 3") {
		t.Errorf("columns %v, fault %v", columns, table.Fault())
	}
}
