package corpus

import (
	"context"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/table"
)

// A labelFile is labels in a file of their own, held in memory.
type labelFile struct {
	table   *table.Table
	columns columns
	cells   []string // by place; an empty line has an empty one
	lines   []int
	byID    map[string]int // nil unless it has ids
}

// labelPath reads [Options.Label] as PATH or PATH:COLUMN. The path is empty if there is no such file.
func labelPath(ctx context.Context, value string) (path, column string) {
	if value == "-" || table.Exists(ctx, value) {
		return value, ""
	}
	if at := strings.LastIndexByte(value, ':'); at > 0 && table.Exists(ctx, value[:at]) {
		return value[:at], value[at+1:]
	}
	return "", ""
}

func readLabelFile(ctx context.Context, path, column string, o Options, settings table.Options) (*labelFile, error) {
	f, err := input.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	o.Label, o.Text, o.LabelsOptional = column, "", false
	settings.BadRows, settings.IsColumnName, settings.Live = nil, o.isColumnName, false
	t, err := table.Open(ctx, f, settings)
	if err != nil {
		return nil, err
	}
	l := &labelFile{table: t}
	if l.columns, err = chooseLabels(t, o); err != nil {
		return nil, err
	}
	return l, l.read(ctx)
}

func chooseLabels(t *table.Table, o Options) (c columns, err error) {
	c = noColumns
	if o.Label == "" && !t.HasHeader && t.Separator != '\t' {
		t.AsLines() // the commas of 3,12 part labels
	}
	if o.ID != "" && t.HasHeader {
		c.id, err = t.Find(o.ID)
	} else {
		c.id = c.usualID(t)
	}
	if err == nil && o.Label != "" {
		c.labels, err = findAll(t, o.Label)
	} else if err == nil {
		var column int
		if column, err = c.usual(t, labelNames, whichLabel); column >= 0 {
			c.labels = []int{column}
		}
	}
	if err != nil {
		return c, err
	}
	if c.labels == nil {
		c.labels = columnsOf(c.free(t))
		if len(c.labels) != 1 {
			return c, t.Fault(whichLabels.Err(t.Name+":COLUMN", t.Listed()))
		}
	}
	c.fastText = len(t.Columns) == 1 && len(t.Sample) > 0 && strings.HasPrefix(t.Sample[0][0], fastTextPrefix)
	c.countLabels(t, o)
	return c, nil
}

// placer numbers the rows of t from 0. In a file of plain lines an empty one keeps its place.
func placer(t *table.Table) func(line int) int {
	if isLines(t) {
		return func(line int) int { return line - 1 }
	}
	place := -1
	return func(int) int { place++; return place }
}

func isLines(t *table.Table) bool {
	return t.Format == table.Text && len(t.Columns) == 1 && !t.HasHeader && !t.IsRewritten()
}

func (l *labelFile) read(ctx context.Context) error {
	type entry struct {
		cell, id string
		line     int
	}
	wanted, place := slices.Clone(l.columns.labels), placer(l.table)
	if l.columns.id >= 0 {
		wanted, l.byID = append(wanted, l.columns.id), map[string]int{}
	}
	return table.Scan(ctx, l.table, wanted, func(_ int, b *table.Block) ([]entry, error) {
		entries, labels := make([]entry, b.Len()), columnsFrom(b, 0, len(l.columns.labels))
		for i := range entries {
			entries[i] = entry{cell: string(labelCell(nil, labels, i)), line: b.Line(i)}
			if l.columns.id >= 0 {
				entries[i].id = strings.TrimSpace(string(b.Column(len(labels)).Bytes(i)))
			}
		}
		return entries, nil
	}, func(entries []entry) error {
		for _, e := range entries {
			for at := place(e.line); len(l.cells) < at; {
				l.cells, l.lines = append(l.cells, ""), append(l.lines, len(l.lines)+1)
			}
			if _, twice := l.byID[e.id]; twice {
				return l.table.At(e.line, idTwice.Err(e.id))
			} else if l.byID != nil {
				l.byID[e.id] = len(l.cells)
			}
			l.cells, l.lines = append(l.cells, e.cell), append(l.lines, e.line)
		}
		return nil
	})
}

// A pairing gives the rows of one reading their labels, in order.
type pairing struct {
	*labelFile
	texts *table.Table
	byID  bool
	place func(line int) int
	next  int // the first place that no text has had
	r     reading
	split labelParser
}

func (p *tableStore) newPairing(r reading) *pairing {
	l := p.labelFile
	return &pairing{labelFile: l, texts: p.table, byID: p.joinsByID(), place: placer(p.table), r: r, split: l.columns.labelParser(l.table)}
}

func (p *tableStore) joinsByID() bool { return p.labelFile.byID != nil && p.columns.id >= 0 }

func (p *pairing) pair(rows []Row) (paired []Row, err error) {
	for _, row := range rows {
		at := p.place(row.Line)
		if p.byID {
			var found bool
			if at, found = p.labelFile.byID[strings.TrimSpace(row.ID)]; !found {
				if err := p.r.bad.Add(p.texts.At(row.Line, idWithoutLabel.Err(p.table.Name, row.ID))); err != nil {
					return nil, err
				}
				continue
			}
		}
		for ; !p.byID && p.next < min(at, len(p.cells)) && err == nil; p.next++ {
			if p.cells[p.next] != "" { // of an empty text
				paired, err = p.appendRow(paired, Row{File: row.File, Line: p.next + 1}, p.next)
			}
		}
		p.next = at + 1
		if err == nil && at < len(p.cells) {
			paired, err = p.appendRow(paired, row, at)
		}
		if err != nil {
			return nil, err
		}
	}
	return paired, nil
}

func (p *pairing) appendRow(rows []Row, row Row, at int) (_ []Row, err error) {
	if row.Labels, err = p.r.labels.parse(0, []byte(p.cells[at]), p.split); err != nil {
		return rows, p.r.bad.Add(p.table.At(p.lines[at], err))
	}
	return append(rows, row), nil
}

// finish refuses files of different lengths, unless ids have joined them.
func (p *pairing) finish() error {
	if p.byID || p.next == len(p.cells) {
		return nil
	}
	return p.texts.Fault(unequalLabels.Err(p.next, p.table.Name, len(p.cells)))
}

// scanPaired reads on all cores, but pairs and works in order.
func (p *tableStore) scanPaired(ctx context.Context, r reading, wanted []int) error {
	if r.records && !isLines(p.table) {
		return p.table.Fault(labelsApart.Err())
	}
	pairs, skipped, empty := p.newPairing(r), r.bad.Count, r.bad.Empty
	texts := func(_ int, b *table.Block) ([]Row, error) { return p.rows(b, false, nil), nil }
	err := table.Scan(ctx, p.table, wanted, texts, func(rows []Row) error {
		if r.bad.Count > skipped && !pairs.byID && !isLines(p.table) {
			return p.table.Fault(skippedShifts.Err(r.bad.Examples[0]))
		}
		rows, err := pairs.pair(rows)
		if err != nil {
			return err
		}
		skipped = r.bad.Count
		read := batch{rows: rows, store: p}
		for i := 0; r.records && i < len(rows); i++ {
			read.records = append(read.records, []byte(strings.Join(rows[i].Labels, ",")+"\t"+rows[i].Text))
		}
		emit, err := r.work(0, read)
		if err != nil {
			return err
		}
		return emit()
	})
	if err != nil {
		return err
	}
	r.bad.Empty = empty // they have kept their places
	return pairs.finish()
}
