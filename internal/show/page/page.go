// Package page writes a result as one HTML file that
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
	// Paths are those of the inputs. The page leaves out their folders, which mean nothing to whoever is sent it.
	Paths []string
	// Notices are all that the job had to say. The page shows them with those of the result, each once.
	Notices []notice.Notice
}

// A document is the content of a page.
type document struct {
	Kind, Subject string
	Facts         []string
	Verdicts      []verdict
	Tiles         []tile
	TilesHelp     string
	Headline      *table
	Notices       []notice.Notice // of the result
	Sections      []section
}

// A verdict is decided if a test found a difference.
type verdict struct {
	Text    string
	Decided bool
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
		if s.Confusion != nil || s.Verdict != nil || len(s.Tiles)+len(s.Charts)+len(s.Tables) > 0 {
			d.Sections = append(d.Sections, s)
		}
	}
}

func (a *author) write(w io.Writer, d *document) error {
	functions := template.FuncMap{"t": a.t, "count": count[int], "tileWidth": tileWidth}
	layout, err := template.New("page.html").Funcs(functions).ParseFS(assets, "assets/*.html")
	if err != nil {
		return err
	}
	if d.Subject == "" {
		d.Kind, d.Subject = "", d.Kind
	}
	tag, notices := "en", slices.Concat(a.Notices, d.Notices)
	if a.Language == notice.Chinese {
		tag = "zh-Hans"
	}
	script := asset("page.js")
	hash := sha256.Sum256([]byte(script))
	return layout.Execute(w, struct {
		*document
		Warnings, Notes      []string
		Language, ScriptHash string
		Style                template.CSS
		Script               template.JS
	}{
		d, a.sentences(notice.Warning, notices), a.sentences(notice.Note, notices),
		tag, base64.StdEncoding.EncodeToString(hash[:]), template.CSS(asset("page.css")), template.JS(script),
	})
}
