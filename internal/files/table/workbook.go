package table

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/text/label"
)

// MaxWorkbook is the most bytes that a workbook may expand to.
const MaxWorkbook = 256 << 20

// IsWorkbook tells a workbook from other zip archives. Nothing of f may have been read.
func IsWorkbook(f *input.File) bool {
	if f.Extension() == ".xlsx" {
		return true
	}
	whole, err := f.Whole()
	if err != nil {
		return false
	}
	archive, err := zip.NewReader(whole, whole.Size())
	return err == nil && slices.ContainsFunc(archive.File, func(part *zip.File) bool { return part.Name == "xl/workbook.xml" })
}

// A sheet is the source of a Workbook table.
type sheet struct {
	file        string
	book        *excelize.File
	name        string
	hasBooleans bool
	header      []string
	headerLine  int
	width       int
}

func (t *Table) openWorkbook(ctx context.Context, f *input.File) (err error) {
	defer recoverAs(&err, "workbook")
	s := &sheet{file: f.Name}
	if err := s.load(ctx, f); err != nil {
		return err
	}
	rows, err := t.chooseSheet(s)
	if err != nil {
		return err
	}
	if header := t.findHeader(rows); header >= 0 {
		s.header, s.headerLine, rows = rows[header].cells, rows[header].line, rows[header+1:]
	}
	t.Format, t.source, s.width = Workbook, s, len(t.Columns)
	t.Sample = t.sample(func(b *Block, columns []int) { s.fill(b, rows, columns) })
	return nil
}

func (s *sheet) load(ctx context.Context, f *input.File) error {
	whole, err := f.Whole()
	if err != nil {
		return err
	}
	if !IsWorkbook(f) {
		return errors.New("this is a zip archive, not a table or an .xlsx workbook")
	}
	if err := checkParts(ctx, whole); err != nil {
		return err
	}
	// With equal limits, excelize keeps every part in memory and leaves no temporary file.
	s.book, err = excelize.OpenReader(whole, excelize.Options{UnzipSizeLimit: MaxWorkbook, UnzipXMLSizeLimit: MaxWorkbook})
	if err != nil {
		return fmt.Errorf("this workbook is damaged: %w", err)
	}
	// Excelize takes faulty XML for the end of a sheet.
	for name, part := range s.book.Pkg.Range {
		path, _ := name.(string)
		if content, ok := part.([]byte); ok && isSheet(path) {
			if err := checkXML(ctx, bytes.NewReader(content)); err != nil {
				return fmt.Errorf("this workbook is damaged in %s: %w", path, err)
			}
			s.hasBooleans = s.hasBooleans || bytes.Contains(content, []byte(`t="b"`))
		}
	}
	return nil
}

func isSheet(path string) bool {
	return strings.HasPrefix(path, "xl/worksheets/") && strings.HasSuffix(path, ".xml")
}

// checkParts applies the limits before excelize parses the styles and the like.
// Other faults are left to it, since most parts are never read.
func checkParts(ctx context.Context, whole *io.SectionReader) error {
	archive, err := zip.NewReader(whole, whole.Size())
	if err != nil {
		return fmt.Errorf("this workbook is damaged: %w", err)
	}
	var size uint64
	for _, part := range archive.File {
		if size += min(part.UncompressedSize64, MaxWorkbook+1); size > MaxWorkbook {
			return fmt.Errorf("a workbook may expand to at most %d MiB. Save the sheet as CSV", MaxWorkbook>>20)
		}
	}
	for _, part := range archive.File {
		if isSheet(part.Name) || !strings.HasSuffix(part.Name, ".xml") && !strings.HasSuffix(part.Name, ".rels") {
			continue
		}
		if content, err := part.Open(); err == nil && errors.Is(checkXML(ctx, content), errDeepXML) {
			return fmt.Errorf("this workbook is damaged in %s: %w", part.Name, errDeepXML)
		}
	}
	return ctx.Err()
}

var errDeepXML = fmt.Errorf("its XML nests more than %d deep", MaxDepth)

func checkXML(ctx context.Context, content io.Reader) error {
	decoder := xml.NewDecoder(content)
	for depth := 0; depth <= MaxDepth; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		switch token.(type) {
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
		}
	}
	return errDeepXML
}

// chooseSheet takes the sheet that the user named, else the visible one whose
// header has the most known names, and returns its first rows.
func (t *Table) chooseSheet(s *sheet) ([]row, error) {
	all := s.book.GetSheetList()
	var used []string
	var best []row
	chosen, most := "", -1
	for _, s.name = range all {
		visible, _ := s.book.GetSheetVisible(s.name)
		if t.options.Sheet == "" && !visible || t.options.Sheet != "" && !strings.EqualFold(s.name, t.options.Sheet) {
			continue
		}
		rows, err := s.firstRows()
		if err != nil {
			return nil, err
		}
		names := -1
		if len(rows) > 0 {
			used, names = append(used, s.name), 0
		}
		if header := t.namedHeader(rows); header >= 0 {
			names = t.knownNames(rows[header])
		}
		if names > most || chosen == "" {
			chosen, best, most = s.name, rows, names
		}
	}
	if s.name = chosen; chosen == "" {
		return nil, fmt.Errorf("there is no sheet %q. The sheets are %s", t.options.Sheet, label.List(all))
	}
	if len(used) > 1 {
		t.tell(oneSheet.With(chosen, used))
	}
	return best, nil
}

// firstRows pads the rows to one width, as a spreadsheet does when it saves text.
func (s *sheet) firstRows() ([]row, error) {
	var rows []row
	width := 0
	for r, err := range s.rows() {
		if err != nil {
			return nil, err
		}
		if rows, width = append(rows, r), max(width, len(r.cells)); len(rows) == sampleRows {
			break
		}
	}
	for i, r := range rows {
		rows[i].cells = append(r.cells, make([]string, width-len(r.cells))...)
	}
	return rows, nil
}

// rows yields the rows that are not empty, with numbers as stored and not as shown.
func (s *sheet) rows() iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		stored, err := s.book.Rows(s.name)
		var shown *excelize.Rows // a stored boolean looks like a number
		if err == nil && s.hasBooleans {
			shown, err = s.book.Rows(s.name)
		}
		for line := 1; err == nil; line++ {
			var cells []string
			var more bool
			if cells, more, err = nextCells(stored, shown); err == nil && !more {
				return
			}
			if err == nil && filledWidth(cells) > 0 && !yield(row{line: line, cells: cells}, nil) {
				return
			}
		}
		yield(row{}, input.At(s.file, 0, err))
	}
}

func nextCells(stored, shown *excelize.Rows) (cells []string, more bool, err error) {
	defer recoverAs(&err, "workbook")
	if !stored.Next() {
		return nil, false, stored.Error()
	}
	if cells, err = stored.Columns(excelize.Options{RawCellValue: true}); err != nil || shown == nil || !shown.Next() {
		return cells, true, err
	}
	formatted, err := shown.Columns()
	for i, cell := range formatted[:min(len(formatted), len(cells))] {
		if cell == "TRUE" || cell == "FALSE" {
			cells[i] = cell
		}
	}
	return cells, true, err
}

func (s *sheet) pieces(columns []int) iter.Seq2[piece, error] {
	const mostRows = 1024
	return func(yield func(piece, error) bool) {
		var batch []row
		size := 0
		flush := func() bool {
			rows := batch
			batch, size = nil, 0
			return yield(func(b *Block) { s.fill(b, rows, columns) }, nil)
		}
		for r, err := range s.rows() {
			if err != nil {
				yield(nil, err)
				return
			}
			if r.line > s.headerLine {
				batch = append(batch, r)
			}
			for _, cell := range r.cells {
				size += len(cell) + 1
			}
			if (len(batch) == mostRows || size > chunkSize) && !flush() {
				return
			}
		}
		flush()
	}
}

func (s *sheet) fill(b *Block, rows []row, columns []int) {
	b.data = b.data[:0]
	cells := make([]span, s.width)
	for _, r := range rows {
		switch used := filledWidth(r.cells); {
		case used > s.width:
			b.fail(r.line, fmt.Errorf("this row has a value in column %d, and the table has %d", used, s.width))
		case slices.Equal(r.cells[:used], s.header[:filledWidth(s.header)]):
			b.fail(r.line, errRepeatedHeader)
		default:
			for _, column := range columns {
				if cells[column] = (span{}); column < used {
					cells[column] = b.store(r.cells[column])
				}
			}
			b.add(r.line, span{}, cells, columns)
			b.cells = append(b.cells, r.cells[:used])
		}
	}
}

// recoverAs turns the panic of a library that met a damaged file into an error.
func recoverAs(err *error, format string) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("this %s is damaged: %v", format, cause)
	}
}
