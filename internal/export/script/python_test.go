package script_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"downhill/internal/export/script"
	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/scene"
	"downhill/internal/surface"
)

var allLibraries = flag.Bool("libraries", false, "also run the PyTorch, TensorFlow and Keras scripts")

// runner runs many scripts in one interpreter, and gives each one's output or its exception.
const runner = `
import contextlib, io, json, sys
outputs = []
for source in json.load(sys.stdin):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        try:
            exec(source, {})
        except Exception as error:
            print(repr(error))
    outputs.append(out.getvalue())
json.dump(outputs, sys.stdout)
`

var formulas = []string{
	"sin x cos y + tan(x/3) + asin(x/2) acos(y/2) + atan(xy) + sinh x cosh y + tanh(x - y)",
	"asinh x + acosh(2 + y) + atanh(xy/2) + ln x log2(y) + log10(x + y) + √x + e^(xy) + 2^-x + x^y + 0.1^y",
	"sigmoid(x - y) + softplus(30x) + relu(x - 0.1)y + |x - 2y| + sign(x)y + floor(x)y + ceil y",
	"max(0.1, x, y^2)^2 + min(x, 0.3)y + max(2pi, y)x + max(0, x) + sqrt(2)x/(3y) - (x - y) + (-x)^2 + x^-2",
	"cbrt(x - 2) + (y - 2)^(2/3) + log(x, 3)", "x^2", "7", "floor x", "1e14*1e14*x/1e28 + exp(-1/0)",
	strings.Repeat("sin(x+", 99) + "y" + strings.Repeat(")", 99), strings.Repeat("xy+", 660) + "x",
}

type trial struct {
	spec  run.Spec
	scale float64
}

func trials(target script.Target) (all []trial) {
	add := func(spec run.Spec) { all = append(all, trial{spec, 1}) }
	unusual := func(s *run.Spec) {
		values := map[string]float64{"gamma": 0.6, "rho": 0.8, "beta1": 0.7, "beta2": 0.95, "eps": 0.01, "init": 0.3, "decay": 0.1}
		for key, value := range values {
			if param := s.Method.Param(key); param != nil {
				param.Set(&s.Settings, value)
			}
		}
	}
	for _, method := range optim.Methods {
		for _, convention := range optim.Conventions {
			if _, ok := method.Settings(convention); !ok || target != script.NumPy && string(convention) != string(target) {
				continue
			}
			add(race(method, convention))
			for i, shape := range optim.Shapes {
				if method.Unit == optim.NoRate {
					break
				}
				add(race(method, convention, unusual, schedule(shape, 5, float64(4-i))))
			}
		}
	}
	methods := []*optim.Method{optim.Descent}
	if target == script.NumPy {
		methods = append(methods, optim.VSGD)
	}
	for _, method := range methods {
		for _, text := range formulas {
			add(race(method, optim.Textbook, typed(text)))
		}
		for _, d := range surface.Catalogue {
			var dials []float64
			for _, dial := range d.Params {
				dials = append(dials, dial.Default+10)
			}
			spec := race(method, optim.Textbook)
			if d.Model != nil {
				data(d, 0)(&spec)
			} else {
				spec.Surface = new(d.Build(dials))
			}
			spec.Surface = new(spec.Surface.Scaled(0.3))
			all = append(all, trial{spec, 0.3})
		}
	}
	convention := strings.Replace(string(target), "numpy", "textbook", 1)
	links := []string{
		"surface=line&run=gd,lr:0.03,batch:300,sampling:shuffle", "surface=neuron&run=adam,as:" + convention + ",lr:0.03,batch:400,sampling:order",
		"schedule=0.1+0.9(1+cos(pi k/T))/2+1/sqrt(t)&run=gd,lr:0.003,schedule:1,warmup:3",
	}
	if target == script.NumPy {
		links = append(links, numpyOnlyLinks()...)
	}
	for _, link := range links {
		s, err := scene.NewParser().Parse(scene.ReadQuery("steps=7&tol=0&" + link))
		if err != nil {
			panic(err)
		}
		all = append(all, trial{s.Spec(0), s.Scale})
	}
	for _, edge := range edges {
		if edge.target == target {
			add(edge.spec)
		}
	}
	return all
}

func numpyOnlyLinks() (links []string) {
	// Typed rules whose names a script has other uses for, and whose sums and gradients are of plain numbers.
	for _, rule := range []string{
		"start rate=theta; rate=k*rate+g; w-=lr*rate/sum(norm(w))/lambda/x", "s=k*s+1; w-=lr*grad(s)/sum(s)/T/np", "def f(w,dw):%0A return w-lr*dw/h",
		"w-=lr*g*where(t>1,1/(t-1),1)", "for t in range(9):%0A self.h=k*self.h+dw; w-=lr*where(self.h<t,self.h,1)",
	} {
		links = append(links, "surface=beale&schedule=1/(k+T)&run=custom,lr:0.01,schedule:1,noise:0.1&rule="+strings.ReplaceAll(rule, ";", "%3B"))
	}
	for _, method := range []string{"gd", "newton", "coordinate", "cg", "cg,variant:fr", "bfgs", "lbfgs,memory:2"} {
		for _, search := range []string{"backtrack", "exact", "wolfe"} {
			links = append(links, "surface=rosenbrock&run="+method+",search:"+search)
		}
		links = append(links, "surface=logistic&scale=2&run="+method+",search:wolfe,batch:50", "f=cos(x)+x^4/99&start=9,1&run="+method+",search:backtrack")
	}
	for _, within := range []string{"disc,1,1,0.7", "diamond,1,1,0.7", "box,0.5,1,0.6,2", "half,1,-1,0"} {
		for _, loss := range []string{"surface=beale", "f=(x-4)^2&start=0.6,0.8"} {
			links = append(links, loss+"&within="+within+"&run=momentum,lr:0.02,average:1")
			if !strings.HasPrefix(within, "half") {
				links = append(links, loss+"&within="+within+"&run=frankwolfe")
			}
		}
	}
	for _, rule := range []string{
		"v = k*v - lr*grad(theta + k*v); theta += v", "θ ← θ − η·g·min(1, k/norm(g))", "start a1 = k; a1 += sum(1)*g^2; delta = lr*g/sqrt(a1)",
		"rate = clip(g/h, -k, k); λ = where(t > 3, 1, 2); w -= lr λ rate",
	} {
		links = append(links, "rule="+rule+"&run=custom,lr:0.003,k:0.5,noise:0.1")
	}
	return append(links, "surface=rosenbrock&run=trust", "surface=saddle&start=1,0&run=trust", "surface=line&run=sam,lr:0.01,batch:9,noise:1")
}

// A script must end on the run's point, unless it says that it will not, and then it must not.
func TestScriptsInPython(t *testing.T) {
	targets := []script.Target{script.NumPy}
	if *allLibraries {
		targets = script.Targets
	}
	for _, target := range targets {
		t.Run(string(target), func(t *testing.T) {
			all := trials(target)
			scripts := make([]string, len(all))
			for i, trial := range all {
				scripts[i] = write(t, target, trial.spec, trial.scale)
			}
			worst := 0.0
			for i, output := range runPython(t, scripts) {
				want := run.Complete(all[i].spec).Vec
				var got plane.Vec
				_, err := fmt.Sscan(output, &got.X, &got.Y)
				miss := got.Sub(want).Length() / (1 + want.Length())
				warned := strings.HasPrefix(scripts[i], differs)
				allowed := 1e-11
				if all[i].spec.Searches() {
					allowed = 1e-7 // A search compares values of J, which tell points apart to only half their digits.
				}
				if err != nil || (miss < allowed) == warned {
					t.Errorf("got %.300s, the run ends at %v:\n%.900s", output, want, scripts[i])
				} else if !warned {
					worst = max(worst, miss)
				}
			}
			t.Logf("%d scripts; the worst relative miss is %.1e", len(scripts), worst)
		})
	}
}

func runPython(t *testing.T, scripts []string) (outputs []string) {
	t.Helper()
	input, err := json.Marshal(scripts)
	if err != nil {
		t.Fatal(err)
	}
	var log bytes.Buffer
	command := exec.CommandContext(t.Context(), python(t), "-c", runner)
	command.Stdin, command.Stderr = bytes.NewReader(input), &log
	output, err := command.Output()
	if err == nil {
		err = json.Unmarshal(output, &outputs)
	}
	if err != nil || len(outputs) != len(scripts) {
		t.Fatalf("%d outputs of %d: %v\n%s", len(outputs), len(scripts), err, &log)
	}
	return outputs
}

// python returns the first interpreter that has NumPy. A package manager's is often not the first on the path.
func python(t *testing.T) string {
	t.Helper()
	for _, program := range []string{os.Getenv("PYTHON"), "python3", "/usr/bin/python3"} {
		if exec.CommandContext(t.Context(), program, "-c", "import numpy").Run() == nil {
			return program
		}
	}
	t.Fatal("no Python has NumPy: run make programs, or set PYTHON")
	return ""
}
