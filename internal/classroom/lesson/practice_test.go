package lesson_test

import (
	"testing"

	"downhill/internal/base/i18n"
	"downhill/internal/base/pool"
	"downhill/internal/classroom/lesson"
	"downhill/internal/classroom/task"
)

// solutions answers each built-in lesson's task, by the lesson's number. The numbers are worked out on paper.
var solutions = map[string]string{
	"01": "1.92", // 3 × 0.8²
	"02": "lr:0.4",
	"03": "lr:0.03,batch:100",
	"04": "0.05767", // 0.001 × 1.5¹⁰
	"05": "lr:0.668,gamma:0.403",
	"06": "v = gamma*v + lr*grad(theta - gamma*v); theta -= v",
	"07": "1.4453", // 2 − 4/√(36 + 16)
	"08": "u = rho*u + (1 - rho)*g^2; theta -= lr*g/sqrt(u + eps)",
	"09": "eps:1e-3",
	"10": "2.6838", // 3 − 0.1 × 0.1/√0.001
	"11": "eps:1e-2",
	"12": "2", // 3 − 0.1/√0.01
	"13": "8", // a length of 1 gives 81, and ½ leads to (0, −2)
	"14": "radius:2",
	"15": "0.8", // (1.5, 2), scaled to length 1
	"16": "theta -= lr*grad(theta + radius*g/norm(g))",
	"17": "m = beta1*m + (1 - beta1)*g; u = beta2*u + (1 - beta2)*g^2; theta -= lr*m/(1 - beta1^t)/(sqrt(u/(1 - beta2^t)) + eps)",
	"18": "lr:0.3,beta1:0.5",
	"19": "-4.97664", // 2 × (−1.2)⁵
}

func TestEveryLessonEndsOnATaskThatCanBeSolved(t *testing.T) {
	judge := task.Judge{Parser: parser, Workers: pool.New()}
	for _, l := range lesson.BuiltIn().BuiltIn.In(i18n.English) {
		practice := l.Slides[len(l.Slides)-1].Task
		if practice == nil || len(l.Tasks()) != 1 {
			t.Errorf("%s has %d tasks, and should end on its only one", l.ID, len(l.Tasks()))
			continue
		}
		if verdict, err := judge.Judge(t.Context(), practice, "", solutions[l.ID[:2]]); err != nil || !verdict.Right {
			t.Errorf("%s: %s %v", l.ID, i18n.English.Say(verdict.Message), err)
		}
		findings, err := judge.Review(t.Context(), practice)
		for _, finding := range findings {
			if t.Log(l.ID, i18n.English.Say(finding.Message)); finding.Warning {
				t.Errorf("%s: %s", l.ID, i18n.English.Say(finding.Message))
			}
		}
		if translated, _, _ := lesson.BuiltIn().Find(l.ID, chinese); err != nil || translated.Fingerprint() != l.Fingerprint() {
			t.Errorf("%s: the translation has another task, or: %v", l.ID, err)
		}
	}
}
