package predictions

import (
	"errors"
	"slices"

	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
)

// The most distinct values in the column of --by, and the most distinct answers or groups.
const (
	MaxSlices  = 10_000
	maxAnswers = 1 << 23
	maxGroups  = 1 << 30
)

var (
	errEmpty   = errors.New("the cell is empty")
	errTooMany = errors.New("there are too many values")
)

// A decoder turns one goroutine's blocks of a sheet into Rows.
type decoder struct {
	*sheet
	multiLabel, withIndex bool
	caches                map[role]*labelCache
	limits                map[role]int
	classIDs              map[role][]int // of the places of a field
	placeOf               map[string]int // of the classes of allPairs
	noAnswer              int
	isAnswer              func(prediction string) bool
	named                 []notice.Notice // see scoreNames

	block     *table.Block
	abstained []bool // by row; empty without such a column
	predAt    int    // the block's column of predictions
	cells     []string
	fault     error // ends the scan
}

func (src *Source) newDecoder(s *sheet) *decoder {
	d := &decoder{
		sheet: s, multiLabel: src.opened.MultiLabel, withIndex: src.fields[id] == nil && (src.spec.WithText || src.spec.WithID),
		caches: map[role]*labelCache{}, classIDs: map[role][]int{}, placeOf: map[string]int{},
		limits: map[role]int{truth: label.MaxClasses, pred: label.MaxClasses, slice: MaxSlices, group: maxGroups},
	}
	d.isAnswer = func(prediction string) bool { return prediction != "" && !src.isUnknown(prediction) }
	if src.spec.Answers {
		d.limits[truth], d.limits[pred] = maxAnswers, maxAnswers
	}
	if src.spec.Answers || s.fields[abstained] != nil {
		d.noAnswer = src.Classes.ID(NoAnswer)
	}
	for r, number := range map[role]func(string) int{truth: src.classID, pred: src.classID, slice: src.Slices.ID, group: src.Groups.ID} {
		f := s.fields[r]
		if f == nil {
			continue
		}
		d.caches[r] = d.newCache(f, number)
		if f.hasPlaces() {
			for _, class := range src.placeNames(f) {
				d.classIDs[r] = append(d.classIDs[r], src.classID(class))
			}
		}
	}
	if f := s.fields[score]; f != nil {
		for place, class := range f.written {
			d.placeOf[class] = place
		}
	}
	return d
}

func (d *decoder) newCache(f *field, number func(string) int) *labelCache {
	return newLabelCache(func(cell string) (int, error) {
		value := cleanLabel(d.Table, cell)
		switch {
		case value == "" && f.form == freeText:
			return d.noAnswer, nil
		case value == "" && f.role != slice, value == NoAnswer:
			return 0, errEmpty
		}
		id := number(value)
		if id >= d.limits[f.role] {
			return 0, errTooMany
		}
		return id, nil
	})
}

// scanned lists the columns that decode expects, in its order.
func (s *sheet) scanned() (columns []int) {
	for _, r := range roles {
		if f := s.fields[r]; f != nil {
			columns = append(columns, f.columns...)
		}
	}
	for _, e := range s.extras {
		if e.column >= 0 {
			columns = append(columns, e.column)
		}
	}
	return columns
}

func (d *decoder) decode(b *table.Block, rows *Rows) error {
	d.block, rows.Lines = b, append(rows.Lines, b.Lines()...)
	k := 0
	for _, r := range roles {
		if f := d.fields[r]; f != nil {
			d.decodeField(f, k, rows)
			k += len(f.columns)
		}
	}
	rows.makeExtras(len(d.extras))
	for i, e := range d.extras {
		switch e.column {
		case indexColumn:
			d.copyIndex(&rows.extras[i])
		case countColumn: // which is filled once the blocks are in order
		case absentColumn:
			rows.extras[i].addBlanks(b.Len())
		default:
			d.copyCells(k, &rows.extras[i])
			k++
		}
	}
	for _, r := range d.blank {
		map[role]*Strings{id: &rows.IDs, text: &rows.Texts}[r].addBlanks(b.Len())
	}
	if d.withIndex && d.Index != nil {
		d.copyIndex(&rows.IDs)
	}
	rows.rejected = b.Rejected()
	return d.fault
}

// decodeField reads a field whose columns start at the k-th of the block.
func (d *decoder) decodeField(f *field, k int, rows *Rows) {
	switch f.role {
	case truth:
		rows.Truth, rows.TruthSets = d.classes(f, k, rows.Truth, rows.TruthSets)
	case abstained:
		cells := d.block.Column(k)
		d.abstained = sized(d.abstained, d.block.Len())
		for row := range d.abstained {
			d.abstained[row], _ = f.indicator(d.Table, cells.Bytes(row))
		}
	case pred:
		rows.Pred, rows.PredSets = d.classes(f, k, rows.Pred, rows.PredSets)
		d.predAt = k
		if f.form == oneValue && !d.multiLabel {
			rows.filledIn = d.filledIn()
		}
	case score:
		rows.Scores, rows.Width = d.numbers(f, k, rows), f.width
	case weight:
		rows.Weights = sized(rows.Weights, d.block.Len())
		d.block.Numbers(k, d.what(f), rows.Weights, 1)
		for row, w := range rows.Weights {
			if w < 0 {
				d.block.Reject(row, isNegative.Err(d.what(f)))
			}
		}
	case slice:
		rows.Slices = d.ids(f, k, rows.Slices)
	case group:
		rows.Groups = d.ids(f, k, rows.Groups)
	case id:
		d.copyCells(k, &rows.IDs)
	case text:
		d.copyCells(k, &rows.Texts)
	}
}

// predicted is the prediction of a row, where that is one value.
func (d *decoder) predicted(row int) string {
	return cleanLabel(d.Table, string(d.block.Column(d.predAt).Bytes(row)))
}

// filledIn returns the first answer of a row that is marked as having none.
func (d *decoder) filledIn() string {
	for row, hasAbstained := range d.abstained {
		if hasAbstained && d.isAnswer(d.predicted(row)) {
			return d.predicted(row)
		}
	}
	return ""
}

func sized[T any](buffer []T, n int) []T { return slices.Grow(buffer[:0], n)[:n] }

// what names a field as the subject of a message.
func (d *decoder) what(f *field) notice.Notice {
	return valueIn.With(f.role.noun(), f.describe(d.Table))
}

// reject marks a row as bad. Too many values are a fault of the file, which skipping rows must not hide.
func (d *decoder) reject(f *field, row int, cause error) {
	switch {
	case errors.Is(cause, errEmpty) && f.role == pred && !d.multiLabel:
		d.block.Reject(row, noPrediction.Err(d.what(f)))
	case errors.Is(cause, errEmpty):
		d.block.Reject(row, isEmpty.Err(d.what(f)))
	case !errors.Is(cause, errTooMany):
		d.block.Reject(row, cause)
	case d.fault != nil:
	case f.role == slice, f.role == group, d.spec.Answers:
		d.fault = d.Fault(tooManyValues.Err(d.what(f), d.limits[f.role]))
	default:
		d.fault = d.Fault(tooManyClasses.Err(d.what(f), d.limits[f.role]))
	}
}

func (d *decoder) copyCells(k int, to *Strings) {
	cells := d.block.Column(k)
	for row := range d.block.Len() {
		to.add(cells.Bytes(row))
	}
}

func (d *decoder) copyIndex(to *Strings) {
	for _, line := range d.block.Lines() {
		var name string
		if line <= len(d.Index) {
			name = d.Index[line-1]
		}
		to.add([]byte(name))
	}
}
