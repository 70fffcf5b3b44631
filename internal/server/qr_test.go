package server_test

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode"

	"downhill/internal/server"
)

// scanQR paints the SVG's squares, and reads them with another library than the one that chose them.
func scanQR(t *testing.T, svg string) string {
	t.Helper()
	const scale = 4
	pixels := func(text string) int {
		modules, _ := strconv.Atoi(text) // The patterns match only digits.
		return scale * modules
	}
	picture, _ := gozxing.NewSquareBitMatrix(pixels(regexp.MustCompile(`viewBox="0 0 (\d+)`).FindStringSubmatch(svg)[1]))
	for _, square := range regexp.MustCompile(`M(\d+) (\d+)h1v1h-1`).FindAllStringSubmatch(svg, -1) {
		if err := picture.SetRegion(pixels(square[1]), pixels(square[2]), scale, scale); err != nil {
			t.Fatal(err)
		}
	}
	bitmap, _ := gozxing.NewBinaryBitmapFromImage(picture)
	read, err := qrcode.NewQRCodeReader().Decode(bitmap, map[gozxing.DecodeHintType]any{gozxing.DecodeHintType_PURE_BARCODE: true})
	if err != nil {
		t.Fatal(err)
	}
	return read.GetText()
}

func TestAQRCodeScansToItsAddress(t *testing.T) {
	s := start(t, server.Config{PublicURL: &url.URL{Scheme: "https", Host: "Example.org:443"}})
	for _, address := range []string{
		"https://example.org/?v=1&f=x%5E2%2By&run=adam,lr:1e+2#data=a-b_c",
		s.url + "/room/1",
		"https://example.org/?" + strings.Repeat("run=adam,lr:0.1&", 125),
	} {
		if got := scanQR(t, s.get("/qr.svg?to="+url.QueryEscape(address)).body); got != address {
			t.Errorf("scanned %q, want %q", got, address)
		}
	}
}

func TestAQRCodeIsRefusedWithTheCause(t *testing.T) {
	s := start(t, server.Config{})
	for address, want := range map[string]string{
		"": "on this server", "https://example.org/": "on this server", s.url + "@example.org/": "on this server",
		s.url + "/" + strings.Repeat("a", 2954): "too long",
	} {
		if got := s.get("/qr.svg?to=" + address); got.status != 400 || !strings.Contains(got.body, want) {
			t.Errorf("%.60s: %+v", address, got)
		}
	}
}
