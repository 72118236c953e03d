package table

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// This file finds in a workbook's XML what excelize's rows do not show.

// A place is a cell's line and column, both from 1.
type place struct{ line, column int }

// A merge is a range of cells that show the value of its first.
type merge struct {
	first, last place
	value       string
}

// sheetFacts are those of one sheet.
type sheetFacts struct {
	merges       []merge // in the order of their first lines
	uncalculated map[place]bool
	hasBooleans  bool
}

// workbookFacts returns the facts of each sheet, by its name.
func workbookFacts(ctx context.Context, book *excelize.File) (map[string]*sheetFacts, error) {
	content := func(name string) []byte {
		part, _ := book.Pkg.Load(name)
		data, _ := part.([]byte)
		return data
	}
	var workbook struct {
		Sheets []struct {
			Name string `xml:"name,attr"`
			ID   string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
		Calculation struct {
			OnLoad bool `xml:"fullCalcOnLoad,attr"`
		} `xml:"calcPr"`
	}
	var relations struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:",attr"`
		}
	}
	err := errors.Join(xml.Unmarshal(content("xl/workbook.xml"), &workbook), xml.Unmarshal(content("xl/_rels/workbook.xml.rels"), &relations))
	if err != nil {
		return nil, damagedWorkbook.Err(err)
	}
	paths := map[string]string{}
	for _, r := range relations.Relationship {
		paths[r.ID] = path.Join("xl", r.Target)
		if absolute, ok := strings.CutPrefix(r.Target, "/"); ok {
			paths[r.ID] = absolute
		}
	}
	byName, byPath := map[string]*sheetFacts{}, map[string]*sheetFacts{}
	for _, s := range workbook.Sheets {
		name := paths[s.ID]
		if byPath[name] == nil {
			if byPath[name], err = readSheetFacts(ctx, content(name), workbook.Calculation.OnLoad); err != nil {
				return nil, damagedPart.Err(name, err)
			}
		}
		byName[s.Name] = byPath[name]
	}
	return byName, nil
}

// readSheetFacts also refuses faulty XML, which excelize takes for the end of a sheet.
// A library that writes formulas gives them no value, or 0 and a request to calculate on loading.
func readSheetFacts(ctx context.Context, content []byte, zeroIsUncalculated bool) (*sheetFacts, error) {
	facts := &sheetFacts{uncalculated: map[place]bool{}}
	var cell struct {
		place
		kind, value         string
		isFormula, hasValue bool
	}
	inValue := false
	err := walkXML(ctx, bytes.NewReader(content), func(token xml.Token) {
		switch e := token.(type) {
		case xml.StartElement:
			inValue = e.Name.Local == "v"
			switch e.Name.Local {
			case "c":
				cell.kind, cell.value, cell.isFormula, cell.hasValue = attribute(e, "t"), "", false, false
				cell.place, facts.hasBooleans = placeOf(attribute(e, "r")), facts.hasBooleans || cell.kind == "b"
			case "f":
				cell.isFormula = true
			case "v", "is":
				cell.hasValue = true
			case "mergeCell":
				first, last, _ := strings.Cut(attribute(e, "ref"), ":")
				facts.merges = append(facts.merges, merge{first: placeOf(first), last: placeOf(last)})
			}
		case xml.CharData:
			if inValue && cell.isFormula {
				cell.value += string(e)
			}
		case xml.EndElement:
			inValue = false
			isEmptyText := cell.hasValue && (cell.kind == "str" || cell.kind == "inlineStr")
			if e.Name.Local == "c" && cell.isFormula && (cell.value == "" && !isEmptyText || cell.value == "0" && zeroIsUncalculated) {
				facts.uncalculated[cell.place] = true
			}
		}
	})
	slices.SortStableFunc(facts.merges, func(a, b merge) int { return a.first.line - b.first.line })
	return facts, err
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// placeOf reads a name such as B2. A faulty one gives a place outside the sheet.
func placeOf(name string) place {
	column, line, _ := excelize.CellNameToCoordinates(name)
	return place{line, column}
}

var errDeepXML = deepXML.Err(MaxDepth)

func walkXML(ctx context.Context, content io.Reader, visit func(xml.Token)) error {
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
		visit(token)
	}
	return errDeepXML
}

// A merger gives the rows of a sheet, in order, the values of their merged cells.
type merger struct {
	coming, open []merge
	width        int
}

// newMerger leaves alone what is merged in a title or the header.
func (s *sheet) newMerger() *merger {
	below := slices.DeleteFunc(slices.Clone(s.merges), func(m merge) bool { return m.first.line <= s.headerLine || m.first.column < 1 })
	return &merger{coming: below, width: s.width}
}

func (m *merger) fill(r row) row {
	m.open = slices.DeleteFunc(m.open, func(g merge) bool { return g.last.line < r.line })
	for ; len(m.coming) > 0 && m.coming[0].first.line <= r.line; m.coming = m.coming[1:] {
		g := m.coming[0]
		isCaption := r.filled() == 1 && g.last.column > g.first.column // a note across the table is no row
		if g.first.line == r.line && !isCaption && len(m.open) < m.width {
			g.value = r.cell(g.first.column - 1)
			m.open = append(m.open, g)
		}
	}
	if len(m.open) > 0 {
		r.cells = slices.Concat(r.cells, make([]string, max(0, m.width-len(r.cells))))
	}
	for _, g := range m.open {
		for column := g.first.column; column <= min(g.last.column, m.width); column++ {
			r.cells[column-1] = g.value
		}
	}
	return r
}
