package table

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

var (
	dateShape = regexp.MustCompile(`^(?:\d{1,4}[-/. 年Q]|\pL{3,9}[-. ,]+\d)`)
	timeOfDay = regexp.MustCompile(`[T ](\d{1,2}:\d\d(?::\d\d)?)(?:\.\d+)?(?: ?([AP]M))?(?:Z|[-+]\d\d:?\d\d)?$`)
	quarter   = regexp.MustCompile(`^(\d{4})[- ]?Q([1-4])$`)
	dashes    = strings.NewReplacer("/", "-", ", ", "-", ". ", "-", ".", "-", " ", "-", "年", "-", "月", "-", "日", "")

	plainLayouts = []string{
		"2006-1-2", "2006-1", "1-2006", "2006-Jan", "Jan-2006", "January-2006",
		"2-Jan-2006", "2-January-2006", "2-Jan-06", "Jan-2-2006", "January-2-2006",
	}
	monthFirstLayouts = slices.Concat(plainLayouts, []string{"1-2-2006", "1-2-06"})
	dayFirstLayouts   = slices.Concat(plainLayouts, []string{"2-1-2006", "2-1-06"})
)

func isDate(cell string) bool { return readDate(cell).ways != 0 }

// readDate gives a date in decimal years. Its first reading has the month before the day.
func readDate(cell string) (v value) {
	if len(cell) < 6 || len(cell) > 40 || !dateShape.MatchString(cell) || isNumber(cell) {
		return v
	}
	var clock time.Duration
	if match := timeOfDay.FindStringSubmatch(cell); match != nil {
		at, ok := parseTime(match[1]+match[2], []string{"15:04", "15:04:05", "3:04PM", "3:04:05PM"})
		if !ok {
			return v
		}
		cell, clock = strings.TrimSuffix(cell, match[0]), at.Sub(at.Truncate(24*time.Hour))
	}
	if match := quarter.FindStringSubmatch(cell); match != nil {
		cell = match[1] + "-" + []string{"1", "4", "7", "10"}[match[2][0]-'1']
	}
	plain := strings.TrimSuffix(dashes.Replace(cell), "-")
	if day, ok := parseTime(plain, dayFirstLayouts); ok {
		v.ways, v.second = second, decimalYear(day.Add(clock))
	}
	// Where dates are written with full stops, the day comes first.
	if day, ok := parseTime(plain, monthFirstLayouts); ok && (v.ways == 0 || strings.Count(cell, ".") < 2) {
		v.ways, v.first = v.ways|first, decimalYear(day.Add(clock))
	}
	return v
}

func parseTime(text string, layouts []string) (time.Time, bool) {
	for _, layout := range layouts {
		if at, err := time.Parse(layout, text); err == nil {
			return at, true
		}
	}
	return time.Time{}, false
}

func decimalYear(at time.Time) float64 {
	start := time.Date(at.Year(), 1, 1, 0, 0, 0, 0, time.UTC)
	return float64(at.Year()) + at.Sub(start).Seconds()/start.AddDate(1, 0, 0).Sub(start).Seconds()
}
