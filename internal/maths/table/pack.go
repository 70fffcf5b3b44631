package table

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"io"
	"strings"
)

// Pack returns a table's text as a link's fragment holds it: raw deflate in URL-safe base64, as in web/src/core/table-text.ts.
func Pack(text string) string {
	var packed bytes.Buffer
	writer, _ := flate.NewWriter(&packed, flate.BestCompression) // Neither a valid level nor a buffer fails.
	_, _ = io.WriteString(writer, text)
	_ = writer.Close()
	return base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

// Unpack undoes Pack. It reports false if the text is damaged or longer than MaxBytes.
func Unpack(packed string) (text string, ok bool) {
	reader := flate.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(packed)))
	data, err := io.ReadAll(io.LimitReader(reader, MaxBytes+1))
	if err != nil || len(data) > MaxBytes {
		return "", false
	}
	return string(data), true
}
