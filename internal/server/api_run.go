package server

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"strconv"

	"downhill/internal/base/i18n"
	"downhill/internal/maths/table"
	"downhill/internal/run"
	"downhill/internal/scene"
)

// eachTrace completes the runs one at a time, so that only one is ever in memory.
func (s *Server) eachTrace(c *call, visit func(i int, trace *run.Trace) error) error {
	points := make([]run.Point, 0, c.Steps+1)
	for i := range c.Runs {
		trace := run.NewTrace(c.Spec(i), points)
		if err := trace.AdvanceIn(c.ctx, s.workers, c.Steps); err != nil {
			return err
		}
		if err := visit(i, trace); err != nil {
			return err
		}
	}
	return nil
}

// writeRows writes a piece of text for each point. Printing numbers is most of the work, so it takes turns in the pool.
func (s *Server) writeRows(c *call, out *bufio.Writer, count int, row func(text []byte, t int) []byte) error {
	const rowsPerSlice = 4096
	var text []byte
	for first := 0; first < count; first += rowsPerSlice {
		err := s.workers.Do(c.ctx, func() {
			text = text[:0]
			for t := first; t < min(count, first+rowsPerSlice); t++ {
				text = row(text, t)
			}
		})
		if err != nil {
			return err
		}
		if _, err := out.Write(text); err != nil {
			return err
		}
	}
	return nil
}

func appendNumber(text []byte, value float64) []byte {
	return strconv.AppendFloat(text, value, 'g', -1, 64)
}

func comma(text []byte, i int) []byte {
	if i > 0 {
		return append(text, ',')
	}
	return text
}

// runSummary is what /api/run says of any run, on a surface or a network.
type runSummary struct {
	Optimizer string `json:"optimizer"`
	Run       string `json:"run"`
	Label     string `json:"label"`
	Ending    string `json:"ending"`
	Why       string `json:"why"`
	run.Outcome
}

func (c *call) summary(i int, label string, outcome run.Outcome, verdict, why i18n.Message) runSummary {
	return runSummary{c.Runs[i].Method.ID, c.Runs[i].Text, label, c.language.Say(verdict), c.language.Say(why), outcome}
}

// answerRun streams its JSON: the largest scene's is 70 MB. A failed write sticks, and Flush reports it.
func (s *Server) answerRun(c *call) error {
	withPoints, err := c.number(pointsParam, 1)
	if err != nil {
		return err
	}
	out, labels := bufio.NewWriter(c.begin("application/json")), c.Labels(c.language)
	_, _ = out.WriteString(`{"link":"` + c.Link().String() + `","runs":[`)
	err = s.eachTrace(c, func(i int, trace *run.Trace) error {
		outcome := trace.Outcome()
		head, err := json.Marshal(c.summary(i, labels[i], outcome, scene.Verdict(outcome), scene.Why(&trace.Spec, outcome)))
		if err != nil {
			return err
		}
		_, _ = out.Write(append(append(comma(nil, i), head[:len(head)-1]...), `,"path":[`...))
		points := trace.Points
		if withPoints == 0 {
			points = points[max(0, len(points)-1):]
		}
		path := points
		if len(path) == 0 {
			path = []run.Point{{Vec: c.Start}} // The start has a slot even where it has no loss.
		}
		if err := s.writeRows(c, out, len(path), func(text []byte, t int) []byte {
			return append(appendNumber(append(appendNumber(append(comma(text, t), '['), path[t].X), ','), path[t].Y), ']')
		}); err != nil {
			return err
		}
		_, _ = out.WriteString(`],"loss":[`)
		err = s.writeRows(c, out, len(points), func(text []byte, t int) []byte {
			return appendNumber(comma(text, t), path[t].Loss)
		})
		_, _ = out.WriteString("]}")
		return err
	})
	if err != nil {
		return err
	}
	_, _ = out.WriteString("]}\n")
	return out.Flush()
}

func (s *Server) answerCSV(c *call) error {
	c.response.Header().Set("Content-Disposition", `attachment; filename="downhill.csv"`)
	out := bufio.NewWriter(c.begin("text/csv; charset=utf-8"))
	_, _ = out.WriteString("run,optimizer,step,x,y,loss,status,label,ending\n")
	labels := c.Labels(c.language)
	err := s.eachTrace(c, func(i int, trace *run.Trace) error {
		prefix := strconv.Itoa(i+1) + "," + trace.Method.ID + ","
		var suffix bytes.Buffer
		words := []string{"", string(trace.Status), table.AsText(labels[i]), c.language.Say(scene.Verdict(trace.Outcome()))}
		if err := csv.NewWriter(&suffix).WriteAll([][]string{words}); err != nil {
			return err
		}
		if len(trace.Points) == 0 {
			start := appendNumber(append(appendNumber([]byte(prefix+"0,"), c.Start.X), ','), c.Start.Y)
			_, _ = out.Write(append(start, ","+suffix.String()...))
		}
		return s.writeRows(c, out, len(trace.Points), func(text []byte, t int) []byte {
			text = strconv.AppendInt(append(text, prefix...), int64(t), 10)
			for _, value := range [...]float64{trace.Points[t].X, trace.Points[t].Y, trace.Points[t].Loss} {
				text = appendNumber(append(text, ','), value)
			}
			return append(text, suffix.Bytes()...)
		})
	})
	if err != nil {
		return err
	}
	return out.Flush()
}
