package table

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/notice"
)

// MaxWorkbook is the most bytes that a workbook may expand to.
const MaxWorkbook = 256 << 20

// A sheet is the source of a Workbook table.
type sheet struct {
	file  string
	book  *excelize.File
	name  string
	facts map[string]*sheetFacts
	*sheetFacts
	repeated   *headerMatcher
	header     []string
	headerLine int
	width      int
}

func (t *Table) openWorkbook(ctx context.Context, f *input.File, archive *zip.Reader) (err error) {
	defer recoverAs(&err, damagedWorkbook)
	s := &sheet{file: f.Name}
	if err := checkParts(ctx, archive); err != nil {
		return err
	}
	if err := s.load(ctx, f); err != nil {
		return err
	}
	rows, err := t.chooseSheet(s)
	if err == nil {
		err = t.checkTitle(rows)
	}
	if err != nil {
		return err
	}
	if header := t.findHeader(rows); header >= 0 {
		s.header, s.headerLine, rows = rows[header].cells, rows[header].line, rows[header+1:]
	}
	t.Format, t.source, s.width, s.repeated = Workbook, s, len(t.Columns), newHeaderMatcher(t)
	if err := t.checkFormulas(s); err != nil {
		return err
	}
	merged := s.newMerger()
	for i := range rows {
		rows[i] = merged.fill(rows[i])
	}
	t.Sample = t.sample(func(b *Block, columns []int) { s.fill(b, rows, columns) })
	return nil
}

// checkFormulas refuses formulas without values in the columns that will be
// read, as far as their names tell, before their cells mislead any choice.
func (t *Table) checkFormulas(s *sheet) error {
	var columns []int
	for i, name := range t.Columns {
		if !t.HasHeader || t.options.IsColumnName(name) {
			columns = append(columns, i)
		}
	}
	if !t.HasHeader { // a column of nothing but such formulas looks empty
		columns = append(columns, len(t.Columns))
	}
	return s.checkCalculated(columns)
}

func (s *sheet) checkCalculated(columns []int) error {
	read := map[int]bool{}
	for _, column := range columns {
		read[column+1] = true
	}
	var first place
	for at := range s.uncalculated {
		isEarlier := first.line == 0 || at.line < first.line || at.line == first.line && at.column < first.column
		if read[at.column] && at.line > s.headerLine && isEarlier {
			first = at
		}
	}
	if first.line == 0 {
		return nil
	}
	name, _ := excelize.CoordinatesToCellName(first.column, first.line)
	return input.At(s.file, first.line, uncalculated.Err(name))
}

func (s *sheet) load(ctx context.Context, f *input.File) error {
	whole, err := f.Whole()
	if err != nil {
		return err
	}
	// With equal limits, excelize keeps every part in memory and leaves no temporary file.
	s.book, err = excelize.OpenReader(whole, excelize.Options{UnzipSizeLimit: MaxWorkbook, UnzipXMLSizeLimit: MaxWorkbook})
	if err != nil {
		return damagedWorkbook.Err(err)
	}
	s.facts, err = workbookFacts(ctx, s.book)
	return err
}

// choose makes the named sheet the one that is read.
func (s *sheet) choose(name string) {
	s.name, s.sheetFacts = name, cmp.Or(s.facts[name], &sheetFacts{})
}

func isSheet(path string) bool {
	return strings.HasPrefix(path, "xl/worksheets/") && strings.HasSuffix(path, ".xml")
}

// checkParts applies the limits before excelize parses the styles and the like.
// Other faults are left to it, since most parts are never read.
func checkParts(ctx context.Context, archive *zip.Reader) error {
	var size uint64
	for _, part := range archive.File {
		size += min(part.UncompressedSize64, MaxWorkbook+1)
		if size > MaxWorkbook {
			return largeWorkbook.Err(MaxWorkbook >> 20)
		}
	}
	for _, part := range archive.File {
		if isSheet(part.Name) || !strings.HasSuffix(part.Name, ".xml") && !strings.HasSuffix(part.Name, ".rels") {
			continue
		}
		if content, err := part.Open(); err == nil && errors.Is(walkXML(ctx, content, func(xml.Token) {}), errDeepXML) {
			return damagedPart.Err(part.Name, errDeepXML)
		}
	}
	return ctx.Err()
}

// chooseSheet takes the sheet that the user named, else the visible one whose
// header has the most known names, and returns its first rows.
func (t *Table) chooseSheet(s *sheet) ([]row, error) {
	names := s.book.GetSheetList()
	var used []string
	var best []row
	chosen, most := "", -1
	for _, name := range names {
		s.choose(name)
		visible, _ := s.book.GetSheetVisible(s.name)
		if t.options.Sheet == "" && !visible || t.options.Sheet != "" && !strings.EqualFold(s.name, t.options.Sheet) {
			continue
		}
		rows, err := s.firstRows()
		if err != nil {
			return nil, err
		}
		known := -1
		if len(rows) > 0 {
			used, known = append(used, s.name), 0
		}
		if header := t.namedHeader(rows); header >= 0 {
			known = t.knownNames(rows[header])
		}
		if known > most || chosen == "" {
			chosen, best, most = s.name, rows, known
		}
	}
	s.choose(chosen)
	if chosen == "" {
		return nil, noSheet.Err(t.options.Sheet, names)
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
		rows, width = append(rows, r), max(width, len(r.cells))
		if len(rows) == sampleRows {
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
	defer recoverAs(&err, damagedWorkbook)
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
		if err := s.checkCalculated(columns); err != nil {
			yield(nil, err)
			return
		}
		merged := s.newMerger()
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
				batch = append(batch, merged.fill(r))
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
			b.fail(r.line, outsideTable.Err(used, s.width))
		case s.repeated.matches(used, func(i int) []byte { return []byte(r.cells[i]) }):
			b.fail(r.line, errRepeatedHeader)
		default:
			for _, column := range columns {
				cells[column] = span{}
				if column < used {
					cells[column] = b.store(r.cells[column])
				}
			}
			b.add(r.line, span{}, cells, columns)
			b.cells = append(b.cells, r.cells[:used])
		}
	}
}

// recoverAs turns the panic of a library that met a damaged file into an error.
func recoverAs(err *error, damaged *notice.Kind) {
	if cause := recover(); cause != nil {
		*err = damaged.Err(fmt.Sprint(cause))
	}
}
