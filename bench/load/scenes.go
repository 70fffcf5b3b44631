package main

import (
	"archive/zip"
	"fmt"
	"math"
	"net/url"
	"strings"

	"downhill/internal/scene"
)

// raceUpToAdam is the opening scene as a page spells it, but for the value of Adam's rate. Every run takes all 500 steps.
const raceUpToAdam = "v=1&surface=beale&scale=1&start=0.7,1.1&steps=500&tol=0&seed=1&box=-0.5,3.9,-1.4,1.5" +
	"&run=momentum,lr:0.009,gamma:0.9&run=nesterov,lr:0.009,gamma:0.9&run=adagrad,lr:0.8,eps:1e-8,init:0" +
	"&run=rmsprop,lr:0.02,rho:0.95,gamma:0,eps:1e-8&run=adadelta,lr:1,rho:0.95,eps:1e-5" +
	"&run=adam,beta1:0.9,beta2:0.999,eps:1e-8,epsroot:0,lr:"

const race = raceUpToAdam + "0.5"

// draggedRate is Adam's rate at the i-th position of a drag. It is never race's own.
func draggedRate(i int) string { return fmt.Sprintf("0.2%03d", i%1000) }

// twelveRuns returns a scene whose runs all take every step.
func twelveRuns(steps, seed int) string {
	link := fmt.Sprintf("surface=beale&tol=0&steps=%d&seed=%d", steps, seed)
	for i := range 12 {
		link += fmt.Sprintf("&run=adam,lr:0.%d,noise:0.1", 10+i)
	}
	return link
}

// freshFormula returns a formula that differs with i, escaped for a link.
func freshFormula(terms, i int) string {
	formula := fmt.Sprintf("x^2/4+y^2/%d", 3+i)
	for term := range terms {
		formula += fmt.Sprintf("+sin(%d.1x-y)/%d", 1+term%3, 4+term)
	}
	return strings.NewReplacer("+", "%2B", "^", "%5E").Replace(formula)
}

// freshTable returns two overlapping classes that differ with i.
func freshTable(rows, i int) string {
	var table []byte
	for row := range rows {
		table = fmt.Appendf(table, "%.5f,%d\n", float64(row%2)+math.Sin(1.7*float64(row)+float64(i)), row%2)
	}
	return string(table)
}

// replaced returns a link with one key changed, given as key=value.
func replaced(link, change string) string {
	pair := scene.ReadQuery(change)[0]
	return scene.ReadQuery(link).With(pair.Key, pair.Value).String()
}

// freshRule returns a typed rule with some averages of the gradient, which differs with i, escaped for a link.
func freshRule(averages, i int) string {
	rule := "a0 = g"
	for k := range averages {
		rule += fmt.Sprintf("; a%d = 0.3%d1*a%d + a%d/2", k+1, i, k+1, k)
	}
	return scene.Link{{Key: "rule", Value: fmt.Sprintf("%s; theta -= lr*a%d/(1 + abs(g))", rule, averages)}}.String()
}

// wrongPath returns a path of camel that no mistake explains, so that a check tries them all.
func wrongPath(steps int) string {
	var path []byte
	for step := range steps {
		path = fmt.Appendf(path, "%.6f %.6f\n", math.Cos(float64(step)), math.Sin(float64(step)))
	}
	return "path=" + url.QueryEscape(string(path))
}

// homework returns the form that grades a class on a task of each kind.
func homework(students int) string {
	lesson := "# Homework\n"
	for _, task := range []string{"goal: loss < -1\nchange: lr, gamma", "answer: x at 2", "write: momentum"} {
		lesson += "## Task\n\n/?surface=camel&steps=200&run=momentum,lr:0.01\n\n```task\n" + task + "\nvary: start\n```\n"
	}
	form := url.Values{"lesson": {lesson}}
	for i := range students {
		form.Add("handin", fmt.Sprintf(`{"downhill": 1, "student": "s%d", "answers": ["lr:0.01%[1]d", "1.%[1]d", "v%[1]d = gamma*v%[1]d + lr*g; theta -= v%[1]d"]}`, i))
	}
	return form.Encode()
}

// bulkyZip returns a small zip whose hand-ins unpack to nearly the most that one grading may hold.
func bulkyZip() string {
	var packed strings.Builder
	archive := zip.NewWriter(&packed) // A Builder takes every write.
	answers := strings.Repeat(`"`+strings.Repeat("<", 4000)+`", `, 2) + `"` + strings.Repeat("<", 240_000) + `"`
	for i := range 120 {
		file, _ := archive.Create(fmt.Sprintf("%d.json", i))
		_, _ = fmt.Fprintf(file, `{"downhill": 1, "student": "z%d", "answers": [%s]}`, i, answers)
	}
	_ = archive.Close()
	return packed.String()
}
