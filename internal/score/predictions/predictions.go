// Package predictions reads a model's output as people save it: it finds the
// truth, the predictions and the scores, in one table or in files of their
// own, and streams them as typed columns.
package predictions

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
)

// roles is the order in which fields are chosen and decoded.
var roles = []role{truth, pred, score, weight, slice, id, text}

// A Shape says which fields the rows have.
type Shape struct {
	Pred       bool `json:"pred"`
	MultiLabel bool `json:"multilabel"`
	Weighted   bool `json:"weighted"`
	Width      int  `json:"width"` // scores in a row
	// ScoreClasses is what each score column is named after. It is nil for a
	// matrix, unless the rows are multi-label.
	ScoreClasses []string `json:"score_classes"`
	// Indicators are the labels that multi-label rows have a 0 or 1 for.
	Indicators []string `json:"indicators"`
}

// Equal reports whether rows of the two shapes can be scored together.
func (s Shape) Equal(other Shape) bool {
	return s.Pred == other.Pred && s.MultiLabel == other.MultiLabel && s.Weighted == other.Weighted && s.Width == other.Width &&
		slices.Equal(s.ScoreClasses, other.ScoreClasses) && slices.Equal(s.Indicators, other.Indicators)
}

// A Source is an open set of prediction files.
type Source struct {
	Name    string
	Shape   Shape
	Names   map[string]string // those of the Spec, else those that a file carries
	Classes Labels
	Slices  Labels

	spec   Spec
	idOf   map[string]string // the reverse of Names
	main   []*sheet          // the first of Files, up to one that has rows
	own    map[role]*sheet
	fields map[role]*sheet // where each field is
}

// Open reads the first rows of the files and chooses the columns.
func Open(ctx context.Context, spec Spec) (*Source, error) {
	src := &Source{spec: spec, Names: spec.Names, own: map[role]*sheet{}, fields: map[role]*sheet{}}
	if spec.Open == nil {
		src.spec.Open = input.Open
	}
	named := spec.flags()
	src.spec.Table.IsColumnName = func(cell string) bool {
		return isColumnName(cell) || slices.Contains(slices.Collect(maps.Values(named)), cell)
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
		if src.main, first, src.Name = append(src.main, s), s, s.Name; len(s.Sample) > 0 {
			break
		}
	}
	for _, r := range roles {
		if err := src.openOwn(ctx, r, first); err != nil {
			return err
		}
	}
	if first != nil && len(first.Sample) > 0 {
		if err := src.choose(first); err != nil {
			return err
		}
		for r := range first.fields {
			src.fields[r] = first
		}
	}
	src.idOf = label.IDs(src.Names)
	if first != nil && len(first.Sample) == 0 && len(src.own) == 0 {
		return nil // no rows, and so no shape
	}
	if err := src.nameScores(src.fields); err != nil {
		return err
	}
	src.Shape = src.shapeOf(src.fields)
	return src.check(first)
}

func (src *Source) openSheet(ctx context.Context, path string) (*sheet, error) {
	f, err := src.spec.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	t, err := table.Open(ctx, f, src.spec.Table)
	if err != nil {
		f.Close()
		return nil, err
	}
	if src.Names == nil && t.Classes != nil {
		src.Names = map[string]string{}
		for i, id := range Places(len(t.Classes)) {
			src.Names[id] = t.Classes[i]
		}
		t.Notes = append(t.Notes, t.Name+`: class names are from its array "classes"`)
	}
	return &sheet{Table: t, fields: map[role]*field{}, close: f.Close, multiLabel: src.spec.MultiLabel, surelyBare: src.spec.Table.Header == table.HeaderNo}, nil
}

// openOwn opens the file that a role's flag names, unless it names a column of main.
func (src *Source) openOwn(ctx context.Context, r role, main *sheet) error {
	value := src.spec.flags()[r]
	path, column, isFile := splitPath(value)
	if value == "" || r == id || r == text || main != nil && (!isFile || len(main.Usual(value)) > 0) {
		return nil
	}
	s, err := src.openSheet(ctx, path)
	if err != nil {
		return err
	}
	src.own[r], src.fields[r], src.Name = s, s, cmp.Or(src.Name, s.Name)
	if err := s.useID(src.spec.ID); err != nil {
		return err
	}
	switch {
	case len(s.Columns) == 0 || len(s.Sample) == 0 && len(s.Columns) > 1 && !s.HasHeader:
		err = s.Errorf("there are no rows")
	case column == "":
		err = s.useWhole(r)
	default:
		err = s.useNamed(r, column)
	}
	if err == nil {
		src.spec.Note(append(s.Notes, s.choices())...)
	}
	return err
}

// choose finds the fields of one of Files.
func (src *Source) choose(s *sheet) error {
	src.spec.Note(s.Notes...)
	flags := src.spec.flags()
	withText := src.spec.WithText && (flags[text] != "" || len(s.Usual(slices.Concat(usualNames[text]...)...)) > 0)
	var unnamed []role
	for _, r := range roles {
		switch value := flags[r]; {
		case src.own[r] != nil:
		case value != "":
			if err := s.useNamed(r, value); err != nil {
				return orMissingFile(err, value)
			}
		case r == truth, r == id && (src.spec.WithID || withText || len(src.own) > 0), r == text && withText:
			unnamed = append(unnamed, r)
		case (r == pred || r == score) && !src.spec.OnlyNamed && src.own[pred] == nil && src.own[score] == nil:
			unnamed = append(unnamed, r)
		}
	}
	if err := s.useDefaults(unnamed, src.declared()); err != nil {
		return err
	}
	if src.spec.ScoresOnly && s.fields[score] != nil {
		delete(s.fields, pred)
	}
	if len(s.fields) > 0 {
		src.spec.Note(s.choices())
	}
	return nil
}

// orMissingFile blames the path, where a flag's value is more like one than like a column.
func orMissingFile(err error, value string) error {
	if _, statErr := os.Stat(value); strings.ContainsAny(value, `./\`) && statErr != nil {
		return fmt.Errorf("%w. Nor is there a file of that name", err)
	}
	return err
}

// declared lists the classes that the user has listed or named.
func (src *Source) declared() []string {
	return slices.AppendSeq(slices.Clone(src.spec.Labels), maps.Values(src.Names))
}

func (src *Source) nameScores(fields map[role]*sheet) error {
	s := fields[score]
	if s == nil || fields[truth] == nil {
		return nil
	}
	return s.fields[score].nameScores(s.Table, fields[truth].classes(src.declared()), src.spec.Labels)
}

func (src *Source) shapeOf(fields map[role]*sheet) Shape {
	shape := Shape{Pred: fields[pred] != nil, Weighted: fields[weight] != nil}
	for r, s := range fields {
		shape.MultiLabel = shape.MultiLabel || s.fields[r].hasSeveralLabels(s.Table)
	}
	if src.spec.MultiLabel != nil {
		shape.MultiLabel = *src.spec.MultiLabel
	}
	if s := fields[truth]; s != nil && shape.MultiLabel && s.fields[truth].hasPlaces() {
		shape.Indicators = src.placeNames(s.fields[truth])
	}
	if s := fields[score]; s != nil {
		f := s.fields[score]
		shape.Width = f.width
		if shape.MultiLabel || f.classes != nil && (f.width > 1 || !isUsual(s.Columns[f.columns[0]], score, pred)) {
			shape.ScoreClasses = src.placeNames(f)
		}
	}
	return shape
}

// placeNames returns the classes of a field that has a value for each: its
// own, else those of --labels, else the words that other fields have, else the places.
func (src *Source) placeNames(f *field) []string {
	classes := Places(f.width)
	if f.classes != nil {
		copy(classes, f.classes)
	} else if len(src.spec.Labels) == f.width && src.Names == nil && !ArePlaces(src.spec.Labels) {
		copy(classes, src.spec.Labels)
	} else if words := src.sampledWords(); len(words) == f.width {
		copy(classes, words)
	}
	for i, class := range classes {
		classes[i] = cmp.Or(src.idOf[class], class)
	}
	return classes
}

func (src *Source) classID(class string) int { return src.Classes.ID(cmp.Or(src.idOf[class], class)) }

// Close releases the files.
func (src *Source) Close() {
	for _, s := range slices.Concat(src.main, slices.Collect(maps.Values(src.own))) {
		s.close()
	}
}
