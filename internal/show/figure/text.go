package figure

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/assay/assay/internal/show/layout"
)

var sans = font.Font{Typeface: "Liberation", Variant: "Sans"}

// captions makes each of a user's names one short line, of characters that XML allows.
func captions(names []string, width int) []string {
	forXML := strings.NewReplacer("\ufffe", `\ufffe`, "\uffff", `\uffff`)
	lines := make([]string, len(names))
	for i, name := range names {
		lines[i] = forXML.Replace(layout.Escape(name))
	}
	return layout.Distinct(lines, width)
}

// modelCaptions also leaves out the folder that the models' files share.
func modelCaptions(models []string) []string {
	brief, names := layout.WithoutSharedFolder(models), make([]string, len(models))
	for i, model := range models {
		names[i] = brief.Replace(model)
	}
	return captions(names, 50)
}

// A typesetter is a text.Handler for single lines that takes each character
// from the first font that has it. gonum's own has one font, and drops what that lacks.
type typesetter struct {
	text.Plain
	format  Format
	faces   []*sfnt.Font
	cjk     func() *Font
	missing []string
	buffer  sfnt.Buffer
}

func newTypesetter(o Options) *typesetter {
	t := &typesetter{Plain: text.Plain{Fonts: font.DefaultCache}, format: o.Format, cjk: sync.OnceValue(installedCJK)}
	if o.Font != nil && o.Format == PNG {
		t.faces = append(t.faces, o.Font.face)
	}
	t.faces = append(t.faces, t.Fonts.Lookup(sans, 0).Face)
	return t
}

func (t *typesetter) set(style *text.Style, size vg.Length) {
	style.Font, style.Handler = font.From(sans, size), t
}

// advance is the width of a character in ems, if the face has it.
func (t *typesetter) advance(face *sfnt.Font, r rune) (ems float64, ok bool) {
	const em = 1000
	glyph, err := face.GlyphIndex(&t.buffer, r)
	if err != nil || glyph == 0 {
		return 0, false
	}
	if _, err := face.LoadGlyph(&t.buffer, glyph, fixed.I(em), nil); err != nil { // a coloured emoji, say
		return 0, false
	}
	width, err := face.GlyphAdvance(&t.buffer, glyph, fixed.I(em), xfont.HintingNone)
	return float64(width) / float64(fixed.I(em)), err == nil
}

// A run is some text in one face.
type run struct {
	face *sfnt.Font
	text string
	ems  float64
}

// place finds the face for a character. That of an SVG is left to its viewer.
func (t *typesetter) place(r rune) (run, bool) {
	for _, face := range t.faces {
		if ems, ok := t.advance(face, r); ok {
			return run{face, string(r), ems}, true
		}
	}
	if t.format == SVG {
		return run{t.faces[0], string(r), float64(layout.Width(string(r))) / 2}, true
	}
	if cjk := t.cjk(); cjk != nil {
		ems, ok := t.advance(cjk.face, r)
		return run{cjk.face, string(r), ems}, ok
	}
	return run{}, false
}

func (t *typesetter) runs(line string) (runs []run, ems float64) {
	add := func(next run) {
		last := len(runs) - 1
		if last >= 0 && runs[last].face == next.face {
			runs[last].text, runs[last].ems = runs[last].text+next.text, runs[last].ems+next.ems
		} else {
			runs = append(runs, next)
		}
		ems += next.ems
	}
	for _, r := range line {
		if next, ok := t.place(r); ok {
			add(next)
			continue
		}
		if !slices.Contains(t.missing, string(r)) {
			t.missing = append(t.missing, string(r))
		}
		for _, ascii := range fmt.Sprintf("[%U]", r) {
			next, _ := t.place(ascii)
			add(next)
		}
	}
	return runs, ems
}

// Box implements text.Handler.
func (t *typesetter) Box(line string, f font.Font) (width, height, depth vg.Length) {
	_, ems := t.runs(line)
	extents := t.Extents(f)
	return vg.Length(ems) * f.Size, extents.Ascent, extents.Descent
}

// Draw implements text.Handler.
func (t *typesetter) Draw(c vg.Canvas, line string, style text.Style, at vg.Point) {
	runs, ems := t.runs(line)
	extents, size := t.Extents(style.Font), style.Font.Size
	c.Push()
	defer c.Pop()
	c.SetColor(style.Color)
	if style.Rotation != 0 {
		c.Rotate(style.Rotation)
		sin, cos := math.Sincos(style.Rotation)
		at = vg.Point{X: at.Y*vg.Length(sin) + at.X*vg.Length(cos), Y: at.Y*vg.Length(cos) - at.X*vg.Length(sin)}
	}
	at.X += vg.Length(style.XAlign) * vg.Length(ems) * size
	at.Y += vg.Length(style.YAlign)*(extents.Ascent+extents.Descent) + size - extents.Ascent // where axes and legends expect it
	for _, r := range runs {
		c.FillString(font.Face{Font: style.Font, Face: r.face}, at, r.text)
		at.X += vg.Length(r.ems) * size
	}
}
