// Package predictions reads a model's output as people save it: it finds the
// truth, the predictions and the scores, in one table or in files of their
// own, and streams them as typed columns.
//
// Names in the file come first, and position last. The first rows choose the
// columns and bind each score to its class. A [Witness] of all the rows lets
// package scoring test that reading in the end.
package predictions

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
)

// A Source is an open set of prediction files.
type Source struct {
	Name string
	// Shape is final once Rows has yielded a block, and Basis once it has ended.
	Shape Shape
	Basis Basis
	Names label.Names // those of the Spec, else those that a file carries
	// Doubts are warnings that must stay with any result of these rows.
	Doubts []notice.Notice

	Classes, Slices, Groups Labels

	spec   Spec
	idOf   func() map[string]string // the reverse of Names, which few files need
	main   []*sheet                 // the first of Files, up to one that has rows
	own    map[role]*sheet
	fields map[role]*sheet // where each field is
	first  *sheet          // whose rows set the order
	opened Shape           // as the first rows showed it
}

// Open reads the first rows of the files and chooses the columns.
func Open(ctx context.Context, spec Spec) (*Source, error) {
	src := &Source{spec: spec, Names: spec.Names, own: map[role]*sheet{}, fields: map[role]*sheet{}}
	if spec.Table.BadRows == nil {
		src.spec.Table.BadRows = new(input.BadRows)
	}
	named := slices.Collect(maps.Values(spec.flags()))
	src.spec.Table.IsColumnName = func(cell string) bool {
		return isColumnName(cell) || spec.Answers && isAnswerName(cell) || slices.Contains(named, cell)
	}
	if err := src.open(ctx); err != nil {
		src.Close()
		return nil, err
	}
	return src, nil
}

func (src *Source) open(ctx context.Context) error {
	var first *sheet
	for _, path := range src.spec.Files {
		s, err := src.openSheet(ctx, path)
		if err != nil {
			return err
		}
		src.main, first, src.Name = append(src.main, s), s, s.Name
		if len(s.Sample) > 0 {
			break
		}
	}
	for _, r := range roles {
		if err := src.openOwn(ctx, r, first); err != nil {
			return err
		}
	}
	if first != nil && len(first.Sample) == 0 && len(src.own) == 0 {
		src.first = first
		return nil // no rows, and so no shape
	}
	if first != nil && len(first.Sample) > 0 {
		if err := src.choose(first); err != nil {
			return err
		}
	}
	src.fields = src.fieldsWith(first)
	src.adoptNames()
	if err := src.settle(src.fields); err != nil {
		return err
	}
	src.chooseExtras()
	for _, s := range src.sheets() {
		s.announce()
	}
	src.opened = src.shapeOf(src.fields)
	src.Shape, src.Basis = src.opened, src.basis()
	return src.check(first)
}

func (src *Source) openSheet(ctx context.Context, path string) (*sheet, error) {
	f, err := input.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	t, err := table.Open(ctx, f, src.spec.Table)
	if err != nil {
		f.Close()
		return nil, err
	}
	if src.Names.Len() == 0 && t.Classes != nil {
		src.Names = label.Names{ByPlace: t.Classes}
		t.Notices = append(t.Notices, namesFromArray.With().About(t.Name))
	}
	return &sheet{Table: t, spec: &src.spec, fields: map[role]*field{}, close: f.Close}, nil
}

// sheets lists those that lie side by side: the one of Files that is being read, and the files of their own.
func (src *Source) sheets() (sheets []*sheet) {
	if len(src.main) > 0 {
		sheets = append(sheets, src.main[len(src.main)-1])
	}
	for _, r := range roles {
		if s := src.own[r]; s != nil {
			sheets = append(sheets, s)
		}
	}
	return sheets
}

// fieldsWith says where each field is while main, which may be nil, is being read.
func (src *Source) fieldsWith(main *sheet) map[role]*sheet {
	fields := map[role]*sheet{}
	for _, s := range append(src.sheets(), main) {
		if s == nil {
			continue
		}
		for r := range s.fields {
			fields[r] = s
		}
	}
	maps.Copy(fields, src.own)
	return fields
}

// declared lists the classes that the user has listed or named.
func (src *Source) declared() []string {
	classes := slices.Concat(src.spec.Labels, src.spec.Classes)
	if src.Names.Len() > table.MaxColumns { // so columns are not named after them
		return classes
	}
	return append(classes, src.Names.InOrder()...)
}

// adoptNames takes the names that a file has for the truth's ids, if the
// predictions or the scores go by them.
func (src *Source) adoptNames() {
	if s := src.fields[truth]; s != nil && src.Names.Len() == 0 {
		names := s.ClassNames(s.fields[truth].columns[0])
		if !label.AllNumbers(names) && slices.ContainsFunc(src.spokenOf(), label.NewMatcher(names).Has) {
			src.Names = label.Names{ByPlace: names}
			s.Notices = append(s.Notices, namesFromMetadata.With(names).About(s.Name))
		}
	}
	src.idOf = sync.OnceValue(src.Names.Reversed)
}

// spokenOf lists the classes that the first predictions and scores name.
func (src *Source) spokenOf() (classes []string) {
	if s := src.fields[pred]; s != nil {
		classes = s.sampled(pred)
	}
	if s := src.fields[score]; s != nil {
		classes = append(classes, s.fields[score].classes...)
	}
	return classes
}

// settle finishes the fields that need the classes of the others.
func (src *Source) settle(fields map[role]*sheet) error {
	shareJoiner(fields)
	s := fields[score]
	if s == nil || fields[truth] == nil || s.fields[score].settled {
		return nil
	}
	f := s.fields[score]
	known := slices.Concat(fields[truth].classes(src.declared()), src.opened.ScoreClasses)
	f.settled = true
	if f.pairs != nil {
		src.settlePairs(fields, known)
		return nil
	}
	return f.nameScores(s.Table, known, src.spec.Labels)
}

func (src *Source) isMultiLabel(fields map[role]*sheet) bool {
	if src.spec.MultiLabel != nil {
		return *src.spec.MultiLabel
	}
	for r, s := range fields {
		if s.fields[r].hasSeveralLabels(s.Table) {
			return true
		}
	}
	return src.opened.MultiLabel
}

func (src *Source) shapeOf(fields map[role]*sheet) Shape {
	shape := Shape{Pred: fields[pred] != nil, Weighted: fields[weight] != nil, MultiLabel: src.isMultiLabel(fields)}
	if s := fields[truth]; s != nil && shape.MultiLabel && s.fields[truth].hasPlaces() {
		shape.Indicators = src.placeNames(s.fields[truth])
	}
	s := fields[score]
	if s == nil {
		return shape
	}
	f := s.fields[score]
	shape.Width, shape.Softmax, shape.Confidence = f.width, src.spec.Softmax, src.spec.Confidence != "" || f.form == likeliest
	isNamed := f.classes != nil && (f.width > 1 || !isUsual(s.Columns[f.columns[0]], score, pred))
	if !shape.Confidence && (shape.MultiLabel || isNamed) {
		shape.ScoreClasses = src.placeNames(f)
	}
	return shape
}

func (src *Source) basis() Basis {
	b := Basis{ScoreChosen: src.spec.Score != "", ConfidenceChosen: src.spec.Confidence != "", Abstains: src.fields[abstained] != nil}
	if s := src.fields[score]; s != nil && src.opened.Width == 1 {
		b.Hinted = s.isPipeline || slices.Contains(confidenceNames, table.Key(s.Columns[s.fields[score].columns[0]]))
	}
	return b
}

// placeNames returns the classes of a field that has a value for each: its own, else those of
// --labels, else those of another such field, else the words that other fields have, else the places.
func (src *Source) placeNames(f *field) []string {
	classes := label.Places(f.width)
	switch order := src.columnOrder(f.width); {
	case f.classes != nil:
		copy(classes, f.classes)
	case src.listsPlaces(f.width):
		copy(classes, src.spec.Labels)
	case order != nil:
		copy(classes, order)
	default:
		if words := src.sampledWords(); len(words) == f.width {
			copy(classes, words)
		}
	}
	for i, class := range classes {
		classes[i] = src.idFor(class)
	}
	return classes
}

// columnOrder lists the classes of a field that names so many places, in its own order, or is nil. A bare
// matrix beside it most likely came from those columns.
func (src *Source) columnOrder(width int) []string {
	for _, r := range []role{pred, truth, score} {
		s := src.fields[r]
		if s == nil || !s.fields[r].hasPlaces() || len(s.fields[r].classes) != width {
			continue
		}
		if f := s.fields[r]; f.form == classColumns {
			return f.unsorted
		}
		return s.fields[r].classes
	}
	return nil
}

// doubtColumnOrder warns where a bare matrix is taken in the order of named columns, and sorting would give another.
func (src *Source) doubtColumnOrder(width int) {
	order := src.columnOrder(width)
	sorted := slices.Clone(order)
	label.Sort(sorted)
	if !src.listsPlaces(width) && !slices.Equal(order, sorted) {
		src.doubtOnce(inColumnOrder.With(order))
	}
}

// listsPlaces reports whether --labels says which class each of so many places is.
func (src *Source) listsPlaces(width int) bool {
	return len(src.spec.Labels) == width && src.Names.Len() == 0 && !ArePlaces(src.spec.Labels)
}

func (src *Source) idFor(class string) string {
	if src.Names.Has(class) || src.Names.Len() == 0 {
		return class
	}
	return cmp.Or(src.idOf()[class], class)
}

func (src *Source) classID(class string) int { return src.Classes.ID(src.idFor(class)) }

// Tell passes notices to the Spec's Notify.
func (src *Source) Tell(n notice.Notice) { src.spec.Notify.Tell(n) }

func (src *Source) doubtOnce(n notice.Notice) {
	if !slices.ContainsFunc(src.Doubts, n.Equal) {
		src.Doubts = append(src.Doubts, n)
	}
}

// BadRows holds the rows that were skipped so far.
func (src *Source) BadRows() *input.BadRows { return src.spec.Table.BadRows }

// Close releases the files.
func (src *Source) Close() {
	for _, s := range slices.Concat(src.main, slices.Collect(maps.Values(src.own))) {
		s.close()
	}
}
