package table

import "regexp"

var formulaStart = regexp.MustCompile(`(^\s*|[;\t\r\n]\s*)([=+\-@＝＋－＠])`)

// AsText keeps a spreadsheet from reading a cell of a CSV as a formula, also one that splits cells at semicolons.
func AsText(cell string) string { return formulaStart.ReplaceAllString(cell, "$1'$2") }
