package templates

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"downhill/internal/maths/param"
	"downhill/internal/maths/table"
	"downhill/internal/scene"
	"downhill/internal/surface"
)

func roles(s *scene.Scene) []string {
	return append([]string{"X", "X′"}[:s.Description.Model.Features], "Y")
}

func columnName(ctx context.Context, own *scene.Table, column int) string {
	return cmp.Or(own.Names[column], t(ctx, "table.column", "number", column+1))
}

// equation spells the model in the names of the table's columns.
func equation(ctx context.Context, s *scene.Scene) string {
	names := roles(s)
	for i := range names {
		if s.Table != nil {
			names[i] = cmp.Or(s.Table.Names[s.Table.Chosen[i]], names[i])
		}
	}
	target := names[len(names)-1]
	if s.Description.Model.Binary {
		class := "1"
		if s.Table != nil && s.Table.Classes[1] != nil {
			class = s.Table.Classes[1][1]
		}
		target += " = " + class
	}
	return t(ctx, "equation."+s.Description.ID, "X", names[0], "X2", names[1], "Y", target)
}

// asRead spells a cell as the number that it became.
func asRead(own *scene.Table, column, row int) string {
	value := own.First[column][row]
	text := strings.ReplaceAll(param.Format(param.Round(value, 10)), "-", "−")
	if classes := own.Classes[column]; classes != nil {
		return classes[int(value)] + " → " + text
	}
	return text
}

// leftOut has a sentence for each reason why rows were left out.
func leftOut(ctx context.Context, own *scene.Table) (sentences []string) {
	const mostListed = 6
	for _, why := range []table.Why{table.Gap, table.Summary, table.Note, table.Title} {
		var lines []string
		for _, row := range own.LeftOut {
			if row.Why == why {
				lines = append(lines, strconv.Itoa(row.Line))
			}
		}
		count := len(lines)
		if count > mostListed {
			lines = append(lines[:mostListed], "…")
		}
		if count > 0 {
			id := "left_out.several"
			if count == 1 {
				id = "left_out.single"
			}
			sentences = append(sentences, t(ctx, id, "count", count, "why", t(ctx, "left_out."+string(why)), "lines", strings.Join(lines, ", ")))
		}
	}
	if own.Fault != nil {
		sentences = append(sentences, t(ctx, "left_out.column", "fault", *own.Fault))
	}
	return sentences
}

// sameColumns lists the surfaces on which a choice of columns made for a model still holds.
func sameColumns(model *surface.Model) string {
	var ids []string
	for _, other := range surface.Catalogue {
		if other.Model != nil && other.Model.Features == model.Features && (model.Binary || !other.Model.Binary) {
			ids = append(ids, other.ID)
		}
	}
	return strings.Join(ids, " ")
}
