package main

import (
	"errors"
	"fmt"
	"net/url"

	"downhill/internal/server/probe"
	"downhill/internal/stream/wire"
)

// wide times every feature at its usual size and at ten times that, on other surfaces than the benchmarks use.
func wide(b *bench) error {
	all, err := b.open(1)
	if err != nil {
		return err
	}
	var failures error
	for _, row := range append(b.socketFeatures(all[0]), b.webFeatures()...) {
		usual, err := b.median(5, row.at(1))
		tenfold, tenfoldErr := b.median(5, row.at(10))
		if err = errors.Join(err, tenfoldErr); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", row.what, err))
			continue
		}
		b.note(row.what, fmt.Sprintf("%s; tenfold %s (%.1f ×)", milliseconds(usual), milliseconds(tenfold), tenfold.Seconds()/usual.Seconds()))
	}
	for _, path := range []string{"/lessons", "/lessons/10-adam", "/join"} {
		took, err := b.median(5, func(int) error { return b.fetch(path, "", whole) })
		if failures = errors.Join(failures, err); err == nil {
			b.note(path+", which has one size", milliseconds(took))
		}
	}
	return failures
}

// feature is an action at a multiple of its usual size, which is the last number in its name.
type feature struct {
	what string
	at   func(size int) action
}

func camelRace(size int) string { return fmt.Sprintf("surface=camel&tol=0&steps=%d", 500*size) }

func (b *bench) socketFeatures(page *probe.Client) []feature {
	// onTable uploads a table on the untimed go, and from then on names it by its hash.
	onTable := func(change func(i int) string) func(int) action {
		return func(size int) action {
			var link string
			return func(i int) (err error) {
				if i == 0 {
					link, err = show(b.ctx, page, wire.Request{Link: "surface=logistic&tol=0", Data: freshTable(1000*size, -1)}, 6)
					return err
				}
				return b.showing(page, 0, func(i int) string { return replaced(link, change(i)) })(i)
			}
		}
	}
	inRoom := func(act func(presenter *probe.Client, followers pages) error) func(int) action {
		return func(size int) action {
			return func(int) error {
				presenter, followers, err := b.openRoom(50 * size)
				if err != nil {
					return err
				}
				defer append(followers, presenter).close()
				return act(presenter, followers)
			}
		}
	}
	return []feature{
		{"socket: a new start, 6 runs × 500 steps", func(size int) action {
			return b.showing(page, 6, func(i int) string { return fmt.Sprintf("%s&start=1.%d1,0.8", camelRace(size), i) })
		}},
		{"socket: 12 runs × 10,000 steps", func(size int) action {
			return b.showing(page, 12, func(i int) string { return twelveRuns(10_000*size, i) })
		}},
		{"socket: a new formula of 5 terms", func(size int) action {
			return b.showing(page, 6, func(i int) string { return "f=" + freshFormula(5*size-2, i) })
		}},
		{"socket: a zoom on a formula of 5 terms", func(size int) action {
			return b.showing(page, 0, func(i int) string { return "f=" + freshFormula(5*size-2, 0) + zoomed(i) })
		}},
		{"socket: a new typed rule of 3 lines", func(size int) action {
			return b.showing(page, 1, func(i int) string { return camelRace(1) + "&" + freshRule(3*size-2, i) })
		}},
		{"socket: a new table of 1,000 rows", func(size int) action {
			return func(i int) error {
				_, err := show(b.ctx, page, wire.Request{Link: "surface=logistic", Data: freshTable(1000*size, i)}, 6)
				return err
			}
		}},
		{"socket: first steps from a new start on 1,000 rows", onTable(func(i int) string { return fmt.Sprintf("start=0.%d1,1", i) })},
		{"socket: a zoom on 1,000 rows", onTable(zoomed)},
		{"socket: opening a room to 50 followers", inRoom(func(*probe.Client, pages) error { return nil })},
		{"socket: the same, then a question and its 50 guesses", inRoom(b.poll)},
	}
}

func (b *bench) webFeatures() []feature {
	getting := func(path func(size int) string) func(int) action {
		return func(size int) action { return func(int) error { return b.fetch(path(size), "", whole) } }
	}
	withTable := func(path string) func(int) action {
		return func(size int) action {
			return b.posting(path, "surface=logistic&run=adam&data="+url.QueryEscape(freshTable(1000*size, 0)), whole)
		}
	}
	rows := []feature{
		{"page: 6 runs × 500 steps", getting(func(size int) string { return "/?" + camelRace(size) })},
		{"embed: 6 runs × 500 steps", getting(func(size int) string { return "/embed?" + camelRace(size) })},
		{"/qr.svg: 200 characters", getting(func(size int) string { return fmt.Sprintf("/qr.svg?to=%s/%0*d", b.url, 200*size-len(b.url)-1, 0) })},
		{"/api/step: step 500", func(size int) action {
			return b.posting("/api/step", fmt.Sprintf("%s&step=%d&taylor=1", camelRace(size), 500*size-1), whole)
		}},
		{"/api/check: a wrong path of 500 steps", func(size int) action {
			return b.posting("/api/check", "surface=camel&start=1,0&run=adam,lr:0.1&"+wrongPath(500*size), whole)
		}},
		{"/api/grade: 3 tasks, 200 hand-ins", func(size int) action { return b.posting("/api/grade", homework(200*size), whole) }},
		{"/api/landscape: a network, 500 steps", func(size int) action {
			return b.posting("/api/landscape", fmt.Sprintf("surface=network&dataset=moons&steps=%d", 500*size), whole)
		}},
	}
	for _, scene := range []struct{ what, form string }{
		{"4 searched runs × 500 steps", "surface=styblinski&tol=0&run=gd,search:exact&run=cg&run=bfgs&run=lbfgs"},
		{"a typed rule, 500 steps", "surface=camel&tol=0&" + freshRule(2, 0)},
		{"6 runs on a network, 500 steps", "surface=network&dataset=moons"},
	} {
		rows = append(rows, feature{"/api/run: " + scene.what, func(size int) action {
			return b.posting("/api/run", fmt.Sprintf("%s&steps=%d", scene.form, 500*size), whole)
		}})
	}
	for _, path := range []string{
		"/api/run", "/api/run.csv", "/api/series", "/api/map", "/api/basins", "/api/tune",
		"/figure.svg", "/figure.png", "/figure.gif", "/api/animation",
	} {
		rows = append(rows, feature{path + ": 500 steps", func(size int) action { return b.posting(path, camelRace(size), whole) }})
	}
	for _, path := range []string{"/api/fit", "/api/heights", "/api/code", "/api/step", "/figure.png"} {
		rows = append(rows, feature{path + ": a table of 1,000 rows", withTable(path)})
	}
	return append(rows, feature{"/api/heights: a formula of 5 terms", func(size int) action {
		return b.posting("/api/heights", "run=gd,lr:1&f="+freshFormula(5*size-2, 0), whole)
	}})
}
