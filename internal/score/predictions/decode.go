package predictions

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/internal/work/parallel"
)

// MaxSlices is the most distinct values in the column of --by.
const MaxSlices = 10_000

var errStopped = errors.New("the reader stopped")

// A limitError is a fault of the file, which skipping rows must not hide.
type limitError struct{ error }

// scan yields the rows of a sheet in order, with the rejected ones marked. A
// block is valid until the next.
func (src *Source) scan(ctx context.Context, s *sheet) iter.Seq2[*Rows, error] {
	return func(yield func(*Rows, error) bool) {
		var columns []int
		for _, r := range roles {
			if f := s.fields[r]; f != nil {
				columns = append(columns, f.columns...)
			}
		}
		decoders := make([]*decoder, parallel.Workers())
		spare := make(chan *Rows, 4*len(decoders))
		err := table.Scan(ctx, s.Table, columns, func(worker int, b *table.Block) (rows *Rows, err error) {
			if decoders[worker] == nil {
				decoders[worker] = src.newDecoder(s)
			}
			select {
			case rows = <-spare:
				rows.Reset()
			default:
				rows = new(Rows)
			}
			return rows, decoders[worker].decode(b, rows)
		}, func(rows *Rows) error {
			if !yield(rows, nil) {
				return errStopped
			}
			select {
			case spare <- rows:
			default:
			}
			return nil
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield(nil, err)
		}
	}
}

// A decoder turns one goroutine's blocks of a sheet into Rows.
type decoder struct {
	*sheet
	multiLabel     bool
	labels, slices *labelCache
	classIDs       map[role][]int

	block *table.Block
	fault error // ends the scan
}

func (src *Source) newDecoder(s *sheet) *decoder {
	d := &decoder{sheet: s, multiLabel: src.Shape.MultiLabel, classIDs: map[role][]int{}}
	d.labels = newLabelCache(func(cell string) (int, error) {
		class := cleanLabel(s.Table, cell)
		if class == "" {
			return 0, errors.New("is empty")
		}
		return limited(src.classID(class), label.MaxClasses, "classes")
	})
	d.slices = newLabelCache(func(cell string) (int, error) {
		return limited(src.Slices.ID(cleanLabel(s.Table, cell)), MaxSlices, "values")
	})
	for _, r := range []role{truth, pred} {
		if f := s.fields[r]; f != nil && f.hasPlaces() {
			for _, class := range src.placeNames(f) {
				d.classIDs[r] = append(d.classIDs[r], src.classID(class))
			}
		}
	}
	return d
}

func limited(id, limit int, what string) (int, error) {
	if id >= limit {
		return 0, limitError{fmt.Errorf("has more than %d %s. Is it the right column?", limit, what)}
	}
	return id, nil
}

func (d *decoder) decode(b *table.Block, rows *Rows) error {
	d.block, rows.Lines = b, append(rows.Lines, b.Lines()...)
	k := 0
	for _, r := range roles {
		f := d.fields[r]
		if f == nil {
			continue
		}
		switch r {
		case truth:
			rows.Truth, rows.TruthSets = d.classes(f, k, rows.Truth, rows.TruthSets)
		case pred:
			rows.Pred, rows.PredSets = d.classes(f, k, rows.Pred, rows.PredSets)
		case score:
			rows.Scores, rows.Width = d.numbers(f, k, rows.Scores), f.width
		case weight:
			rows.Weights = d.numbers(f, k, rows.Weights)
			for row, w := range rows.Weights {
				if w < 0 {
					d.reject(f, row, errors.New("is negative"))
				}
			}
		case slice:
			rows.Slices = d.ids(f, k, d.slices, rows.Slices)
		case id:
			d.copyCells(k, &rows.IDs)
		case text:
			d.copyCells(k, &rows.Texts)
		}
		k += len(f.columns)
	}
	rows.rejected = b.Rejected()
	return d.fault
}

func sized[T any](buffer []T, n int) []T { return slices.Grow(buffer[:0], n)[:n] }

// reject takes a cause that continues a sentence about the field.
func (d *decoder) reject(f *field, row int, cause error) {
	err := fmt.Errorf("the %s in %s %w", f.role.noun(), f.describe(d.Table), cause)
	if _, pastLimit := errors.AsType[limitError](cause); !pastLimit {
		d.block.Reject(row, err)
	} else if d.fault == nil {
		d.fault = d.Errorf("%w", err)
	}
}

func (d *decoder) copyCells(k int, to *Strings) {
	cells := d.block.Column(k)
	for row := range d.block.Len() {
		to.add(cells.Bytes(row))
	}
}

func (d *decoder) ids(f *field, k int, cache *labelCache, ids []int) []int {
	cells := d.block.Column(k)
	ids = sized(ids, d.block.Len())
	for row := range ids {
		cell := cells.Bytes(row)
		if len(cell) == 1 && cache.single[cell[0]] > 0 {
			ids[row] = cache.single[cell[0]] - 1
			continue
		}
		var err error
		if ids[row], err = cache.id(cell); err != nil {
			d.reject(f, row, err)
		}
	}
	return ids
}

// classes reads a class for each row or, from multi-label rows, a set of them.
func (d *decoder) classes(f *field, k int, ids []int, sets [][]int) ([]int, [][]int) {
	if f.form == oneValue && !d.multiLabel {
		return d.ids(f, k, d.labels, ids), sets
	}
	members := make([]int, 0, d.block.Len())
	for row := range d.block.Len() {
		start := len(members)
		var err error
		members, err = d.appendMembers(members, f, k, row)
		set := slices.Clip(members[start:])
		if err == nil && !d.multiLabel && len(set) != 1 {
			err = fmt.Errorf("has %d classes, not one. If rows may have any number, add --multilabel", len(set))
		}
		if err != nil {
			d.reject(f, row, err)
			set = []int{0}
		}
		if d.multiLabel {
			sets = append(sets, set)
		} else {
			ids = append(ids, set[0])
		}
	}
	return ids, sets
}

func (d *decoder) appendMembers(members []int, f *field, k, row int) ([]int, error) {
	var items []string
	var err error
	if f.form != classColumns {
		if items, err = d.items(f, d.block.Column(k).Bytes(row)); err != nil {
			return members, err
		}
	}
	if f.form == oneValue || f.form == labelList {
		start := len(members)
		for _, item := range items {
			id, err := d.labels.id([]byte(item))
			if err != nil {
				return members, err
			}
			members = append(members, id)
		}
		slices.Sort(members[start:])
		return members[:start+len(slices.Compact(members[start:]))], nil
	}
	for place, id := range d.classIDs[f.role] {
		var cell []byte
		if f.form == classColumns {
			cell = d.block.Column(k + place).Bytes(row)
		} else {
			cell = []byte(items[place])
		}
		if on, err := indicator(d.Table, cell); err != nil {
			return members, err
		} else if on {
			members = append(members, id)
		}
	}
	return members, nil
}

func (d *decoder) items(f *field, cell []byte) ([]string, error) {
	items, err := table.List(strings.ReplaceAll(string(cell), " __label__", ","))
	if err != nil {
		return nil, fmt.Errorf("cannot be read: %w", err)
	}
	if f.form == classList && len(items) != f.width {
		return nil, fmt.Errorf("lists %d values, where the first row has %d", len(items), f.width)
	}
	return items, nil
}

func (d *decoder) numbers(f *field, k int, values []float64) []float64 {
	if values = sized(values, d.block.Len()*f.width); len(values) == 0 {
		return values
	}
	if f.form != classList {
		for place, column := range f.columns {
			d.block.Floats(k+place, fmt.Sprintf("the %s in %s", f.role, d.Describe(column)), values[place:], f.width)
		}
		return values
	}
	cells := d.block.Column(k)
	for row := range d.block.Len() {
		items, err := d.items(f, cells.Bytes(row))
		for place := 0; place < len(items) && err == nil; place++ {
			values[row*f.width+place], err = d.Float(items[place])
		}
		if err != nil {
			d.reject(f, row, err)
		}
	}
	return values
}
