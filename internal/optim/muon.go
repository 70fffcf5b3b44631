package optim

import "math"

// Muon gives each weight matrix a step whose singular values are all about equal, by Newton–Schulz iteration.
//
//	M ← γM + (1 − γ)G
//	O = γM + (1 − γ)G,  O ← O/max(‖O‖, 10⁻⁷)
//	five times: A = OOᵀ,  O ← 3.4445·O − 4.775·AO + 2.0315·A²O
//	Δ = 0.2η√max(rows, columns)·O
//
// On a surface θ is a 1 × 2 matrix. Biases take Adam with the same η.
var Muon = &Method{
	ID:        "muon",
	Paper:     "Jordan et al., 2024; Liu et al., 2025",
	Unit:      Distance,
	Defaults:  []Default{{Gamma, 0.95}},
	ExtraCost: 15,
	NumPy: Python{
		Setup: "M = np.zeros(2)",
		Step: `M = gamma*M + (1 - gamma)*g
O = gamma*M + (1 - gamma)*g
O = O/max(np.linalg.norm(O), 1e-7)
for _ in range(5):
    A = O @ O
    O = 3.4445*O + (-4.775*A + 2.0315*A*A)*O
delta = 0.2*lr*np.sqrt(2)*O`,
	},
	state: func() stepper { return &muon{} },
}

type muon struct {
	moments []moments // M is their m
	adam    Step
	// square and mixed hold A and its polynomial, and product their product with O.
	square, mixed, product []float64
	turned                 []float64 // a tall O's transpose
}

func (m *muon) start(s *Step) {
	m.moments = zeros(m.moments, len(s.Theta))
	m.adam = Step{Settings: Settings{Beta1: 0.9, Beta2: 0.999, Eps: 1e-8, Debias: 1}, Beta1T: 1, Beta2T: 1}
}

func (m *muon) step(s *Step) {
	s.atTheta()
	g, from := s.Grad, 0
	m.adam.advance(s.Eta)
	for _, block := range s.Blocks {
		to := from + block.Size()
		if block.Columns > 0 {
			m.matrix(s, block, m.moments[from:to], g[from:to], s.Delta[from:to], s.Scale[from:to])
		} else {
			for j := from; j < to; j++ {
				s.Delta[j], s.Scale[j] = adam(&m.adam, &m.moments[j], g[j])
			}
		}
		from = to
	}
	if s.Record != nil {
		kept := make([]float64, len(g))
		for j := range kept {
			kept[j] = m.moments[j].m
		}
		s.note("M", `\gamma M' + (1 - \gamma)g`, kept...)
		s.note(`\Delta`, `0.2\,\eta\sqrt{n}\,\operatorname{orthogonalize}(\gamma M + (1 - \gamma)g)`, s.Delta...)
	}
}

func (m *muon) matrix(s *Step, block Block, state []moments, g, o, scale []float64) {
	for j := range o {
		state[j].m = average(state[j].m, g[j], s.Gamma)
		o[j] = average(state[j].m, g[j], s.Gamma)
	}
	length := max(math.Sqrt(dot(o, o)), 1e-7)
	for j := range o {
		o[j] /= length
		scale[j] = o[j] * length
	}
	m.orthogonalize(o, block.Rows, block.Columns)
	rate := 0.2 * s.Eta * math.Sqrt(float64(max(block.Rows, block.Columns)))
	for j := range o {
		o[j] *= rate
		if scale[j] != 0 {
			scale[j] = math.Abs(o[j] / scale[j])
		}
	}
}

// orthogonalize works on a tall matrix's transpose, which gives the same result from a far smaller A.
func (m *muon) orthogonalize(o []float64, rows, columns int) {
	if rows > columns {
		m.turned = zeros(m.turned, len(o))
		transpose(m.turned, o, rows, columns)
		m.orthogonalize(m.turned, columns, rows)
		transpose(o, m.turned, columns, rows)
		return
	}
	for range 5 {
		m.newtonSchulz(o, rows, columns)
	}
}

func transpose(to, from []float64, rows, columns int) {
	for j, entry := range from {
		to[j%columns*rows+j/columns] = entry
	}
}

func (m *muon) newtonSchulz(o []float64, rows, columns int) {
	m.square, m.mixed, m.product = zeros(m.square, rows*rows), zeros(m.mixed, rows*rows), zeros(m.product, len(o))
	row := func(matrix []float64, i, width int) []float64 { return matrix[i*width:][:width] }
	symmetric := func(out []float64, entry func(i, k int) float64) {
		for i := range rows {
			for k := range i + 1 {
				out[i*rows+k] = entry(i, k)
				out[k*rows+i] = out[i*rows+k]
			}
		}
	}
	symmetric(m.square, func(i, k int) float64 { return dot(row(o, i, columns), row(o, k, columns)) })
	symmetric(m.mixed, func(i, k int) float64 {
		return -4.775*m.square[i*rows+k] + 2.0315*dot(row(m.square, i, rows), row(m.square, k, rows))
	})
	for i := range rows {
		for k := range rows {
			addTimes(row(m.product, i, columns), m.mixed[i*rows+k], row(o, k, columns))
		}
	}
	for j := range o {
		o[j] = 3.4445*o[j] + m.product[j]
	}
}
