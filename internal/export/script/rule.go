package script

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"downhill/internal/optim"
)

// rule is a method's equations in NumPy.
type rule struct {
	Setup, Update []string
	// Guarded is set when the run divides 0 by 0, which must then give 0.
	Guarded bool

	known map[string]bool // names that have a value by the time they are read
	read  map[string]bool
	start map[string]float64
}

func spellRule(s optim.Settings, guarded bool) (rule, error) {
	optimizer := optim.New(s)
	optimizer.Eta = s.Rate
	r := rule{
		Guarded: guarded,
		known:   map[string]bool{"t": true, "theta": true, "g": true, "h": true, "newton": true},
		read:    map[string]bool{},
		start:   optimizer.Terms(&optimizer.X),
	}
	for _, equation := range s.Method.Equations(&s) {
		name, value, _ := strings.Cut(equation, " = ")
		tree, err := parser.ParseExpr(value)
		if err != nil {
			return r, err
		}
		r.Update = append(r.Update, name+" = "+r.spell(tree))
		r.known[name] = true
	}
	// Parameters come before state.
	isState := func(line string) int {
		if name, _, _ := strings.Cut(line, " = "); s.Method.Param(name) == nil {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(r.Setup, func(a, b string) int { return isState(a) - isState(b) })
	return r, nil
}

// Reads reports whether any equation uses a name.
func (r *rule) Reads(name string) bool { return r.read[name] }

// spell translates an expression, and sets up each name that it reads before any equation gives it a value.
func (r *rule) spell(tree ast.Expr) string {
	switch e := tree.(type) {
	case *ast.Ident:
		r.read[e.Name] = true
		if !r.known[e.Name] {
			r.known[e.Name] = true
			r.Setup = append(r.Setup, e.Name+" = "+float(r.start[e.Name]))
		}
		return e.Name
	case *ast.ParenExpr:
		return "(" + r.spell(e.X) + ")"
	case *ast.UnaryExpr:
		return e.Op.String() + r.spell(e.X)
	case *ast.BinaryExpr:
		left, right := r.spell(e.X), r.spell(e.Y)
		if e.Op == token.QUO && r.Guarded {
			return "divide(" + left + ", " + right + ")"
		}
		if e.Op == token.MUL || e.Op == token.QUO {
			return left + e.Op.String() + right
		}
		return left + " " + e.Op.String() + " " + right
	case *ast.CallExpr:
		return r.spellCall(e)
	default:
		return tree.(*ast.BasicLit).Value
	}
}

func (r *rule) spellCall(call *ast.CallExpr) string {
	name := call.Fun.(*ast.Ident).Name
	arguments := make([]string, len(call.Args))
	for i, argument := range call.Args {
		arguments[i] = r.spell(argument)
		if _, compound := argument.(*ast.BinaryExpr); compound && name == "pow" {
			arguments[i] = "(" + arguments[i] + ")"
		}
	}
	switch name {
	case "pow":
		return arguments[0] + "**" + arguments[1]
	case "when":
		return "(" + arguments[1] + " if " + arguments[0] + " else " + arguments[2] + ")"
	case "max":
		name = "maximum"
	}
	return "np." + name + "(" + strings.Join(arguments, ", ") + ")"
}
