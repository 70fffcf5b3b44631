package optim

// Descent is plain gradient descent.
//
//	Δ = ηg
var Descent = &Method{
	ID:          "gd",
	Paper:       "Cauchy, 1847",
	Equations:   fixed("delta = lr*g"),
	StableBelow: func(*Settings) float64 { return 2 },
	// At this η the flattest and steepest directions shrink alike.
	BestOnQuadratic: func(_ *Settings, least, greatest float64) (rate, gamma float64) { return 2 / (least + greatest), 0 },
	Libraries: map[Convention]Library{
		PyTorch:    {Rate: 0.001, Call: "SGD([theta], lr={lr})"},
		TensorFlow: {Call: "GradientDescentOptimizer({lr})"},
		Keras:      {Rate: 0.01, Call: "SGD(learning_rate={lr})"},
	},
	Defaults:  searchDefaults(noSearch, 0.9),
	NumPy:     Python{Step: "p = -g"},
	state:     eachCoordinate(descent),
	direction: func() director { return steepest{} },
}

func descent(s *Step, _ *struct{}, g float64) (delta, scale float64) { return s.Eta * g, s.Eta }

type steepest struct{ memoryless }

func (steepest) direction(s *Step, p []float64) {
	against(p, s.Grad)
	s.note("p", "-g", p...)
}
