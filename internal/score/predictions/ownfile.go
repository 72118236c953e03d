package predictions

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/table"
)

// openOwn opens the file that a role's flag names, unless it names a column of main.
func (src *Source) openOwn(ctx context.Context, r role, main *sheet) error {
	value := src.spec.flags()[r]
	if value == "" || r == id || r == text {
		return nil
	}
	path, column, isFile := splitPath(ctx, value)
	if main != nil && (!isFile || len(main.Usual(value)) > 0) {
		return nil
	}
	s, err := src.openSheet(ctx, path)
	if err != nil {
		return err
	}
	src.own[r], src.Name = s, cmp.Or(src.Name, s.Name)
	if column == "" && (r == truth || r == pred || r == score) {
		s.tryFastText()
	}
	if err := s.useID(); err != nil {
		return err
	}
	switch {
	case len(s.Columns) == 0 || len(s.Sample) == 0 && len(s.Columns) > 1 && !s.HasHeader:
		return s.Fault(NoRows.Err())
	case column != "":
		err = s.useNamed(r, column)
	default:
		known := src.declared()
		if own := src.own[truth]; own != nil {
			known = own.classes(known)
		}
		err = s.useWhole(r, known)
	}
	if err != nil {
		return err
	}
	return s.useCompanion(r)
}

// useCompanion completes a pipeline's output, of which a flag has named only the labels or only the scores.
func (s *sheet) useCompanion(r role) error {
	flags, f := s.spec.flags(), s.fields[r]
	if f.form != oneValue {
		return nil
	}
	var other role
	var scores, labels []int
	switch {
	case r == pred && flags[score] == "":
		other, scores, labels = score, s.called(append([]string{"score"}, confidenceNames...)), f.columns
	case r == score && flags[pred] == "":
		other, scores, labels = pred, f.columns, s.called(usualNames[pred][0])
		if len(labels) == 0 {
			return s.borrowLabel()
		}
	}
	if len(scores) != 1 || len(labels) != 1 || s.spec.Confidence == "" && !s.looksLikeConfidence(scores[0], labels[0]) {
		return nil
	}
	s.isPipeline = slices.Contains(neutralNames, table.Key(s.Columns[labels[0]]))
	return s.use(other, map[role][]int{score: scores, pred: labels}[other], nil)
}

// useWhole finds the role in a file that a flag gave for it alone.
func (s *sheet) useWhole(r role, known []string) error {
	if r == pred && len(s.called(usualNames[pred][0])) == 0 && !s.spec.Answers && s.usePairs(true) {
		return s.usePairsAsPred()
	}
	if s.HasHeader {
		if err := s.useDefaults([]role{r}, known); err != nil || s.fields[r] != nil {
			return err
		}
	}
	columns := s.free(anyColumn)
	all := func(test func(sample) bool) bool {
		return !slices.ContainsFunc(columns, func(column int) bool { return !test(s.sample(column)) })
	}
	isWhole := func(values sample) bool { return values.isNumeric() && !values.hasFractions() }
	isLabel := r == truth || r == pred
	isBare := s.Format == table.Text && !s.HasHeader && s.Separator != '\t'
	listsLabels := s.saidMultiLabel() && (len(columns) == 1 || !all(sample.isIndicator))
	switch {
	case isBare && (isLabel && listsLabels || r == pred && s.spec.Answers || s.startsLists()):
		s.AsLines()
		return s.use(r, []int{0}, nil)
	case len(columns) == 1, isLabel && all(sample.isIndicator):
		return s.use(r, columns, nil)
	case r == score && s.Separator == ',' && len(columns) == 2 && all(isWhole):
		return s.Fault(ambiguousCommas.Err())
	case r == score && len(columns) > 0 && all(sample.isNumeric) && !s.startsWithIDs(columns):
		return s.use(r, columns, nil)
	case isLabel && all(sample.hasFractions):
		return s.Fault(fileOfScores.Err())
	}
	labels := s.called(neutralNames)
	if len(labels) != 1 {
		labels, _ = s.partLabels(s.free(func(column int) bool { return !s.hasFractions(column) }), 1)
	}
	if isLabel && len(labels) == 1 {
		return s.use(r, labels, nil)
	}
	return s.Fault(whichOwnColumn.Err(r.noun(), string(r), s.Name+":COLUMN", s.Listed()))
}

// usePairsAsPred keeps the scores that came with the predictions, unless a flag names others.
func (s *sheet) usePairsAsPred() error {
	f := s.fields[score]
	s.fields[pred] = f.pairs.predictions(f.columns)
	if s.spec.flags()[score] != "" {
		delete(s.fields, score)
	}
	return nil
}

func (s *sheet) startsLists() bool {
	return len(s.Sample) > 0 && strings.HasPrefix(s.Sample[0][0], "[") && table.IsList(strings.Join(s.Sample[0], ","))
}

// startsWithIDs reports whether a matrix's first column is ids or labels: whole
// numbers that count the rows, or beside which the others have fractions.
func (s *sheet) startsWithIDs(columns []int) bool {
	first := s.sample(columns[0])
	isTyped := s.Format == table.Arrays || s.Format == table.Memory
	isWhole := len(first.cells) > 0 && first.all(func(cell string) bool { return !strings.ContainsAny(cell, ".,eE") })
	if isTyped || !isWhole || sumToOne(s.Table, columns) {
		return false
	}
	return slices.ContainsFunc(columns, s.hasFractions) || countsUp(len(first.cells), func(row int) string { return first.cells[row] })
}

// useID takes the id column of a file of its own, which need not have one.
func (s *sheet) useID() error {
	column, err := s.Find(s.spec.ID)
	if s.spec.ID != "" && err == nil && len(s.Columns) > 1 {
		return s.use(id, []int{column}, nil)
	}
	return s.useUsual(id)
}
