package table

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/assay/assay/internal/files/input"
)

// parts is the source of a folder's table. Its columns are those of the parts,
// then one for each level of folders KEY=VALUE. One part is open at a time.
type parts struct {
	table  *Table
	list   []part
	open   func(part) (*Table, func(), error)
	model  *Table         // the part that the others must be like
	adjust []func(*Table) // what has been done to it since it was opened
}

func (t *Table) openFolder(ctx context.Context) error {
	list, err := findParts(ctx, t.Name)
	if err != nil {
		return err
	}
	options := t.options
	p := &parts{table: t, list: list}
	p.open = func(one part) (*Table, func(), error) {
		f, err := input.Open(ctx, one.path)
		if err != nil {
			return nil, nil, err
		}
		opened, err := Open(ctx, f, options)
		if err != nil {
			f.Close()
			return nil, nil, err
		}
		for _, adjust := range p.adjust {
			adjust(opened)
		}
		return opened, f.Close, nil
	}
	// The largest part shows best what the others are like.
	model, release, err := p.open(p.largest())
	if err != nil {
		return err
	}
	release()
	if d, ok := model.source.(*delimited); ok {
		options.Header, options.like = HeaderNo, d
		if model.HasHeader {
			options.Header = HeaderYes
		}
	}
	t.source, t.Format, t.classLists, t.unsplit = p, model.Format, model.classLists, model.unsplit
	t.tell(readParts.With(len(list)))
	t.Notices = append(t.Notices, model.Notices...)
	return p.follow(model)
}

func (p *parts) largest() part {
	return slices.MaxFunc(p.list, func(a, b part) int { return cmp.Compare(a.size, b.size) })
}

// follow takes the columns from a part, and the sample from the first ones.
func (p *parts) follow(model *Table) error {
	t := p.table
	p.model, t.Separator, t.HasHeader, t.Sample = model, model.Separator, model.HasHeader, nil
	var keys []string
	for _, key := range p.list[0].keys {
		if !slices.Contains(model.Columns, key) { // some programs keep it in the parts too
			keys = append(keys, key)
		}
	}
	t.Columns, t.partitions = slices.Concat(model.Columns, keys), keys
	if model.literal != nil {
		t.literal = append(slices.Clip(model.literal), make([]bool, len(keys))...)
	}
	for _, one := range p.list {
		if len(t.Sample) == sampleRows {
			break
		}
		opened, release, err := p.open(one)
		if err != nil {
			return err
		}
		release()
		places, err := p.places(opened)
		if err != nil {
			return err
		}
		for _, cells := range opened.Sample[:min(len(opened.Sample), sampleRows-len(t.Sample))] {
			row := make([]string, len(t.Columns))
			for i := range row {
				row[i] = p.constant(one, i)
				if places[i] >= 0 {
					row[i] = cells[places[i]]
				}
			}
			t.Sample = append(t.Sample, row)
		}
	}
	return nil
}

// change does to every part what AsLines and Absorb do to a file.
func (p *parts) change(adjust func(*Table)) {
	adjust(p.model)
	p.adjust = append(p.adjust, adjust)
	_ = p.follow(p.model) // a part that can no longer be read fails the scan
}

// places finds each of the table's columns in a part, or gives -1.
func (p *parts) places(opened *Table) ([]int, error) {
	places := slices.Repeat([]int{-1}, p.table.stored())
	isEmpty := len(opened.Sample) == 0 && !opened.HasHeader
	mayLack := p.model.Format == JSONLines || p.model.Format == JSON // Spark leaves out a null
	if isEmpty {
		return places, nil
	}
	at := map[string]int{}
	for i, name := range opened.Columns {
		at[name] = i
	}
	alike := slices.Equal(opened.Columns, p.model.Columns)
	for i, name := range p.model.Columns {
		place, found := at[name]
		switch {
		case alike:
			places[i] = i
		case found && (opened.HasHeader || len(opened.Columns) == len(p.model.Columns)):
			places[i] = place
		case !mayLack:
			return nil, opened.Fault(otherColumns.Err(p.model.Name, opened.Listed()))
		}
		if !slices.Equal(opened.classLists[name].names, p.model.classLists[name].names) {
			return nil, opened.Fault(otherClasses.Err(name, p.model.Name))
		}
	}
	return places, nil
}

// constant is what a column holds in all the rows of a part that lacks it.
func (p *parts) constant(one part, column int) string {
	if column < len(p.model.Columns) {
		return ""
	}
	return one.values[slices.Index(one.keys, p.table.Columns[column])]
}

func (p *parts) pieces(columns []int) iter.Seq2[piece, error] {
	return func(yield func(piece, error) bool) {
		for _, one := range p.list {
			if !p.yieldPart(one, columns, yield) {
				return
			}
		}
	}
}

func (p *parts) yieldPart(one part, columns []int, yield func(piece, error) bool) bool {
	opened, release, err := p.open(one)
	if err != nil {
		yield(nil, err)
		return false
	}
	defer release()
	places, err := p.places(opened)
	if err != nil {
		yield(nil, err)
		return false
	}
	var own []int
	for _, at := range columns {
		if places[at] >= 0 {
			own = append(own, places[at])
		}
	}
	for fill, err := range opened.source.pieces(own) {
		spread := func(b *Block) {
			b.part = opened
			fill(b)
			next := len(own)
			for k, at := range slices.Backward(columns) {
				if places[at] >= 0 {
					next--
					b.columns[k], b.columns[next] = b.columns[next], b.columns[k]
				} else {
					b.columns[k].repeat(p.constant(one, at), b.Len())
				}
			}
		}
		if !yield(spread, err) {
			return false
		}
	}
	return true
}

// repeat fills an empty column with one cell.
func (c *column) repeat(cell string, rows int) {
	c.data = append([]byte{}, cell...)
	for range rows {
		c.spans = append(c.spans, span{0, uint32(len(cell))})
	}
}
