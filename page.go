package assay

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/internal/show/page"
	"github.com/assay/assay/notice"
)

// Page asks for a result as a web page too.
type Page struct {
	HTML string `json:"html" option:"output" help:"also write the result as a web page, complete in one FILE"`
}

func (o *Page) check() error {
	if o.HTML == "-" {
		return pageNeedsFile.Err()
	}
	return nil
}

// pageOptions describes the page of a result that is now complete, and came from these inputs.
func (j *job) pageOptions(inputs []string, digits int) page.Options {
	paths := slices.DeleteFunc(slices.Clone(inputs), func(path string) bool { return path == "-" })
	names := layout.BriefPaths(paths)
	if len(names) > 3 {
		names = []string{names[0], "…", names[len(names)-1]}
	}
	return page.Options{
		Language: j.Lang, Syntax: j.Syntax, Subject: cmp.Or(strings.Join(names, ", "), "stdin"), Digits: digits,
		Paths: paths, Notices: slices.Clone(j.told),
	}
}

// writePage stages a page, if it has a path.
func (j *job) writePage(path string, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	return j.write(path, write)
}

var pageNeedsFile = notice.Define(notice.Misuse, "page_needs_file",
	"{--html} needs the name of a file, since stdout has the result", "{--html} 需要文件名，因为标准输出用来写结果")
