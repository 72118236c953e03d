package figure

import (
	"bytes"
	"image/png"
	"testing"

	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/report"
)

func TestChineseIsDrawnInAPNG(t *testing.T) {
	cjk := installedCJK()
	if cjk == nil {
		testenv.Missing(t, "needs Noto Sans CJK")
	}
	draw := func(class string, font *Font) []byte {
		r := &report.Report{Classes: []report.Class{{Label: class, Support: 1, TP: report.ValueOf(1)}}}
		var image bytes.Buffer
		options := Options{Format: PNG, Font: font, Notify: func(n notice.Notice) { t.Errorf("%s: %s", class, n) }}
		err := WriteConfusion(&image, []report.Model{{Report: r}}, options)
		if err == nil {
			_, err = png.DecodeConfig(bytes.NewReader(image.Bytes()))
		}
		if err != nil {
			t.Fatal(err)
		}
		return image.Bytes()
	}
	// Dropped characters, or boxes in their place, would look alike.
	if bytes.Equal(draw("体育", nil), draw("财经", nil)) {
		t.Error("two labels look the same")
	}
	if bytes.Equal(draw("news", nil), draw("news", cjk)) {
		t.Error("the chosen font changes nothing")
	}
}
