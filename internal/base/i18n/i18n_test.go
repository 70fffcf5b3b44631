package i18n_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"downhill/internal/base/i18n"
	"downhill/internal/optim"
	"downhill/internal/surface"
)

func TestNoTranslationIsMissing(t *testing.T) {
	placeholders := func(template string) []string {
		return slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`\{\{.*?\}\}`).FindAllString(template, -1))))
	}
	english := i18n.English.Templates("")
	for _, language := range i18n.Languages[1:] {
		translated := language.Templates("")
		for _, id := range slices.Concat(slices.Collect(maps.Keys(english)), slices.Collect(maps.Keys(translated))) {
			if english[id] == "" || translated[id] == "" || !slices.Equal(placeholders(english[id]), placeholders(translated[id])) {
				t.Errorf("%s is %q in English and %q in %s", id, english[id], translated[id], language.Code)
			}
		}
	}
}

func TestEveryMethodAndSurfaceHasItsTexts(t *testing.T) {
	var ids []string
	for _, method := range optim.Methods {
		ids = append(ids, "method."+method.ID+".short", "method."+method.ID+".name", "method."+method.ID+".about")
		for _, param := range method.Params() {
			ids = append(ids, "param."+param.Key)
		}
		for _, library := range method.Libraries {
			for _, difference := range library.Differences.Names() {
				ids = append(ids, "difference."+difference)
			}
		}
	}
	for _, description := range surface.Catalogue {
		ids = append(ids, "surface."+description.ID+".name", "surface."+description.ID+".about")
		for _, d := range description.Params {
			ids = append(ids, "param."+d.Key)
		}
	}
	for _, id := range ids {
		if !i18n.English.Has(id) {
			t.Errorf("no text for %s", id)
		}
	}
}

func TestEveryIDInTheSourceHasAText(t *testing.T) {
	uses := []struct {
		extension, prefix string
		pattern           *regexp.Regexp
	}{
		{".ts", "ui.", regexp.MustCompile(`\btext\("([\w.]+)"[,)]`)},
		{".templ", "", regexp.MustCompile(`\bt\(ctx, "([\w.]+)"[,)]`)},
		{".templ", "action.", regexp.MustCompile(`@(?:button|tool)\("(\w+)"[,)]`)},
		{".go", "", regexp.MustCompile(`(?:\bt\(ctx, |\.Text\(|(?:invalid|problem\.New)\(.*?, )"(\w+\.[\w.]+)"[,)]`)},
	}
	found := 0
	for _, folder := range []string{"../../../web", "../.."} {
		err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			for _, use := range uses {
				if filepath.Ext(path) != use.extension || strings.HasSuffix(path, "_test.go") {
					continue
				}
				source, err := os.ReadFile(path)
				if err != nil {
					return err
				}
				for _, match := range use.pattern.FindAllSubmatch(source, -1) {
					if found++; !i18n.English.Has(use.prefix + string(match[1])) {
						t.Errorf("%s: no text for %s%s", path, use.prefix, match[1])
					}
				}
			}
			return err
		})
		if err != nil || found < 20 {
			t.Fatalf("found %d uses: %v", found, err)
		}
	}
}

func TestChoose(t *testing.T) {
	for _, c := range []struct{ link, header, want string }{
		{"", "zh-CN,zh;q=0.9,en;q=0.8", "zh"},
		{"", "de,en;q=0.5,zh;q=0.7", "zh"},
		{"en", "zh-CN", "en"},
		{"", "fr", "en"},
		{"", ";;;", "en"},
	} {
		if got := i18n.Choose(c.link, c.header).Code; got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
