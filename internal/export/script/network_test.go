package script_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"strings"
	"testing"

	"downhill/internal/analysis/training"
	"downhill/internal/base/i18n"
	"downhill/internal/base/pool"
	"downhill/internal/export/script"
	"downhill/internal/optim"
	"downhill/internal/scene"
)

func networkScript(t *testing.T, query string) (training.Spec, string) {
	t.Helper()
	s, err := scene.NewParser().Parse(scene.ReadQuery("surface=network&steps=20&" + query))
	if err != nil {
		t.Fatal(query, err)
	}
	text, err := script.WriteNetwork(s.Training(0), i18n.English)
	if err != nil {
		t.Fatal(query, err)
	}
	return s.Training(0), text
}

func TestANetworksScriptCallsTorchOptimOnlyForTheSameRule(t *testing.T) {
	for run, want := range map[string]bool{
		"adam": true, "gd": true, "rmsprop,as:pytorch": true, "rmsprop": false, "adam,debias:0": false, "gd,search:wolfe": false, "muon": false,
	} {
		if _, text := networkScript(t, "layers=2&run="+run+",lr:0.1"); strings.Contains(text, "torch.optim.") != want {
			t.Errorf("%s:\n%.2000s", run, text)
		}
	}
}

func TestNetworkScriptsPrintTheRunsLosses(t *testing.T) {
	if !*allLibraries {
		t.Skip("needs PyTorch: make check-scripts")
	}
	queries := []string{
		"dataset=digits&layers=9&activation=relu&run=adam,lr:0.01,batch:32,schedule:cosine,noise:0.01",
		"layers=3&run=nesterov,lr:0.05,batch:7,sampling:order,noise:0.1,warmup:5",
		"layers=5&run=rmsprop,as:pytorch,lr:0.01,batch:32",
		"layers=0&run=gd,search:backtrack,batch:50",
		"layers=4&rule=loss=k*loss+sign(g)/norm(g);theta-=lr*loss&run=custom,lr:0.001,k:0.5",
		"layers=4&run=adagrad,lr:0.1&data=1,2,.5%0A2,1,.7%0A4,4,.1%0A0,3,.9%0A5,2,.2%0A3,3,.4",
	}
	for _, method := range optim.Methods {
		if settings, _ := method.Settings(optim.Textbook); settings.Searches() && !method.PlaneOnly {
			queries = append(queries, "layers=6,3&run="+method.ID)
		} else if !method.UsesHessian && !method.PlaneOnly {
			queries = append(queries, "layers=6,3&run="+method.ID+",lr:0.03,batch:32,sampling:shuffle")
		}
	}
	specs, sources := make([]training.Spec, len(queries)), make([]string, len(queries))
	for i, query := range queries {
		specs[i], sources[i] = networkScript(t, query)
	}
	input, _ := json.Marshal(sources)
	python := exec.Command(cmp.Or(os.Getenv("PYTHON"), "python3"), "-c", runner)
	python.Stdin, python.Stderr = bytes.NewReader(input), os.Stderr
	output, err := python.Output()
	var outputs []string
	if err != nil || json.Unmarshal(output, &outputs) != nil {
		t.Fatal(err, string(output))
	}
	for i, spec := range specs {
		want, _ := training.Complete(t.Context(), pool.New(), spec)
		printed := strings.NewReader(outputs[i])
		for k, at := range want.At {
			var step int
			var loss float64
			if _, err := fmt.Fscanln(printed, &step, &loss); err != nil || step != at || !(math.Abs(loss-want.Curves.Loss[k]) < 1e-9) {
				t.Errorf("%s: want %v at step %d of\n%s", queries[i], want.Curves.Loss[k], at, outputs[i])
				break
			}
		}
	}
}
