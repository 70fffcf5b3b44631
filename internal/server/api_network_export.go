package server

import (
	"strings"

	"downhill/internal/analysis/training"
	"downhill/internal/base/palette"
	"downhill/internal/base/problem"
	"downhill/internal/export/figure"
	"downhill/internal/export/script"
	"downhill/internal/maths/param"
	"downhill/internal/run"
	"downhill/internal/scene"
	"downhill/internal/stream/plan"
)

// pictureSide is the points along each side of a boundary that is at rest: on a paused page, or in a figure.
const pictureSide = 72

// answerNetworkCode writes the link's first run as a script.
func (c *call) answerNetworkCode() error {
	if target := c.link.Get("for"); target != "" && !strings.EqualFold(target, string(script.PyTorch)) {
		return problem.New(problem.Invalid, "for", "network.error.script")
	}
	c.response.Header().Set("Downhill-Libraries", string(script.PyTorch))
	text, err := script.WriteNetwork(c.Training(0), c.language)
	if err != nil {
		return err
	}
	return c.send("text/plain; charset=utf-8", []byte(text))
}

// addTrainings fills a figure with each run's predictions, or with the focused run's landscape.
func (s *Server) addTrainings(c *call, f *figure.Figure, animated bool) error {
	if c.Shown("view") != "overlay" {
		return s.addLandscape(c, f)
	}
	f.Network, f.SideBySide = new(training.BackdropOf(c.Network)), true
	f.Box = figure.Square
	steps := []int{f.Step}
	if animated {
		steps = figure.FrameSteps(c.Steps)
	}
	labels, looks, painter := c.Labels(c.language), c.Looks(), training.NewPainter(c.Network, pictureSide)
	for i := range c.Runs {
		if c.Runs[i].Hidden {
			continue
		}
		r := training.Record(c.Training(i), painter, steps...)
		if err := r.Advance(c.ctx, s.workers, c.Steps); err != nil {
			return err
		}
		verdict, _ := scene.NetworkEnding(r)
		f.Runs = append(f.Runs, figure.Run{Label: labels[i], Outcome: c.language.Say(verdict), Look: palette.Looks[looks[i]], Pictures: r.Pictures})
	}
	return nil
}

func (s *Server) addLandscape(c *call, f *figure.Figure) error {
	landscape, loss, err := s.landscape(c, plan.Cover(c.Box), fineLandscape)
	if err != nil {
		return err
	}
	focus, _ := c.ShownNumber("focus")
	shadow := figure.Run{Label: c.language.Text("network.ui.shadow", "run", c.Labels(c.language)[focus-1]), Look: palette.Looks[c.Looks()[focus-1]]}
	for _, p := range landscape.Shadow {
		shadow.Points = append(shadow.Points, run.Point{Vec: p})
	}
	note := c.language.Text("network.ui.share", "share", param.Format(float64(int(1000*landscape.Share))/10))
	f.Surface, f.Runs, f.Caption = loss, []figure.Run{shadow}, strings.TrimSpace(note+" "+f.Caption)
	return nil
}
