package optim

// Convention names whose version of a method to follow.
type Convention string

// The conventions. TensorFlow is tf.compat.v1.train; Keras is Keras 3.
const (
	Textbook   Convention = "textbook"
	PyTorch    Convention = "pytorch"
	TensorFlow Convention = "tensorflow"
	Keras      Convention = "keras"
)

// Conventions lists them, the default first.
var Conventions = []Convention{Textbook, PyTorch, TensorFlow, Keras}

// Difference is a set of ways in which a library departs from the textbook rule.
type Difference uint8

// The differences.
const (
	// RateOutsideVelocity sums raw gradients in v and applies η afterwards. It shows only when η changes.
	RateOutsideVelocity Difference = 1 << iota
	// NoLookAhead keeps the look-ahead point itself as θ, so the gradient is taken at θ.
	NoLookAhead
	// EpsOutsideRoot divides by √G + ε in place of √(G + ε).
	EpsOutsideRoot
	// AverageStartsAtOne starts G at 1 in place of 0.
	AverageStartsAtOne
	// EpsBeforeDebias adds ε to √u before the bias correction, which makes it larger early on.
	EpsBeforeDebias
)

var differenceNames = []string{"rate_outside", "no_look_ahead", "eps_outside", "starts_at_one", "eps_before_debias"}

// Has reports whether the set holds a difference.
func (d Difference) Has(one Difference) bool { return d&one != 0 }

// Names returns the name of each difference in the set, for looking up its text.
func (d Difference) Names() []string {
	var names []string
	for bit, name := range differenceNames {
		if d.Has(1 << bit) {
			names = append(names, name)
		}
	}
	return names
}

// Library is one library's version of a method.
type Library struct {
	Differences Difference
	Defaults    []Default // only those that differ from the textbook's
	Rate        float64   // the library's default η; 0 if it has none. A convention never applies it.
	// Call is the Python that builds the optimizer, with {key} for each parameter that it takes.
	Call string
}
