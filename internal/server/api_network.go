package server

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"downhill/internal/analysis/inspect"
	"downhill/internal/analysis/training"
	"downhill/internal/base/problem"
	"downhill/internal/maths/table"
	"downhill/internal/scene"
	"downhill/internal/server/limit"
)

type route = func(*call, *http.Request) error

// networkRoutes answer for a scene on a network. A class asks the same of one scene, so nearly all share their work.
func (s *Server) networkRoutes() map[string]route {
	shared := func(limiter *limit.Limiter, answer func(*call) error, keys ...string) route {
		key := func(c *call) []any {
			key := append(c.numbersKey(c.Runs...), c.language.Code)
			for _, name := range keys {
				key = append(key, c.link.Get(name))
			}
			return key
		}
		return s.serveShared(heavy{key, func(c *call) error {
			return c.within(limiter, func() error { return answer(c) })
		}})
	}
	figure := func(answer func(*call) error) route {
		return s.serveShared(heavy{func(c *call) []any { return append(figureKey(c), c.Shown("focus")) }, answer})
	}
	return map[string]route{
		"/figure.svg":      figure(s.answerSVG),
		"/figure.png":      figure(s.answerPNG),
		"/figure.gif":      figure(s.answerGIF),
		"/api/animation":   figure(s.answerAnimation),
		"/api/code":        s.serveAlone(s.limits.Bulk, (*call).answerNetworkCode),
		"/api/network":     s.serveAlone(s.limits.Bulk, (*call).answerNetwork),
		"/api/run":         s.serveAlone(s.limits.Bulk, s.answerTraining),
		"/api/run.csv":     s.serveAlone(s.limits.Bulk, s.answerTrainingCSV),
		"/api/series":      shared(s.limits.Renders, s.answerTrainingSeries, "of", "seeds"),
		"/api/step":        shared(s.limits.Previews, s.answerTrainingStep, "focus", "step", "weight"),
		"/api/predictions": shared(s.limits.Previews, s.answerPredictions, "step"),
		"/api/landscape":   shared(s.limits.Previews, s.answerLandscape, "focus", "box", roughParam.Key),
		"/api/heights":     shared(s.limits.Previews, s.answerLandscapeHeights, "focus", "box", gridParam.Key),
	}
}

// either answers by the kind of scene. Where a route is nil, it refuses that kind.
func either(onSurface, onNetwork route) route {
	return func(c *call, r *http.Request) error {
		serve, refusal := onSurface, "network.error.needs_network"
		if c.Network != nil {
			serve, refusal = onNetwork, "network.error.route"
		}
		if serve == nil {
			return problem.New(problem.Invalid, "surface", refusal, "route", r.URL.Path)
		}
		return serve(c, r)
	}
}

// focusedTraining returns the run that the focus key names.
func (c *call) focusedTraining() (training.Spec, error) {
	if _, err := c.focused(); err != nil {
		return training.Spec{}, err
	}
	focus, _ := c.ShownNumber("focus")
	return c.Training(focus - 1), nil
}

// answerNetwork gives the rows as the network sees them, and the first weights.
func (c *call) answerNetwork() error {
	type layer struct {
		Weights [][]float64 `json:"weights"`
		Biases  []float64   `json:"biases"`
	}
	n := c.Network
	answer := struct {
		Inputs     [][]float64 `json:"inputs"`
		Labels     []float64   `json:"labels"`
		TestInputs [][]float64 `json:"test_inputs"`
		TestLabels []float64   `json:"test_labels"`
		Classes    []string    `json:"classes,omitempty"`
		Layers     []layer     `json:"layers"`
	}{n.Train.AllInputs(), n.Train.Targets, n.Test.AllInputs(), n.Test.Targets, n.Classes, nil}
	theta := n.FirstWeights(c.Seed)
	for _, l := range n.Layers {
		answer.Layers = append(answer.Layers, layer{slices.Collect(slices.Chunk(l.Weights(theta), l.Inputs)), l.Biases(theta)})
	}
	return c.json(answer)
}

type trainedRun struct {
	runSummary
	training.Curves
}

func (s *Server) train(c *call) ([]trainedRun, error) {
	runs, labels := make([]trainedRun, len(c.Runs)), c.Labels(c.language)
	return runs, s.workers.Each(len(runs), func(i int) error {
		r, err := training.Complete(c.ctx, s.workers, c.Training(i))
		if err == nil {
			verdict, why := scene.NetworkEnding(r)
			runs[i] = trainedRun{c.summary(i, labels[i], r.Outcome(), verdict, why), r.Curves}
		}
		return err
	})
}

func (s *Server) answerTraining(c *call) error {
	runs, err := s.train(c)
	if err != nil {
		return err
	}
	return c.json(map[string]any{"link": c.Link().String(), "runs": runs})
}

func (s *Server) answerTrainingCSV(c *call) error {
	runs, err := s.train(c)
	if err != nil {
		return err
	}
	records := [][]string{{"run", "optimizer", "step", "loss", "test_loss", "test_accuracy", "label"}}
	cell := func(values []float64, k int) string {
		if values == nil {
			return ""
		}
		return string(appendNumber(nil, values[k]))
	}
	for i, r := range runs {
		for k, step := range r.At {
			records = append(records, []string{
				strconv.Itoa(i + 1), r.Optimizer, strconv.Itoa(step), cell(r.Loss, k), cell(r.TestLoss, k), cell(r.TestAccuracy, k), table.AsText(r.Label),
			})
		}
	}
	var text bytes.Buffer
	if err := csv.NewWriter(&text).WriteAll(records); err != nil {
		return err
	}
	c.response.Header().Set("Content-Disposition", `attachment; filename="downhill.csv"`)
	return c.send("text/csv; charset=utf-8", text.Bytes())
}

func (s *Server) answerTrainingSeries(c *call) error {
	chart, runs := strings.ToLower(cmp.Or(c.link.Get("of"), training.Charts[0])), make([]inspect.Lines, len(c.Runs))
	if first := c.Training(0); chart == "sharpness" && len(runs)*first.SharpnessCost() > scene.MaxWork {
		return problem.New(problem.TooBig, "of", "network.error.sharpness", "max", scene.MaxWork/first.SharpnessCost())
	}
	err := s.workers.Each(len(runs), func(i int) (err error) {
		runs[i], err = training.Series(c.ctx, s.workers, c.Training(i), chart, c.Seeds())
		return err
	})
	if err != nil {
		return err
	}
	return c.json(map[string]any{"runs": runs})
}

func (s *Server) answerTrainingStep(c *call) error {
	spec, err := c.focusedTraining()
	if err != nil {
		return err
	}
	step, _ := c.ShownNumber("step")
	weight, _ := c.ShownNumber("weight")
	report, err := training.Step(c.ctx, s.workers, spec, step, cmp.Or(weight, c.UsualWeight())-1)
	if err != nil {
		return err
	}
	return c.json(report)
}

// answerPredictions gives each run's picture at a step, or at its end.
func (s *Server) answerPredictions(c *call) error {
	step, paused := c.ShownNumber("step")
	if !paused {
		step = c.Steps
	}
	pictures, painter := make([]training.Picture, len(c.Runs)), training.NewPainter(c.Network, pictureSide)
	err := s.workers.Each(len(pictures), func(i int) (err error) {
		pictures[i], err = training.PictureAt(c.ctx, s.workers, c.Training(i), painter, step)
		return err
	})
	if err != nil {
		return err
	}
	return c.json(map[string]any{"runs": pictures})
}
