package predictions

import (
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/table"
)

// useWhole finds the role in a file that a flag gave for it alone.
func (s *sheet) useWhole(r role) error {
	if s.HasHeader {
		if err := s.useDefaults([]role{r}, nil); err != nil || s.fields[r] != nil {
			return err
		}
	}
	columns := s.free(func(int) bool { return true })
	all := func(test func(sample) bool) bool {
		return !slices.ContainsFunc(columns, func(column int) bool { return !test(sampleOf(s.Table, column)) })
	}
	isLabel := r == truth || r == pred
	bare := s.Format == table.Text && !s.HasHeader && s.Separator != '\t'
	switch {
	case isLabel && bare && (s.saidMultiLabel() && (len(columns) == 1 || !all(sample.isIndicator)) || startsLists(s.Table)):
		s.AsLines()
		return s.use(r, []int{0}, nil)
	case len(columns) == 1, isLabel && all(sample.isIndicator):
		return s.use(r, columns, nil)
	case r == score && s.Separator == ',' && len(columns) == 2 && all(func(v sample) bool { return v.isNumeric() && !v.hasFractions() }):
		return s.Errorf("its commas may mark decimals or separate two scores. Write the scores with a point")
	case r == score && len(columns) > 0 && all(sample.isNumeric) && (s.Format == table.Arrays || !s.startsWithIDs(columns[0])):
		return s.use(r, columns, nil)
	case isLabel && all(sample.hasFractions):
		return s.Errorf("these look like scores, not labels. Give the file with --score")
	}
	if labels := s.free(func(column int) bool { return sampleOf(s.Table, column).mayBeLabels() }); isLabel && len(labels) == 1 {
		return s.use(r, labels, nil)
	}
	return s.Errorf("which column holds the %s? Say --%s %s:COLUMN. %s", r.noun(), r, s.Name, s.Listing())
}

func startsLists(t *table.Table) bool {
	return len(t.Sample) > 0 && strings.HasPrefix(t.Sample[0][0], "[") && table.IsList(strings.Join(t.Sample[0], ","))
}

// startsWithIDs reports whether a matrix's first column is whole numbers, as ids and labels are.
func (s *sheet) startsWithIDs(column int) bool {
	first := sampleOf(s.Table, column)
	return !first.hasFractions() && first.all(func(cell string) bool { return !strings.ContainsAny(cell, ".eE") }) && len(first.cells) > 0
}

// useID takes the id column of a file of its own, which need not have one.
func (s *sheet) useID(named string) error {
	if named == "" {
		return s.useUsual(id)
	}
	if column, err := s.Find(named); err == nil && len(s.Columns) > 1 {
		return s.use(id, []int{column}, nil)
	}
	return nil
}
