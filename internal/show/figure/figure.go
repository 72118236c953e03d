// Package figure draws curves and confusion matrices as SVG or PNG, with gonum/plot.
package figure

import (
	"image/color"
	"image/png"
	"io"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/assay/assay/internal/score/curves"
	"github.com/assay/assay/internal/show/phrase"
	"github.com/assay/assay/notice"
)

// A Format is a kind of image file, by its extension.
type Format string

// The formats.
const (
	SVG Format = ".svg"
	PNG Format = ".png"
)

// Options say how to write a figure.
type Options struct {
	Format Format
	// Font is the first choice for the text of a PNG. It may be nil.
	Font     *Font
	Language notice.Language
	// Zoom is the share of each axis that a ROC or PR curve shows, at its best corner. Zero shows all.
	Zoom float64
	// Notify is told of whatever the figure cannot show.
	Notify notice.Sink
}

// checkZoom refuses a zoom that the kind of curve cannot have.
func (o Options) checkZoom(kind curves.Kind) error {
	const closest = 0.001
	switch {
	case o.Zoom == 0:
		return nil
	case !(o.Zoom >= closest && o.Zoom <= 1):
		return badZoom.Err(closest)
	case kind != curves.ROC && kind != curves.PR:
		return noCorner.Err(string(kind))
	}
	return nil
}

const margin = 10 * vg.Length(1)

// dotsPerInch is lower for a figure that must be shrunk to fit a page, where it still gets 300.
func dotsPerInch(side vg.Length) int {
	const least, full, page = 150, 300, 7 * vg.Inch
	return max(least, int(full*min(1, page/side)))
}

// The colours follow Okabe and Ito's palette for colour-blind readers.
var (
	blue    = color.NRGBA{0x00, 0x72, 0xb2, 0xff}
	orange  = color.NRGBA{0xd5, 0x5e, 0x00, 0xff}
	green   = color.NRGBA{0x00, 0x9e, 0x73, 0xff}
	pink    = color.NRGBA{0xc5, 0x6a, 0x9c, 0xff}
	gold    = color.NRGBA{0xd9, 0x94, 0x00, 0xff}
	palette = []color.Color{blue, orange, green, pink, gold}
)

// A sheet is a figure that is being made.
type sheet struct {
	Options
	text *typesetter
}

func newSheet(o Options) *sheet { return &sheet{o, newTypesetter(o)} }

func (s *sheet) t(format string, args ...string) string {
	return phrase.In(s.Language, format, args...)
}

func (s *sheet) newPlot(title, x, y string) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text, p.Title.Padding = title, x, y, 8
	s.text.set(&p.Title.TextStyle, 11)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		s.text.set(&axis.Label.TextStyle, 10)
		s.text.set(&axis.Tick.Label, 9)
		axis.Label.Padding, axis.Tick.Length = 4, 3
	}
	return p
}

// write paints on a canvas of the given size, which gets a margin.
func (s *sheet) write(w io.Writer, width, height vg.Length, paint func(draw.Canvas)) error {
	width, height = width+2*margin, height+2*margin
	paintOn := func(whole draw.Canvas) {
		paint(draw.Crop(whole, margin, -margin, margin, -margin))
		if len(s.text.missing) > 0 {
			s.Notify.Tell(missingGlyphs.With(s.text.missing))
		}
	}
	if s.Format == PNG {
		canvas := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dotsPerInch(max(width, height))))
		paintOn(draw.New(canvas))
		encoder := png.Encoder{CompressionLevel: png.BestSpeed} // a large matrix has millions of pixels
		return encoder.Encode(w, canvas.Image())
	}
	canvas := vgsvg.New(width, height)
	whole := draw.New(canvas)
	whole.SetColor(color.White)
	whole.Fill(whole.Path())
	paintOn(whole)
	var svg strings.Builder
	if _, err := canvas.WriteTo(&svg); err != nil {
		return err
	}
	// gonum names one family, which most viewers lack. Arial has the same widths.
	const family, others = `style="font-family:Liberation Sans`, ",Arial,Helvetica,Noto Sans CJK SC,PingFang SC,Microsoft YaHei,sans-serif"
	_, err := io.WriteString(w, strings.ReplaceAll(svg.String(), family+";", family+others+";"))
	return err
}
