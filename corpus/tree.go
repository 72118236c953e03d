package corpus

import (
	"bytes"
	"context"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/work/parallel"
	"github.com/assay/assay/internal/work/progress"
)

// A tree is the files of a folder or an archive.
type tree struct {
	name    string
	format  string // "folder", "tar" or "zip"
	files   []file
	passed  []string // paths that hold no text of the corpus; a folder's ends in a slash
	release func()
}

// A file is one of a tree's files.
type file struct {
	path    string // below the tree, with slashes
	size    int64
	content content
	// Set by arrange:
	split, class string
	below        int // where the part of path below the split's folder starts
}

// A content can be opened many times, also at once. A *zip.File is one.
type content interface {
	Open() (io.ReadCloser, error)
}

// nameOf is the name of a file in rows and messages.
func (t *tree) nameOf(path string) string { return strings.TrimSuffix(t.name, "/") + "/" + path }

// admits reports whether path could hold a text, and notes it if not.
func (t *tree) admits(path string) bool {
	end := 0
	for name := range strings.SplitAfterSeq(path, "/") {
		end += len(name)
		if strings.HasPrefix(name, ".") && name != "../" || slices.Contains(neverTexts, name) {
			if n := len(t.passed); n == 0 || t.passed[n-1] != path[:end] {
				t.passed = append(t.passed, path[:end])
			}
			return false
		}
	}
	return true
}

// neverTexts are what operating systems leave behind, and IMDB's unlabelled reviews.
var neverTexts = []string{"__MACOSX/", "Thumbs.db", "desktop.ini", "unsup/"}

// A folderStore reads class folders, a file to a row.
type folderStore struct {
	*tree
	texts    []file // of one split, or of all
	encoding input.Encoding
}

func (p *folderStore) close() { p.release() }

func (p *folderStore) labelled() bool {
	return !slices.ContainsFunc(p.texts, func(f file) bool { return f.class == "" })
}

func (p *folderStore) multilabel() bool { return false }

// has reports whether any text is in split, which is "" outside all splits.
func (p *folderStore) has(split string) bool {
	return slices.ContainsFunc(p.texts, func(f file) bool { return f.split == split })
}

func (p *folderStore) only(split string) *folderStore {
	texts := slices.DeleteFunc(slices.Clone(p.texts), func(f file) bool { return f.split != split })
	return &folderStore{p.tree, texts, p.encoding}
}

// sample takes files at even steps, since the first ones are all of one class.
func (p *folderStore) sample() []string {
	const mostBytes = 1 << 20
	var texts []string
	var buf bytes.Buffer
	for i, size := 0, 0; i < len(p.texts) && size < mostBytes; i += len(p.texts)/sampleRows + 1 {
		if text, err := p.text(&buf, p.texts[i]); err == nil {
			texts, size = append(texts, text), size+len(text)
		}
	}
	return texts
}

func (p *folderStore) scan(ctx context.Context, r reading) error {
	task := progress.Start(ctx, "reading "+path.Base(p.name), int64(len(p.texts)))
	defer task.Done()
	groups := batches(p.texts, func(f file) int64 { return f.size })
	return parallel.Ordered(ctx, groups, func(worker int, files []file) (func() error, error) {
		defer task.Add(int64(len(files)))
		b := batch{rows: make([]Row, 0, len(files)), store: p}
		var buf bytes.Buffer
		var faults []*input.Error
		for _, f := range files {
			row, err := p.row(&buf, f, r.labels, worker)
			if bad, ok := errors.AsType[*input.Error](err); ok && bad.Line > 0 {
				faults = append(faults, bad)
			} else if err != nil {
				return nil, err
			} else if b.rows = append(b.rows, row); r.records {
				b.records = append(b.records, p.record(f, &buf))
			}
		}
		emit, err := r.work(worker, b)
		return func() error {
			if err := r.bad.Add(faults...); err != nil {
				return err
			}
			return emit()
		}, err
	}, call)
}

// record is a file's split, its path below that and its content in UTF-8, with
// a zero byte after each of the first two. buf holds the content as it was read.
func (p *folderStore) record(f file, buf *bytes.Buffer) []byte {
	content, _ := p.encoding.Decode(f.path, buf.Bytes()) // it has been decoded before
	return []byte(f.split + "\x00" + f.path[f.below:] + "\x00" + content)
}

// row reads one file. An error with a line is a bad row; any other ends the reading.
func (p *folderStore) row(buf *bytes.Buffer, f file, labels *labeller, worker int) (Row, error) {
	text, err := p.text(buf, f)
	row := Row{Text: text, File: p.nameOf(f.path), Line: 1}
	if f.class == "" {
		row.ID = f.path
	} else if err == nil {
		row.Labels, err = labels.parse(worker, []byte(f.class), wholeCell)
	}
	return row, input.At(row.File, 1, err)
}

// text decodes a file, with line feeds for line endings and without the last one.
func (p *folderStore) text(buf *bytes.Buffer, f file) (string, error) {
	if err := p.read(buf, f); err != nil {
		return "", err
	}
	text, err := p.encoding.Decode(p.nameOf(f.path), buf.Bytes())
	return strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), err
}

// read replaces what buf holds with a file's bytes.
func (t *tree) read(buf *bytes.Buffer, f file) error {
	if f.size > input.MaxLine {
		return input.At(t.nameOf(f.path), 1, longText.Err(input.MaxLine>>20))
	}
	return input.At(t.nameOf(f.path), 0, readContent(buf, f.content))
}

// readContent replaces what buf holds with the bytes of c.
func readContent(buf *bytes.Buffer, c content) error {
	r, err := c.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	buf.Reset()
	_, err = buf.ReadFrom(r)
	return err
}
