package assay

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay/assay/internal/show/figure"
	"github.com/assay/assay/notice"
)

// Drawing says how to draw a curve whose output is an image.
type Drawing struct {
	Font string  `json:"font" help:"draw the text of a PNG with this .ttf, .otf or .ttc FILE (default: for Chinese, an installed Noto Sans CJK)"`
	Zoom float64 `json:"zoom" help:"draw only this SHARE of each axis of roc or pr, at the best corner, such as 0.1"`
}

var otherImages = []string{".pdf", ".eps", ".jpg", ".jpeg", ".gif", ".tif", ".tiff", ".webp", ".bmp", ".html"}

// figureOptions returns nil if the output's name does not ask for a figure.
func (o *Drawing) figureOptions(j *job, output string, format Format) (_ *figure.Options, err error) {
	extension := strings.ToLower(filepath.Ext(output))
	options := &figure.Options{Format: figure.Format(extension), Language: j.Lang, Zoom: o.Zoom, Notify: j.tell}
	isFigure := options.Format == figure.SVG || options.Format == figure.PNG
	switch {
	case slices.Contains(otherImages, extension):
		return nil, otherImage.Err(extension)
	case !isFigure && o.Font != "":
		return nil, needsFigure.Err("font")
	case !isFigure && o.Zoom != 0:
		return nil, needsFigure.Err("zoom")
	case !isFigure:
		return nil, nil
	case format != "":
		return nil, formatOfFigure.Err(output)
	case o.Font == "":
		return options, nil
	}
	if options.Font, err = figure.ReadFont(o.Font); err == nil && options.Format == figure.SVG {
		j.tell(fontUnused.With())
	}
	return options, err
}

var (
	otherImage = notice.Define(notice.Misuse, "figure_other_image",
		"a figure is written as .svg or .png, not as {extension}", "图只能写成 .svg 或 .png，不能是 {extension}")
	needsFigure = notice.Define(notice.Misuse, "needs_figure",
		"{--$option} is for a figure: add {--output NAME.png}", "{--$option} 只用于图：请加 {--output NAME.png}")
	formatOfFigure = notice.Define(notice.Misuse, "format_of_figure",
		"{--format} is for the points, and {path} is a figure", "{--format} 只用于数据点，而 {path} 是图")
	fontUnused = notice.Define(notice.Note, "font_unused",
		"{--font} is not used: the text of an SVG is drawn with the fonts of whoever views it",
		"未使用 {--font}：SVG 中的文字由查看者的字体绘制")
)
