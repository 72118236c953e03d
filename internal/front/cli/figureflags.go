package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay/assay/internal/show/figure"
)

// figureFlags say how to draw a curve whose output is an image.
type figureFlags struct {
	cmd  *cobra.Command
	font string
}

func (f *figureFlags) register(cmd *cobra.Command) {
	f.cmd = cmd
	cmd.Flags().StringVar(&f.font, "font", "", "draw the text of a PNG with this .ttf, .otf or .ttc `FILE` (default: for Chinese, an installed Noto Sans CJK)")
}

// options returns nil if the output's name does not ask for a figure.
func (f *figureFlags) options(a *app, output string) (o *figure.Options, err error) {
	extension := strings.ToLower(filepath.Ext(output))
	o = &figure.Options{Format: figure.Format(extension), Note: a.note}
	isFigure := o.Format == figure.SVG || o.Format == figure.PNG
	switch {
	case slices.Contains([]string{".pdf", ".eps", ".jpg", ".jpeg", ".gif", ".tif", ".tiff", ".webp", ".bmp", ".html"}, extension):
		return nil, usagef("a figure is written as .svg or .png, not as %s", extension)
	case !isFigure && f.font != "":
		return nil, usagef("--font is for a figure: add -o NAME.png")
	case !isFigure:
		return nil, nil
	case f.cmd.Flags().Changed("format"):
		return nil, usagef("--format is for the points, and %s is a figure", output)
	case f.font == "":
		return o, nil
	}
	if o.Font, err = figure.ReadFont(f.font); err == nil && o.Format == figure.SVG {
		a.note("--font is not used: the text of an SVG is drawn with the fonts of whoever views it")
	}
	return o, err
}
