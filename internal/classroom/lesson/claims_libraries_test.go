package lesson_test

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"downhill/internal/optim"
)

var libraryNames = map[optim.Convention]string{optim.PyTorch: "PyTorch", optim.TensorFlow: "TensorFlow", optim.Keras: "Keras"}

// calls checks the names of a method's classes against the calls that exported scripts make.
func (p page) calls(method *optim.Method, conventions ...optim.Convention) {
	p.Helper()
	for _, convention := range conventions {
		class, _, _ := strings.Cut(method.Libraries[convention].Call, "(")
		for _, text := range p.texts {
			p.holds("the text names "+class, regexp.MustCompile(`\b`+class+`\b`).MatchString(text))
		}
	}
}

// tabulates checks a table of each library's η, ρ and ε, and of its name for ρ if that is given.
func (p page) tabulates(method *optim.Method) {
	p.Helper()
	for convention, name := range libraryNames {
		library := method.Libraries[convention]
		settings, _ := method.Settings(convention)
		for _, text := range p.texts {
			row := regexp.MustCompile(`\n` + name + `\n(.+)\n(?:(\w+) )?(.+)\n(.+)\n`).FindStringSubmatch(text)
			if row == nil {
				p.Fatalf("no row for %s in %s", name, text)
			}
			for column, want := range map[int]float64{1: library.Rate, 3: settings.Rho, 4: settings.Eps} {
				got, _ := strconv.ParseFloat(row[column], 64) // A word stands for no default, which is 0 in a Library.
				p.between(name+"'s default", want, got, want)
			}
			p.holds(name+"'s name for ρ", row[2] == "" || strings.Contains(library.Call, row[2]+"={rho}"))
		}
	}
}

func TestLibraryClaims(t *testing.T) {
	check(t, "12-libraries", func(p page) {
		textbook := p.runs[0]
		p.calls(optim.Nesterov, optim.PyTorch, optim.TensorFlow)
		for convention := range libraryNames {
			library := p.with("run=nesterov,as:%s,lr:0.1", convention).runs[0]
			p.holds("its points are the look-ahead points", every(0, p.Steps, func(t int) bool {
				return library.at(t).Sub(textbook.ahead(t)).Length() < 1e-12
			}))
		}
		p.holds("the paths differ", apart(textbook, p.runs[1]) > 0.5)
	}, func(p page) {
		p.calls(optim.RMSProp, optim.PyTorch, optim.TensorFlow, optim.Keras)
		p.tabulates(optim.RMSProp)
		p.says("0.1 0.1 0.1", p.runs[0].Rate, p.runs[1].Rate, p.runs[2].Rate)
		p.says("0.32 1.0 0.1", p.runs[0].move(0).X, p.runs[1].move(0).X, p.runs[2].move(0).X)
		p.between("PyTorch's is due to ρ", 0, apart(p.runs[1], p.with("run=rmsprop,lr:0.1,rho:0.99").runs[0]), 1e-4)
		p.says("1 0", p.runs[2].firstG(), p.runs[0].firstG())
	}, func(p page) {
		torch, flow, raised := p.runs[1], p.runs[2], p.variants[0].runs[2]
		p.calls(optim.Adadelta, optim.PyTorch, optim.TensorFlow, optim.Keras)
		p.tabulates(optim.Adadelta)
		p.holds("it has its own default η", flow.Rate == optim.Adadelta.Libraries[optim.TensorFlow].Rate)
		p.says("1000 1", float64(flow.T), raised.Rate)
		p.between("it hardly moves", 0, flow.Sub(p.Start).Length(), 0.01)
		p.holds("it still trails", raised.Length() > 4 && torch.Length() < 1)
		p.between("because of ε", 0, apart(p.runs[0], p.with("run=adadelta,as:tensorflow,lr:1,eps:1e-6").runs[0]), 1e-9)
	}, func(p page) {
		textbook, torch := p.runs[0], p.runs[1]
		as := func(convention optim.Convention) path {
			return p.with("run=%s,as:%s", p.Runs[0].Text, convention).runs[0]
		}
		p.calls(optim.Momentum, optim.PyTorch, optim.TensorFlow)
		p.holds("Keras is as the textbook, TensorFlow as PyTorch", apart(as(optim.Keras), textbook) == 0 && apart(as(optim.TensorFlow), torch) == 0)
		p.between("identical at a constant rate", 0, apart(p.variants[0].runs[0], p.variants[0].runs[1]), 1e-12)
		parted := 0
		for textbook.at(parted).Sub(torch.at(parted)).Length() < 1e-12 {
			parted++
		}
		p.says("10 11", torch.Schedule.Every, float64(parted))
		p.between("PyTorch slows at once", 0, torch.move(10).Length()/torch.move(9).Length(), 0.11)
		p.between("the textbook coasts", 0.85, textbook.move(10).Length()/textbook.move(9).Length(), 1)
	}, func(p page) {
		for convention := range libraryNames {
			adam, _ := optim.Adam.Settings(convention)
			p.says("0.001 0.9 0.999", optim.Adam.Libraries[convention].Rate, adam.Beta1, adam.Beta2)
			p.holds("ε before the correction", adam.Differences.Has(optim.EpsBeforeDebias) == (convention != optim.PyTorch))
			if adagrad, _ := optim.Adagrad.Settings(convention); convention != optim.PyTorch {
				p.says("0.1", adagrad.Init)
			}
		}
		p.between("Adam's difference cannot be seen", 0, apart(p.runs[0], p.runs[1]), 1e-5)
		p.between("Adagrad's is small", 0, apart(p.runs[2], p.runs[3]), 0.1)
		p.says("1 0.95", p.runs[2].move(0).X, p.runs[3].move(0).X)
	}, func(p page) {
		torch, flow := p.runs[0], p.variants[0].runs[1]
		p.holds("the same η, ρ and ε", torch.Rate == flow.Rate && torch.Rho == flow.Rho && torch.Eps == flow.Eps)
		p.says("1 0.1 1.0", flow.firstG(), flow.move(0).X, torch.move(0).X)
	})
}
