package table

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"downhill/internal/base/i18n"
	"downhill/internal/base/problem"
)

// read returns the names and values of the numeric columns.
func read(text string) (names []string, columns [][]float64, err error) {
	table, err := Parse(text, Inferred)
	if err != nil {
		return nil, nil, err
	}
	for _, i := range table.numeric {
		values, err := table.Column(i)
		if err != nil {
			return nil, nil, err
		}
		names, columns = append(names, table.Names[i]), append(columns, values)
	}
	return names, columns, nil
}

func TestEverySpellingOfOneTable(t *testing.T) {
	const want = "[[1.5 2 3.25] [-20 1234.5 0.125]]"
	for _, c := range []struct{ name, text, names string }{
		{"comma", "x,y\n1.5,-20\n2,1234.5\n3.25,0.125\n", "x y"},
		{"no header", "1.5,-20\n2,1234.5\n3.25,0.125", " "},
		{"semicolon", "x;y\n1,5;-20\n2;1234,5\n3,25;0,125", "x y"},
		{"semicolon, points", "x;y\n1.5;-20\n2;1234.5\n3.25;.125", "x y"},
		{"semicolon, thousands", "1,5;-20\n2;1.234,5\n3,25;0,125", " "},
		{"tab", "x\ty\n1.5\t-20\n2\t1234.5\n3.25\t1.25E-01", "x y"},
		{"tab, commas", "x\ty\n1,5\t-20\n2\t1\u202f234,5\n3,25\t0,125", "x y"},
		{"spaces", "   x       y\n 1.5     -20\n   2  1234.5 \n3.25   0.125", "x y"},
		{"spaces, commas", "1,5 -20\n2 1234,5\n3,25 0,125", " "},
		{"spaces in labels", "city      x     y\nNew York  1.5   -20\nParis     2     1234.5\nRome      3.25  0.125", "x y"},
		{"spaces in names", "floor area  sale price\n1.5         -20\n2           1234.5\n3.25        0.125", "floor area sale price"},
		{"spaces, title with a year", "Prices 2024\nx y\n1.5 -20\n2 1234.5\n3.25 0.125", "x y"},
		{"numpy", "# x y\n1.5e+00 -2.0e+01\n2.0e+00 1.2345e+03\n3.25e+00 1.25e-01", "x y"},
		{"BOM and CRLF", "\ufeffx,y\r\n1.5,-20\r\n2,1234.5\r\n3.25,0.125\r\n", "x y"},
		{"BOM on a number", "\ufeff1.5,-20\n2,1234.5\n3.25,0.125", " "},
		{"CR", "x,y\r1.5,-20\r2,1234.5\r3.25,0.125\r", "x y"},
		{"blank rows", "\n\nx,y\n,\n1.5,-20\n  \n2,1234.5\n3.25,0.125\n,\n\n", "x y"},
		{"quotes", `"x","y"` + "\n" + `"1.5", "-20"` + "\n" + `2,"1,234.5"` + "\n3.25,0.125", "x y"},
		{"quoted decimal commas", "x,y\n\"1,5\",-20\n2,\"1234,5\"\n\"3,25\",\"0,125\"", "x y"},
		{"trailing delimiters", "x,y,\n1.5,-20,\n2,1234.5\n3.25,0.125,,", "x y"},
		{"title", "Prices, \"net\"; by area\nExported 2024-01-01,\n\nx,y\n1.5,-20\n2,1234.5\n3.25,0.125", "x y"},
		{"long header", "x,y," + strings.Repeat("How likely? ", 800) + "\n1.5,-20,a\n2,1234.5,b\n3.25,0.125,c", "x y"},
		{"title, no header", "Prices\n1.5,-20\n2,1234.5\n3.25,0.125", " "},
		{"metadata", "Year,2024\nx,y\n1.5,-20\n2,1234.5\n3.25,0.125", "x y"},
		{"Excel's hint", "sep=;\nx;y\n1,5;-20\n2;1234,5\n3,25;0,125", "x y"},
		{"typography", "x,y\n+1.5,−20\n2,$1'234.50\n3.25,12.5%", "x y"},
		{"Chinese keyboard", "面积，价格\n１．５，－２０\n2，1234.5\n3.25，0.125", "面积 价格"},
		{"Markdown", "```\n| x | y |\n|---|--:|\n| 1.5 | -20 |\n| 2 | 1234.5 |\n| 3.25 | 0.125 |\n```", "x y"},
		{"labels", "at,x,y\n12345678 High St,1.5,-20\n\"a,\nb\",2,1234.5\n5\" pipe,3.25,0.125", "x y"},
	} {
		names, columns, err := read(c.text)
		if got := fmt.Sprint(columns); err != nil || got != want || strings.Join(names, " ") != c.names {
			t.Errorf("%s: got %q %s, %v", c.name, names, got, err)
		}
	}
}

func TestThousandOrFraction(t *testing.T) {
	for text, want := range map[string]string{
		"1\t1,234\n2\t5,5":         "[[1 2] [1.234 5.5]]",
		"1\t1,234\n2\t5,000,000":   "[[1 2] [1234 5e+06]]",
		"1.5\t1,234\n2\t5":         "[[1.5 2] [1234 5]]",
		"1,5;1.234\n2;5":           "[[1.5 2] [1234 5]]",
		"1;1,234\n2;5":             "[[1 2] [1.234 5]]",
		"1,1.234\n2,5":             "[[1 2] [1.234 5]]",
		"1,234\n2,345":             "[[1 2] [234 345]]",
		"1 234\n2 345":             "[[1 2] [234 345]]",
		"  1  100 200\n2  300 400": "[[1 2] [100 300] [200 400]]",
	} {
		if _, columns, err := read(text); err != nil || fmt.Sprint(columns) != want {
			t.Errorf("%q: got %v, %v; want %s", text, columns, err, want)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "no column of numbers",
		"1\na\nb":                          "no column of numbers",
		"x,y\n":                            "no column of numbers",
		"PK\x03\x04\x00":                   "not a plain-text table",
		"Title\r\n\r\nx,y\r1,2\n3,l0\n5,6": "Row 5, column 2 (y): “l0” is not",
		"1,abc\n2,3\n4,5":                  "Row 1, column 2: “abc”",
		"abc,1\n2,3\n4,5":                  "Row 1, column 1: “abc”",
		"1 2\n3,4\n5,6\n7,8":               "Row 1, column 1: “1 2”",
		"x,y\n1,2\n-,-\n4,5":               "Row 3, column 1 (x): “-”",
		"x,y\n1,2\n3,Inf\n4,5":             "“Inf” is not",
		"x,y\n1,2\n3,1e999\n4,5":           "“1e999” is not",
		"x,y\n1,2\n3,0x1p2\n4,5":           "“0x1p2” is not",
		"x;y\n1;2\n3;1,23,4\n4;5":          "“1,23,4” is not",
		"x\ty\n1\t1,234\n2\t5":             "Row 2, column 2 (y): “1,234” could mean 1234 or 1.234",
		"x;y\n1;1.234\n2;5":                "“1.234” could mean 1.234 or 1234",
		"x,y\n1,2\n3,1,234\n4,5":           "Row 3 has a different number of cells (3)",
		"1 2 3\n4   6\n7 8 9":              "Row 2 has a different number of cells (2)",
		"x,y\n1,5,2,5\n3,5,4,5":            "header in row 1 names 2 columns, but the rows below have 4",
		"1,2\n3,\"4\n\n5,6\n7,8":           "Row 2, column 2: “\"4”",
		"a \"b\"\n\nc\"\n1,2\n3,x\n5,6":    "Row 5, column 2: “x”",
	} {
		_, _, err := read(text)
		if err == nil {
			t.Errorf("%q was accepted", text)
			continue
		}
		refusal := problem.From(err)
		if !strings.Contains(err.Error(), want) || refusal.Field != "data" || refusal.Kind != problem.Invalid {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
		if chinese := refusal.In(i18n.Choose("zh")).Message; strings.Contains(chinese, "table.") || strings.Contains(chinese, "<no value>") {
			t.Errorf("%q: in Chinese, %s", text, chinese)
		}
	}
}

func TestUnusedColumnsMayHoldAnything(t *testing.T) {
	table, err := Parse("city,x,y,z,\nOslo,1,2,3,\nRome,4,x,6,\n7,7,8,9,\n", Inferred)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(table.Names, []string{"city", "x", "y", "z"}) || !slices.Equal(table.numeric, []int{1, 2, 3}) {
		t.Errorf("names %q, numeric %v", table.Names, table.numeric)
	}
	if z, err := table.Column(3); err != nil || !slices.Equal(z, []float64{3, 6, 9}) {
		t.Errorf("z = %v, %v", z, err)
	}
	for _, i := range []int{-1, 0, 2, 4} {
		if _, err := table.Column(i); err == nil {
			t.Errorf("column %d was read", i)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, c := range []struct{ name, atLimit, more string }{
		{"rows", "Title\nx,y\n" + strings.Repeat("1,2\n\n", MaxRows), "1,2"},
		{"columns", "1" + strings.Repeat(",2", MaxColumns-1), ",2"},
		{"bytes", "1,2" + strings.Repeat("\n", MaxBytes-3), "\n"},
	} {
		if _, err := Parse(c.atLimit, Inferred); err != nil {
			t.Errorf("%s, at the limit: %v", c.name, err)
		}
		if _, err := Parse(c.atLimit+c.more, Inferred); err == nil || problem.From(err).Kind != problem.TooBig {
			t.Errorf("%s, past the limit: %v", c.name, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"x,y\n1,2\n3,4", "T\n\nx;y\r\n1,5;−2\r\n", "# a b\n 1  2\n", "\"a\nb\"\t1,234\t5%", "|1|2|\n|--|"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, columns, err := read(text)
		if err != nil && problem.From(err).Field != "data" {
			t.Fatalf("not a refusal: %v", err)
		}
		if err == nil && len(columns) == 0 {
			t.Fatal("accepted without a column of numbers")
		}
		for _, column := range columns {
			if len(column) == 0 || slices.ContainsFunc(column, func(v float64) bool { return math.IsInf(v, 0) }) {
				t.Fatalf("column %v", column)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for _, rows := range []int{MaxRows / 10, MaxRows} {
		var text strings.Builder
		text.WriteString("city,area,price\n")
		for i := range rows {
			fmt.Fprintf(&text, "Oslo,%.2f,%.4f\n", float64(i)/7, math.Sin(float64(i)))
		}
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				if _, _, err := read(text.String()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
