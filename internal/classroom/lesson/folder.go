package lesson

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"downhill/internal/base/i18n"
	"downhill/internal/scene"
)

// MaxFiles limits a teacher's folder.
const MaxFiles = 200

func readShelf(folder fs.FS, folderName string) (Shelf, error) {
	names, err := lessonFiles(folder)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", folderName, err)
	}
	var shelf Shelf
	var faults []error
	parser, taken := scene.NewParser(), map[[2]string]string{}
	for _, name := range names {
		shownAs := filepath.Join(folderName, name)
		l, err := readFile(folder, name, shownAs, parser)
		if err != nil {
			faults = append(faults, err)
			continue
		}
		key := [2]string{l.ID, l.Language.Code}
		if rival, ok := taken[key]; ok {
			faults = append(faults, fmt.Errorf("%s: %s is already the lesson %q in this language", shownAs, rival, l.ID))
		}
		taken[key] = name
		if i := shelf.index(l.ID); i >= 0 {
			shelf[i] = append(shelf[i], l)
		} else {
			shelf = append(shelf, translations{l})
		}
	}
	return shelf, errors.Join(faults...)
}

// lessonFiles passes over a README, and the hidden files that editors and archives leave behind.
func lessonFiles(folder fs.FS) (names []string, err error) {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if !entry.IsDir() && path.Ext(name) == ".md" && name != "readme.md" && !strings.ContainsAny(name[:1], ".~") {
			names = append(names, entry.Name())
		}
	}
	if len(names) == 0 || len(names) > MaxFiles {
		return nil, fmt.Errorf("the folder has %d .md files, and should have 1 to %d", len(names), MaxFiles)
	}
	slices.SortStableFunc(names, func(a, b string) int { return strings.Compare(sortKey(a), sortKey(b)) })
	return names, nil
}

// sortKey puts week 2 before week 10.
func sortKey(name string) string {
	return digits.ReplaceAllStringFunc(strings.ToLower(name), func(number string) string { return fmt.Sprintf("%020s", number) })
}

var digits = regexp.MustCompile(`\d+`)

// ReadFile reads one lesson as a folder's are read.
func ReadFile(name string, parser *scene.Parser) (*Lesson, error) {
	return readFile(os.DirFS(filepath.Dir(name)), filepath.Base(name), name, parser)
}

func readFile(folder fs.FS, name, shownAs string, parser *scene.Parser) (*Lesson, error) {
	l := named(name)
	if l.ID == "" {
		return nil, fmt.Errorf("%s: the file needs a name", shownAs)
	}
	if _, err := parser.Parse(scene.Link{{Key: "lesson", Value: l.ID}}); err != nil {
		return nil, fmt.Errorf("%s: the file's name cannot go in a link: %w", shownAs, err)
	}
	source, err := readText(folder, name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", shownAs, err)
	}
	if !utf8.Valid(source) {
		line := 1 + slices.IndexFunc(bytes.Split(source, []byte("\n")), func(line []byte) bool { return !utf8.Valid(line) })
		return nil, fmt.Errorf("%s:%d: this is not UTF-8; save the file as UTF-8", shownAs, line)
	}
	l.read(context.Background(), source, parser)
	for _, warning := range l.Warnings {
		slog.Warn(warning.In(shownAs))
	}
	return l, l.Err(shownAs)
}

// named reads a name such as "Week 2.zh.md". A Mac may store its accents apart from their letters.
func named(name string) *Lesson {
	l, stem := &Lesson{}, strings.TrimSuffix(name, path.Ext(name))
	for _, language := range i18n.Languages {
		if suffix := path.Ext(stem); strings.EqualFold(suffix, "."+language.Code) {
			l.Language, stem = language, strings.TrimSuffix(stem, suffix)
			break
		}
	}
	l.ID = strings.Join(strings.Fields(norm.NFC.String(stem)), "-")
	return l
}

// readText follows a byte order mark, and makes every line end in \n.
func readText(folder fs.FS, name string) ([]byte, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	source, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), MaxFileBytes+1))
	if len(source) > MaxFileBytes {
		return nil, fmt.Errorf("a lesson can have at most %d MB", MaxFileBytes>>20)
	}
	return []byte(newlines.Replace(string(source))), err
}
