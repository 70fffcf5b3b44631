package main

import (
	"fmt"
	"math"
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
