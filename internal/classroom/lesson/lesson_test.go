package lesson_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"downhill/internal/base/i18n"
	"downhill/internal/classroom/lesson"
)

const bowl = "/?surface=bowl&run=gd,lr:0.1\n"

var chinese = i18n.Choose("zh")

// load reads a folder of files given as name, text, name, text, …
func load(t *testing.T, files ...string) (*lesson.Library, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.Mkdir("mine", 0o700); err != nil {
		t.Fatal(err)
	}
	for file := range slices.Chunk(files, 2) {
		if err := os.WriteFile(filepath.Join("mine", file[0]), []byte(file[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return lesson.Load("mine")
}

func read(t *testing.T, files ...string) []*lesson.Lesson {
	t.Helper()
	library, err := load(t, files...)
	if err != nil {
		t.Fatal(err)
	}
	return library.Own.In(i18n.English)
}

func TestMarkup(t *testing.T) {
	const tex, displayed = `<span class="tex">`, `<span class="tex displayed">`
	for _, c := range [][2]string{
		{`$a_1 * b_2 * c$`, `<p>` + tex + `a_1 * b_2 * c</span></p>`},
		{`$x$，$y<1$`, `<p>` + tex + `x</span>，` + tex + `y&lt;1</span></p>`},
		{`$2x$ and $\$$`, `<p>` + tex + `2x</span> and ` + tex + `\$</span></p>`},
		{`It costs $5, or $10 for two.`, `<p>It costs $5, or $10 for two.</p>`},
		{`From $5-$10.`, `<p>From $5-$10.</p>`},
		{`售价$5，$x$是数量`, `<p>售价$5，` + tex + `x</span>是数量</p>`},
		{"\\$x\\$ and `$y$`", `<p>$x$ and <code>$y$</code></p>`},
		{`$$ a \\ b $$`, `<p>` + displayed + `a \\ b</span></p>`},
		{"So\n$$\na\n- b\n=\nc\n$$\nthen", "<p>So</p>\n" + displayed + "a\n- b\n=\nc</span>\n\n<p>then</p>"},
		{"So $$\na\n$$ then", "<p>So " + displayed + "a</span> then</p>"},
		{"$$ never closed\n\nmore", "$$ never closed\n<p>more</p>"},
		{"<script>alert(1)</script>", `<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>`},
		{`a <img src=x onerror=alert(1)>`, `<p>a &lt;img src=x onerror=alert(1)&gt;</p>`},
		{`$</span><b>$`, `<p>` + tex + `&lt;/span&gt;&lt;b&gt;</span></p>`},
		{`[*press*](javascript:alert(1)) [me](JaVa&#115;cript:alert(1)) [or](data:text/html,x)`, `<p><em>press</em> me or</p>`},
		{`<javascript:alert(1)>`, `<p>javascript:alert(1)</p>`},
		{`[paper](https://example.org/?p=1)`, `<p><a href="https://example.org/?p=1" target="_blank" rel="noopener">paper</a></p>`},
		{`![plot](https://example.org/a.png) ![local](a.png)`, `<p><a href="https://example.org/a.png" target="_blank" rel="noopener">plot</a> local</p>`},
		{"> Answer: two", "<details><summary>Answer</summary>\n<p>two</p>\n</details>"},
		{"> **答案：**二", "<details><summary>答案</summary>\n<p>二</p>\n</details>"},
		{"> **Answer**:\n> two", "<details><summary>Answer</summary>\n<p>two</p>\n</details>"},
		{"> Answer:\n>\n> - two", "<details><summary>Answer</summary>\n<ul>\n<li>two</li>\n</ul>\n</details>"},
		{"> Answers vary.", "<blockquote>\n<p>Answers vary.</p>\n</blockquote>"},
		{"第一行\n第二行", "<p>第一行第二行</p>"},
		{"```\n" + bowl + "```", "<pre><code>/?surface=bowl&amp;run=gd,lr:0.1\n</code></pre>"},
	} {
		slides := read(t, "a.md", bowl+"\n"+c[0]+"\n")[0].Slides
		if got := strings.TrimSpace(slides[0].HTML); len(slides) != 1 || got != c[1] {
			t.Errorf("%q\n got %q\nwant %q", c[0], got, c[1])
		}
	}
}

func TestSlides(t *testing.T) {
	l := read(t, "week.md", `# Week *one*
Two lines
of $x$.

## No scene yet
## Pasted under its text
Look:
https://downhill.example.edu/?v=1&f=2*x^2*y^2+x&run=gd,lr:0.1&lang=zh&lesson=other&slide=9
### Still here, with [a variant](http://localhost:8080/embed?surface=booth)
## The same scene

[A link is a heading too](/?surface=bowl\&steps=7)

[Another](/?surface=saddle)
<https://example.org/?surface=camel>
## Last
`)[0]
	if l.ID != "week" || l.Title != "Week one" || l.Summary != "Two lines of x." {
		t.Errorf("%q, %q, %q", l.ID, l.Title, l.Summary)
	}
	var got []string
	for _, slide := range l.Slides {
		link := slide.Scene.Link
		_, heading, _ := strings.Cut(slide.HTML, "<h3>")
		heading, _, _ = strings.Cut(heading, "<")
		got = append(got, strings.Join([]string{heading, link.Get("f") + link.Get("surface"), link.Get("lesson"), link.Get("slide"), link.Get("lang")}, "|"))
	}
	want := []string{
		"No scene yet|2*x^2*y^2+x|week||", "Pasted under its text|2*x^2*y^2+x|week|2|", "The same scene|bowl|week|3|",
		"Another|saddle|week|4|", "|camel|week|5|", "Last|camel|week|6|",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
	variant := l.Slides[1].Variants[0].Link
	if variant.Get("surface") != "booth" || variant.Get("slide") != "2" || !strings.Contains(l.Slides[1].HTML, `<a href="?v=1&amp;surface=booth`) {
		t.Errorf("the variant is %v in %s", variant, l.Slides[1].HTML)
	}
	if l.Slides[2].Scene.Link.Get("steps") != "7" {
		t.Errorf("an escaped & was not read: %v", l.Slides[2].Scene)
	}
}

// The table is x,y then 1,2 2,4 3,7, deflated by Python's zlib.
const packedTable = "q9Cp5DLUMeIy0jHhMtYxBwA"

func TestATableTravelsInTheFragment(t *testing.T) {
	slides := read(t, "a.md", "https://host/?surface=line#data="+packedTable+"\n/?surface=line&data=x,y%0A1,2%0A2,4%0A3,7\n")[0].Slides
	pasted, typed := slides[0].Scene, slides[1].Scene
	if pasted.Link.Get("table") == "" || pasted.Link.Get("table") != typed.Link.Get("table") || typed.Link.Get("data") != "" {
		t.Errorf("%v and %v should name one table", pasted, typed)
	}
	if again := read(t, "a.md", "/"+typed.String())[0].Slides[0].Scene; again.Link.Get("table") != pasted.Link.Get("table") {
		t.Errorf("%v does not carry its table", typed)
	}
}

func TestFilesAsTeachersSaveThem(t *testing.T) {
	windows := "\ufeff# Title\r\n\r\n" + strings.TrimSpace(bowl) + "\r\n$$\r\nx\r\n$$\r\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("# 第三周\n" + bowl)
	library, err := load(t,
		"Week 10.MD", windows, "Week 2.en.md", "# English\n"+bowl, "Week 2.zh.md", "# 中文\n"+bowl, "第 三 周.md", wide, "cafe\u0301.md", bowl,
		"README.md", "About these", "._Week 10.md", "\x00\x05\xff", "~$week.md", "lock", "notes.txt", "", "05-momentum.md", "# Mine\n"+bowl,
	)
	if err != nil {
		t.Fatal(err)
	}
	for language, want := range map[*i18n.Language]string{
		i18n.English: "café café en; Week-2 English en; Week-10 Title en; 第-三-周 第三周 zh; ",
		chinese:      "café café en; Week-2 中文 zh; Week-10 Title en; 第-三-周 第三周 zh; ",
	} {
		got := ""
		for _, l := range library.Own.In(language) {
			got += fmt.Sprintf("%s %s %s; ", l.ID, l.Title, l.Language.Code)
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if l, _, _ := library.Find("Week-10", chinese); !strings.Contains(l.Slides[0].HTML, `displayed">x</span>`) {
		t.Errorf("the formula is %q", l.Slides[0].HTML)
	}
	mine, _, next := library.Find("05-momentum", chinese)
	if original, _, _ := lesson.BuiltIn().Find("05-momentum", i18n.English); mine.Title != "Mine" || next.ID != "06-nesterov" || original.Title == "Mine" {
		t.Errorf("replacing a built-in lesson gave %q, then %q, and left %q", mine.Title, next.ID, original.Title)
	}
}

func TestFaultsAreNamed(t *testing.T) {
	var tooMany []string
	for i := range lesson.MaxFiles + 1 {
		tooMany = append(tooMany, fmt.Sprint(i, ".md"), bowl)
	}
	for _, c := range []struct{ files, want []string }{
		{[]string{"a.md", "# T\r\n\r\n/?surface=blow\r\n\r\nSee\r\n[this](/?run=gd,lr:x).", "b.md", "/?f=x^"}, []string{`a.md:3: surface: `, "blow", "a.md:6: run: ", "b.md:1: f: "}},
		{[]string{"a.md", "# Only words"}, []string{"a.md: no scene"}},
		{[]string{"a.md", ""}, []string{"a.md: no scene"}},
		{[]string{"a.md", bowl + "\xcc\xdd\xb6\xc8"}, []string{"a.md:2: this is not UTF-8"}},
		{[]string{"a.md", "/?surface=line&table=abc"}, []string{"a.md:1: the link has lost its table"}},
		{[]string{"a.md", "/?surface=line#data=" + packedTable[:12]}, []string{"a.md:1: the table after #data= is damaged"}},
		{[]string{"a.md", "/?surface=line&table=abc#data=" + packedTable}, []string{"a.md:1: data: "}},
		{[]string{"a b.md", bowl, "a-b.en.md", bowl}, []string{`a-b.en.md: a b.md is already the lesson "a-b"`}},
		{[]string{strings.Repeat("n", 81) + ".md", bowl}, []string{"the file's name cannot go in a link", "80"}},
		{[]string{"a.md", strings.Repeat(bowl, lesson.MaxSlides+1)}, []string{"a.md:101: a lesson can have at most 100 slides"}},
		{[]string{"a.md", bowl + strings.Repeat("a [b](/?f=x^2&run=gd,lr:1)\n", lesson.MaxScenes)}, []string{"a.md:301: a lesson can link to at most 300 scenes"}},
		{[]string{"a.md", bowl + strings.Repeat(" ", lesson.MaxFileBytes)}, []string{"a.md: a lesson can have at most 4 MB"}},
		{[]string{"notes.txt", ""}, []string{"mine: the folder has 0 .md files"}},
		{tooMany, []string{"has 201 .md files, and should have 1 to 200"}},
	} {
		_, err := load(t, c.files...)
		for _, want := range c.want {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}
