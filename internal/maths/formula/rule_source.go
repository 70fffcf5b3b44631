package formula

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"downhill/internal/base/problem"
)

// source is a rule's statements, with what the code around them says.
type source struct {
	statements
	defaults map[string]float64
	// counter is the variable of a loop over the steps, and firstCount its first value.
	counter    string
	firstCount float64
	// returned is the place of the statement that a function returns, counted from 1; 0 if none.
	returned  int
	nextTheta string // as next_w
	end       int    // the position after the text
}

// result is the name that a function's return assigns.
const result = " result"

func (src *source) returns(name string) bool {
	return src.returned > 0 && src.statements[src.returned-1].readsName(name)
}

func (src *source) rename(from, to string) {
	src.statements.rename(from, to)
	if value, ok := src.defaults[from]; ok {
		src.defaults[to] = value
	}
}

const restOfLine = `[^\n]*`

var (
	functionHead = startsWith(`def +(\w+) *\(((?:[^()]|\([^()]*\))*)\)[^:\n]*:`)
	keyword      = regexp.MustCompile(`(\pL[\pL\d_]*) *(?::[^=,]*)?= *(` + numberPattern + `) *(?:,|$)`)
	// stepLoop matches Python's and pseudocode's loops over the steps. It gives the counter and its first value.
	stepLoop = startsWith(
		`for +(\w+) +in +range\( *(?:(\d+) *,)?[^\n]*:`, `for +(\w+) *= *(\d+)\b`+restOfLine, `(?:while +[^\s#]|repeat\b)`+restOfLine)
	arrayLoop = startsWith(`for +(\w+)[^\n]* in [^\n]*:`)
	// firstCall matches a test for state that has yet to be made.
	firstCall = startsWith(`if +(?:\S+ +is +None|\S+ +not +in +\S+|not +hasattr\([^\n]*\)|not +[\w.]+|len\(\S+\) *== *0) *:`)
	// idle matches a statement that has no bearing on the path. A lone "for" or "while" is what remains of "end while".
	idle = startsWith(
		`(?:class|with) [^\n]*:`, `(?:pass|for|while) *(?:#.*)?(?:\n|$)`, `print\(`+restOfLine,
		`[\w.]+\.(?:zero_|append)\(`+restOfLine, `[\w.]+ *= *(?:None\b|\{ *\}|\[ *\]|dict\(\))`)
	branch = startsWith(`(?:if|elif|else)\b`)
)

// block is the indented part under a head.
type block struct {
	indent int
	once   bool // it runs only before the first step
	loop   bool // it is the loop over the steps
}

// sourceReader reads the lines of a rule, which may be a Python function, class or loop.
type sourceReader struct {
	*scanner
	source
	blocks           []block
	inFunction       bool
	looped, pastLoop bool
}

// readSource = { head | assignments | "return" expression }, each ended by ";" or a new line
func readSource(text string) (*source, *problem.Error) {
	r := sourceReader{scanner: newRuleScanner(text)}
	r.timeLetter = "t"
	if match := otherCounter.FindStringSubmatch(r.text); match != nil {
		r.timeLetter = match[1]
	}
	r.timeIndex, r.declared = timeIndexes[r.timeLetter], map[string]float64{}
	for r.skip(); !r.finished(); r.skip() {
		r.leaveBlocks()
		if !r.head() {
			r.line()
		}
	}
	r.defaults, r.end = r.declared, r.positions[len(strings.TrimRight(r.text, " \n"))]
	if r.refusal == nil && r.timeLetter != "t" && r.timeLetter != r.counter && r.has(r.timeLetter) && !r.assigns(r.timeLetter) {
		r.fail(r.first(r.timeLetter).position, "rule.counter", "name", r.timeLetter)
	}
	return &r.source, r.refusal
}

func (r *sourceReader) indent() int {
	line := r.text[strings.LastIndexByte(r.text[:r.offset], '\n')+1:]
	return len(line) - len(strings.TrimLeft(line, " "))
}

// leaveBlocks closes those that the next statement is outside of, if it starts a line.
func (r *sourceReader) leaveBlocks() {
	before := strings.TrimRight(strings.TrimSuffix(r.text[:r.offset], "self."), " ")
	for strings.HasSuffix(before, "\n") && len(r.blocks) > 0 && r.blocks[len(r.blocks)-1].indent >= r.indent() {
		r.pastLoop = r.pastLoop || r.blocks[len(r.blocks)-1].loop
		r.blocks = r.blocks[:len(r.blocks)-1]
	}
}

// head reads a line that is no assignment, and reports whether there was one.
func (r *sourceReader) head() bool {
	position, indent := r.position(), r.indent()
	var match []string
	at := func(pattern *regexp.Regexp) bool {
		match = r.read(pattern)
		return match != nil
	}
	switch {
	case at(functionHead):
		r.beginFunction(match[1], match[2], position, indent)
	case at(stepLoop):
		r.beginLoop(match, position, indent)
	case at(arrayLoop):
		r.keys = append(r.keys, match[1])
	case at(firstCall):
		r.blocks = append(r.blocks, block{indent: indent, once: true})
	case at(branch):
		r.fail(position, "rule.branch")
	default:
		return at(idle)
	}
	return true
}

func (r *sourceReader) beginFunction(name, arguments string, position, indent int) {
	for _, pair := range keyword.FindAllStringSubmatch(strings.TrimSpace(arguments), -1) {
		r.declared[spell(pair[1])], _ = strconv.ParseFloat(pair[2], 64) // Too large a number is infinite, and refused later.
	}
	if name == "__init__" {
		r.blocks = append(r.blocks, block{indent: indent, once: true})
		return
	}
	if r.inFunction {
		r.fail(position, "rule.two_functions")
	}
	r.inFunction = true
}

// beginLoop takes the loop's body for the step, and all before it for the start.
func (r *sourceReader) beginLoop(match []string, position, indent int) {
	if r.looped {
		r.fail(position, "rule.two_loops")
	}
	for i := range r.statements {
		r.statements[i].once = true
	}
	r.looped, r.counter = true, match[1]+match[3]
	r.firstCount, _ = strconv.ParseFloat(match[2]+match[4], 64) // range(n) starts at 0.
	if strings.HasSuffix(match[0], ":") {
		r.blocks = append(r.blocks, block{indent: indent, loop: true})
	}
}

// line reads a statement that gives values.
func (r *sourceReader) line() {
	position := r.position()
	switch returns := r.accept(returning); {
	case returns && r.looped:
		r.offset += strings.IndexByte(r.rest()+"\n", '\n')
	case r.pastLoop:
		r.fail(position, "rule.after_loop")
	case r.returned > 0:
		r.fail(position, "rule.after_return")
	case returns:
		a := assignment{target: token{leaf: variable(result), text: "return", position: position}}
		a.value, a.reads = r.ruleExpression()
		r.statements = append(r.statements, a)
		r.returned = len(r.statements)
		r.offset += strings.IndexByte(r.rest()+"\n", '\n') // The state that goes with θ.
	default:
		once := slices.ContainsFunc(r.blocks, func(b block) bool { return b.once })
		for _, a := range r.assignments() {
			// Outside any function or loop, m = np.zeros_like(w) can only be meant as a start.
			a.once = once || a.filled && !r.inFunction && !r.looped
			r.statements = append(r.statements, a)
		}
	}
}
