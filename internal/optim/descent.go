package optim

// Descent is plain gradient descent.
//
//	Δ = ηg
var Descent = &Method{
	ID:          "gd",
	Paper:       "Cauchy, 1847",
	Rule:        descent,
	Equations:   fixed("delta = lr*g"),
	StableBelow: func(*Settings) float64 { return 2 },
	// At this η the flattest and steepest directions shrink alike.
	BestOnQuadratic: func(least, greatest float64) (rate, gamma float64) { return 2 / (least + greatest), 0 },
	Libraries: map[Convention]Library{
		PyTorch:    {Rate: 0.001, Call: "SGD([theta], lr={lr})"},
		TensorFlow: {Call: "GradientDescentOptimizer({lr})"},
		Keras:      {Rate: 0.01, Call: "SGD(learning_rate={lr})"},
	},
}

func descent(s *Step, a *Axis) float64 {
	a.Scale = s.Eta
	return s.Eta * a.Grad
}
