package optim

// Coordinate descends along one axis at a time: x at step 1, y at step 2, and so on.
var Coordinate = &Method{
	ID:        "coordinate",
	Defaults:  searchDefaults(noSearch, 0.9),
	PlaneOnly: true,
	NumPy:     Python{Step: "p = -g*np.eye(2)[(t - 1) % 2]"},
	direction: func() director { return coordinate{} },
}

type coordinate struct{ memoryless }

func (coordinate) direction(s *Step, p []float64) {
	axis := int(s.T-1) % len(p)
	clear(p)
	p[axis] = -s.Grad[axis]
	s.note("p", [2]string{`(-g_x, 0)`, `(0, -g_y)`}[axis], p...)
}
