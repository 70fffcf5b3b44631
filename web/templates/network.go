package templates

import (
	"context"
	"strconv"
	"strings"

	"downhill/internal/maths/param"
	"downhill/internal/optim"
	"downhill/internal/scene"
)

func networkShape(s *scene.Scene) string {
	shape := strconv.Itoa(s.Network.Train.Features)
	for _, layer := range s.Network.Layers {
		shape += " → " + strconv.Itoa(layer.Outputs)
	}
	return shape
}

// networkTask says how the user's table was read.
func networkTask(ctx context.Context, s *scene.Scene) string {
	brief := func(names []string) string {
		const mostListed = 10
		if len(names) > mostListed {
			names = append(names[:mostListed:mostListed], "…")
		}
		return strings.Join(names, ", ")
	}
	var features []string
	for _, column := range s.Table.Chosen[:len(s.Table.Chosen)-1] {
		features = append(features, columnName(ctx, s.Table, column))
	}
	if s.Network.Classes == nil {
		return t(ctx, "network.task.quantity", "features", brief(features))
	}
	return t(ctx, "network.task.classes", "features", brief(features), "classes", brief(s.Network.Classes))
}

func weightControl(ctx context.Context, s *scene.Scene) control {
	slider := param.Slider{Scale: param.Linear, From: 1, To: float64(s.Network.Size)}
	c := sceneControl(ctx, &param.Param{Key: "weight", Whole: true, Slider: slider})
	c.absent = strconv.Itoa(s.UsualWeight())
	return c
}

// newRun spells the run that the menu adds. On a network it sees the same batches as the first run, unless it searches.
func newRun(s *scene.Scene, method *optim.Method) string {
	settings, _ := method.Settings(optim.Textbook)
	if settings.Searches() {
		return method.ID
	}
	return method.ID + sameBatches(s)
}

func sameBatches(s *scene.Scene) (keys string) {
	if first := &s.Runs[0]; s.Network != nil && first.Batch > 0 {
		if keys = ",batch:" + strconv.Itoa(first.Batch); first.Sampling.ByEpoch() {
			keys += ",sampling:" + string(first.Sampling)
		}
	}
	return keys
}

func sceneSettings(s *scene.Scene) []*param.Setting {
	if s.Network != nil {
		return []*param.Setting{scene.NetworkSteps, scene.Seed}
	}
	return []*param.Setting{scene.Steps, scene.Tolerance, scene.Scale, scene.Seed}
}
