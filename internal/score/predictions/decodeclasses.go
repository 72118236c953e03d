package predictions

import (
	"errors"
	"slices"
	"strings"

	"github.com/assay/assay/internal/work/prose"
)

// ids reads one value for each row.
func (d *decoder) ids(f *field, k int, ids []int) []int {
	cells, cache := d.block.Column(k), d.caches[f.role]
	ids = sized(ids, d.block.Len())
	for row := cells.LookUpBytes(ids, &cache.single, 0); row < len(ids); row = cells.LookUpBytes(ids, &cache.single, row+1) {
		var err error
		ids[row], err = cache.id(cells.Bytes(row))
		switch {
		case err == nil:
		case errors.Is(err, errEmpty) && f.role == pred && len(d.abstained) > 0 && d.abstained[row]:
			ids[row] = d.noAnswer
		default:
			d.reject(f, row, err)
		}
	}
	return ids
}

// classes reads a class for each row or, from multi-label rows, a set of them.
func (d *decoder) classes(f *field, k int, ids []int, sets [][]int) ([]int, [][]int) {
	if f.form == freeText || f.form == oneValue && !d.multiLabel {
		return d.ids(f, k, ids), sets
	}
	members := make([]int, 0, d.block.Len())
	for row := range d.block.Len() {
		start := len(members)
		var err error
		if f.hasPlaces() {
			members, err = d.appendIndicated(members, f, k, row)
		} else {
			members, err = d.appendListed(members, f, k, row)
		}
		set := slices.Clip(members[start:])
		if err == nil && !d.multiLabel && len(set) != 1 {
			err = notOneClass.Err(d.what(f), len(set))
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

func (d *decoder) appendListed(members []int, f *field, k, row int) ([]int, error) {
	labels, err := d.labels(f, k, row)
	start := len(members)
	for i := 0; i < len(labels) && err == nil; i++ {
		var id int
		id, err = d.caches[f.role].id([]byte(labels[i]))
		members = append(members, id)
	}
	slices.Sort(members[start:])
	return members[:start+len(slices.Compact(members[start:]))], err
}

func (d *decoder) labels(f *field, k, row int) ([]string, error) {
	if f.pairs == nil {
		return d.items(f, k, row)
	}
	labels, scores, err := d.readPairs(f, k, row)
	if err != nil || d.multiLabel {
		return labels, err
	}
	best := slices.Index(scores, slices.Max(scores))
	return labels[best : best+1], nil
}

func (d *decoder) appendIndicated(members []int, f *field, k, row int) ([]int, error) {
	var items []string
	if f.form == classList {
		var err error
		if items, err = d.items(f, k, row); err != nil {
			return members, err
		}
	}
	for place, id := range d.classIDs[f.role] {
		var cell []byte
		if f.form == classColumns {
			cell = d.block.Column(k + place).Bytes(row)
		} else {
			cell = []byte(items[place])
		}
		on, ok := f.indicator(d.Table, cell)
		if !ok {
			return members, notIndicator.Err(d.what(f), prose.Brief(strings.TrimSpace(string(cell))))
		}
		if on {
			members = append(members, id)
		}
	}
	return members, nil
}

func (d *decoder) items(f *field, k, row int) ([]string, error) {
	items, err := f.items(string(d.block.Column(k).Bytes(row)))
	if err != nil {
		return nil, unreadable.Err(d.what(f), err)
	}
	if f.form == classList && len(items) != f.width {
		return nil, otherLength.Err(d.what(f), len(items), f.width)
	}
	return items, nil
}

func (d *decoder) readPairs(f *field, k, row int) ([]string, []float64, error) {
	d.cells = d.cells[:0]
	for i := range f.columns {
		d.cells = append(d.cells, string(d.block.Column(k+i).Bytes(row)))
	}
	labels, scores, ok := f.pairs.read(d.Table, d.cells)
	if total := sum(scores); !ok || total-total != 0 {
		return nil, nil, notPairs.Err(d.what(f), d.cells)
	}
	return labels, scores, nil
}
