package server

import (
	"bytes"
	"context"
	"io"

	"downhill/internal/base/palette"
	"downhill/internal/base/pool"
	"downhill/internal/export/figure"
	"downhill/internal/run"
	"downhill/internal/scene"
)

func figureKey(c *call) []any {
	link := c.Link().Only(scene.OnSurface, scene.OnPaths, scene.OnViewport, scene.OnFigure)
	return []any{link.String(), c.link.Get(figure.SizeKey), c.language.Code, studentKey(c)}
}

// draw makes the scene's figure and returns what paint writes of it.
func (s *Server) draw(c *call, frames int, paint func(*figure.Figure, io.Writer) error) ([]byte, error) {
	f := &figure.Figure{
		Surface: c.Surface, Box: c.Box, Start: c.Start, Region: c.Region, Step: -1,
		SideBySide: c.Shown("view") == "side", Title: c.Shown("title"), Caption: c.Shown("caption"),
	}
	var err error
	if f.Width, f.Height, err = figure.ParseSize(c.link.Get(figure.SizeKey)); err != nil {
		return nil, err
	}
	if frames > 1 {
		if err := figure.CheckAnimation(f.Width, f.Height); err != nil {
			return nil, err
		}
	}
	if step, paused := c.ShownNumber("step"); paused && c.Shown("play") == "0" {
		f.Step = step
	}
	var picture bytes.Buffer
	err = c.within(s.limits.Renders, func() error {
		release, err := s.limits.AcquireFigure(c.ctx, 24*c.Steps*len(c.Runs)+frames*4*f.Width*f.Height)
		if err != nil {
			return err
		}
		defer release()
		if c.Network != nil {
			err = s.addTrainings(c, f, frames > 1)
		} else {
			err = s.addRuns(c, f)
		}
		if err != nil {
			return err
		}
		return paint(f, &picture)
	})
	return picture.Bytes(), err
}

func (s *Server) addRuns(c *call, f *figure.Figure) error {
	labels, looks := c.Labels(c.language), c.Looks()
	for i := range c.Runs {
		if c.Runs[i].Hidden {
			continue
		}
		trace, err := run.CompleteIn(c.ctx, s.workers, c.Spec(i))
		if err != nil {
			return err
		}
		if err := s.addStudent(c, f, i); err != nil {
			return err
		}
		verdict := scene.Verdict(trace.Outcome())
		f.Runs = append(f.Runs, figure.Run{
			Label: labels[i], Outcome: c.language.Say(verdict), Look: palette.Looks[looks[i]], Points: trace.Points,
		})
	}
	if c.ShowsCurve() {
		low, high := c.Interval()
		return s.workers.Do(c.ctx, func() { f.ShowCurve(c.CurveBox(), low, high) })
	}
	return nil
}

func (s *Server) still(c *call, contentType string, paint func(*figure.Figure, context.Context, *pool.Pool, io.Writer) error) error {
	picture, err := s.draw(c, 1, func(f *figure.Figure, w io.Writer) error { return paint(f, c.ctx, s.workers, w) })
	if err != nil {
		return err
	}
	return c.send(contentType, picture)
}

func (s *Server) answerSVG(c *call) error { return s.still(c, "image/svg+xml", (*figure.Figure).SVG) }

func (s *Server) answerPNG(c *call) error { return s.still(c, "image/png", (*figure.Figure).PNG) }

func (s *Server) animate(c *call, progress func(done, total int)) ([]byte, error) {
	return s.draw(c, figure.GIFCanvases, func(f *figure.Figure, w io.Writer) error { return f.GIF(c.ctx, s.workers, w, progress) })
}

func (s *Server) answerGIF(c *call) error {
	animation, err := s.animate(c, nil)
	if err != nil {
		return err
	}
	return c.send("image/gif", animation)
}

// answerAnimation is answerGIF for the page: lines of progress, then the GIF in base64.
func (s *Server) answerAnimation(c *call) error {
	animation, err := s.animate(c, func(done, total int) { _ = c.line(map[string]int{"done": done, "total": total}) })
	if err != nil {
		return err
	}
	return c.line(map[string][]byte{"gif": animation})
}
