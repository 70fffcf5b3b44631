package script_test

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"

	"downhill/internal/server"
)

// The three shapes of a student's code. Each has a place for a mistake.
const (
	withConfig = `
import numpy as np
def my_optimizer(w, dw, config=None):
    config.setdefault("m", np.zeros_like(w)); config.setdefault("v", np.zeros_like(w)); config.setdefault("t", 0)
    config["t"] += 1
    config["m"] = config["beta1"]*config["m"] + (1 - config["beta1"])*dw
    config["v"] = config["beta2"]*config["v"] + (1 - config["beta2"])*dw**2
    m, v = config["m"]/(1 - config["beta1"]**config["t"]), config["v"]/(1 - config["beta2"]**config["t"])
    w -= config["learning_rate"]*m/(np.sqrt(v) + config["epsilon"])
    return w, config
`
	plainFunction = `
v = 0
def my_optimizer(theta, g, t, lr, gamma, gradient):
    global v
    v = gamma*v + lr*gradient(theta - gamma*v)
    return theta - v
`
	torchClass = `
import torch
class my_optimizer(torch.optim.Optimizer):
    def __init__(self, params, lr=1e-3, betas=(0.5, 0.5), eps=1e-6):
        super().__init__(params, dict(lr=lr, betas=betas, eps=eps))
    @torch.no_grad()
    def step(self, closure=None):
        for group in self.param_groups:
            for p in group["params"]:
                state, (b1, b2) = self.state[p], group["betas"]
                state["t"] = t = state.get("t", 0) + 1
                state["m"] = b1*state.get("m", 0) + (1 - b1)*p.grad
                state["v"] = b2*state.get("v", 0) + (1 - b2)*p.grad**2
                p -= group["lr"]*state["m"]/(1 - b1**t)/((state["v"]/(1 - b2**t)).sqrt() + group["eps"])
`
)

// serve starts a server on this machine, and returns its address and a function that stops it.
func serve(t *testing.T) (origin string, stop func()) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { _ = server.New(server.Config{Logger: slog.New(slog.DiscardHandler)}).Serve(ctx, listener) })
	stop = func() { cancel(); running.Wait() }
	t.Cleanup(stop)
	return "http://" + listener.Addr().String(), stop
}

func fetch(t *testing.T, address string) string {
	t.Helper()
	response, err := http.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("%.200s: %v %s", address, err, body)
	}
	return string(body)
}

func TestTheNotebookCell(t *testing.T) {
	t.Setenv("no_proxy", "127.0.0.1")
	const adam, busy = "run=adam,lr:0.1", "surface=logistic&steps=40&within=disc,0,0,1&schedule=1/sqrt(t)&run=adam,lr:0.3,batch:9,noise:0.1,schedule:1"
	type trial struct{ link, code, want string }
	trials := []trial{
		{adam, withConfig, "matches Adam, up to step 500"},
		{adam, strings.Replace(withConfig, `"t"] += 1`, `"t"] = 1`, 1), "step 2. Your code never advances t"},
		{adam + "&lang=zh", strings.Replace(withConfig, "dw**2", "dw@dw", 1), "点积"},
		{busy, withConfig, "matches Adam, up to step 40"},
		{"f=x^4-x&scale=3&start=2,1&steps=30&" + adam, withConfig, "matches Adam"},
		{"surface=line&steps=30&data=" + url.QueryEscape("1,2\n2,3.5\n4,4\n") + "&" + adam, withConfig, "#data="},
		{"run=nesterov,lr:0.002", plainFunction, "matches Nesterov"},
		{"run=nesterov,lr:0.002", strings.Replace(plainFunction, "theta - gamma*v", "theta", 1), "does not look ahead"},
	}
	if *allLibraries {
		trials = append(trials,
			trial{adam, torchClass, "matches Adam"}, trial{busy, torchClass, "matches Adam"},
			trial{adam, strings.Replace(torchClass, `"t", 0)`, `"t", 1)`, 1), "starts t at 2"},
			trial{adam, "from torch.optim import Adam as my_optimizer\n", "matches Adam"},
			trial{"run=rmsprop,lr:0.01", "from torch.optim import RMSprop as my_optimizer\n", "matches RMSProp"},
			trial{"run=nesterov,lr:0.002", "from torch.optim import SGD as my_optimizer\n", "right, in the form of PyTorch"},
		)
	}
	origin, _ := serve(t)
	gone, stop := serve(t)
	var notebooks []string
	for _, trial := range trials {
		notebooks = append(notebooks, trial.code+fetch(t, origin+"/api/check.py?"+trial.link))
	}
	notebooks = append(notebooks, trials[1].code+fetch(t, gone+"/api/check.py?steps=1000&"+adam))
	stop()
	outputs := runPython(t, notebooks)
	for i, trial := range trials {
		if !strings.Contains(outputs[i], trial.want) || !strings.Contains(outputs[i], origin+"/?v=1&") {
			t.Errorf("%s: got %.400s, want %q", trial.link, outputs[i], trial.want)
		}
	}
	// With no server to ask, the link alone must open, and lead to the verdict.
	_, query, _ := strings.Cut(strings.TrimSpace(outputs[len(trials)]), gone+"/?")
	fetch(t, origin+"/?"+query)
	if verdict := fetch(t, origin+"/api/check?"+query); !strings.Contains(verdict, `"cause":"stuck-t"`) {
		t.Errorf("offline, the cell printed %.300s, which gives %.300s", outputs[len(trials)], verdict)
	}
}
