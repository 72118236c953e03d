// Package page writes a report, a comparison or a survey as one HTML file that
// needs nothing else and makes no request.
//
// Go code decides what a page says and works out every number and coordinate.
// The templates only lay that out, so a page reads well without its script.
package page

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"slices"

	"github.com/assay/assay/notice"
)

//go:embed assets
var assets embed.FS

func asset(name string) string {
	content, _ := assets.ReadFile("assets/" + name) // it is embedded
	return string(content)
}

// Options say how to write a page.
type Options struct {
	Language notice.Language
	Syntax   notice.Syntax // in which notices name options
	Subject  string        // what the page is about, such as a file's name
	Digits   int           // decimals, if more than four
	// Notices are all that the job had to say. The page shows them with those of the result, each once.
	Notices []notice.Notice
}

// mostWarnings is how many a page lists.
const mostWarnings = 100

// A document is the content of a page.
type document struct {
	Kind, Subject string
	Facts         []string
	Verdicts      []verdict
	Tiles         []tile
	TilesHelp     string
	Headline      *table
	Warnings      []string
	MoreWarnings  int // than Warnings holds
	Sections      []section
}

// A tile is a headline number.
type tile struct{ Name, Value, Detail string }

// A section shows those of its parts that it has, in this order.
type section struct {
	ID, Title string
	Verdict   *verdict
	Tiles     []tile
	Confusion *confusion
	Slider    *slider
	Charts    []*chart
	Tables    []*table
	Help      string
}

// add appends the sections that have something to show.
func (d *document) add(sections ...section) {
	for _, s := range sections {
		s.Charts = slices.DeleteFunc(s.Charts, func(c *chart) bool { return c == nil })
		s.Tables = slices.DeleteFunc(s.Tables, func(t *table) bool { return t == nil || len(t.Rows) == 0 })
		if s.Confusion != nil || len(s.Tiles)+len(s.Charts)+len(s.Tables) > 0 {
			d.Sections = append(d.Sections, s)
		}
	}
}

// An author puts results into words and numbers of one language.
type author struct {
	*translator
	Options
}

func newAuthor(o Options) *author {
	o.Digits = max(o.Digits, 4)
	return &author{newTranslator(o.Language), o}
}

func (a *author) write(w io.Writer, d *document) error {
	if more := len(d.Warnings) + d.MoreWarnings - mostWarnings; more > 0 {
		d.Warnings = append(d.Warnings[:mostWarnings], a.t("%s more are in the output of --format json.", count(more)))
	}
	layout, err := template.New("page.html").Funcs(template.FuncMap{"t": a.t}).ParseFS(assets, "assets/*.html")
	if err != nil {
		return err
	}
	script := asset("page.js")
	hash := sha256.Sum256([]byte(script))
	return layout.Execute(w, struct {
		*document
		Language, ScriptHash string
		Style                template.CSS
		Script               template.JS
	}{d, a.tag, base64.StdEncoding.EncodeToString(hash[:]), template.CSS(asset("page.css")), template.JS(script)})
}
