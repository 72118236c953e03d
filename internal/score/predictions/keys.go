package predictions

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
)

// An extra is a column that plays no role, and is read to match rows or to search for weak slices.
type extra struct {
	name   string
	column int
	kind   keyKind
}

// The columns of extras that the table does not have.
const (
	indexColumn  = -1 - iota // the names of a data frame's rows
	absentColumn             // which an earlier file had
	countColumn              // the rows' numbers from 0, which are the index of a table that has no other
)

// A keyKind says how well a column tells which example a row is. The best come first.
type keyKind int

const (
	chosenID keyKind = iota // named by --id
	usualID
	likeID      // named as an id is
	distinctKey // a text, or other values that hardly repeat
	rowIndex    // which may have been made anew after the rows were shuffled
	repeatedKey // cannot match rows, but shows when they do not match
	noKey
)

// A key is a column that may identify rows.
type key struct {
	name      string // empty without a header
	kind      keyKind
	isNumeric bool
	of        func(*Rows) *Strings

	isImplied bool // it is a countColumn
	ofFrame   bool // its file is of a format in which pandas keeps the index unasked
	ofTruth   bool // its file has the truth
}

var (
	idName     = regexp.MustCompile(`(?:^|[_. -])(?i:id|key|uuid|(?:[pqstu]|doc|gu|item|pm|row|user)id)$|[a-z0-9]I[Dd]$|编号$|序号$`)
	indexNames = []string{"", "index", "unnamed0", "level0", "indexlevel0", "row"}
)

func (s *sheet) kindOf(column int) keyKind {
	values := s.sample(column)
	switch name := s.Columns[column]; {
	case len(values.cells) == 0 || values.hasFractions() || values.isLists():
		return noKey
	case !values.isDistinct():
		return repeatedKey
	case s.HasHeader && slices.Contains(indexNames, table.Key(name)):
		return rowIndex
	case s.HasHeader && idName.MatchString(name):
		return likeID
	}
	return distinctKey
}

// chooseExtras decides which further columns are read from the files that lie side by side.
func (src *Source) chooseExtras() {
	sheets := src.sheets()
	src.first = sheets[0]
	if len(sheets) > 1 || src.spec.WithID || src.spec.WithOthers {
		for _, s := range sheets {
			s.findExtras()
		}
	}
	if len(sheets) > 1 && slices.ContainsFunc(sheets, (*sheet).hasMovedIndex) {
		for _, s := range sheets {
			if !slices.ContainsFunc(s.extras, func(e extra) bool { return e.kind == rowIndex }) {
				s.extras = append(s.extras, extra{"", countColumn, rowIndex})
			}
		}
	}
	keys := map[*sheet][]key{}
	for _, s := range sheets {
		keys[s] = s.keys()
	}
	for _, s := range sheets {
		const mostKeys = 6
		wanted := 0
		isShared := func(e extra) bool {
			own := []key{s.keyOf(e, nil)}
			return slices.ContainsFunc(sheets, func(other *sheet) bool {
				return other.Name != s.Name && len(pairKeys(own, keys[other])) > 0
			})
		}
		s.extras = slices.DeleteFunc(s.extras, func(e extra) bool {
			if s == src.first && src.spec.WithOthers {
				return false
			}
			identifies := s == src.first && src.spec.WithID && e.kind <= rowIndex
			if !identifies && !isShared(e) {
				return true
			}
			wanted++
			return wanted > mostKeys
		})
	}
}

// findExtras lists the columns that play no role, and the truth, of which another file may have a copy.
func (s *sheet) findExtras() {
	const mostColumns = 500
	columns := s.free(anyColumn)
	at := slices.Index(s.Columns, "")
	isIndex := at == 0 || at > 0 && s.isFrame() && !slices.Contains(s.Columns[at+1:], "")
	if s.HasHeader && isIndex {
		columns = append(columns, at)
	}
	for _, column := range columns[:min(len(columns), mostColumns)] {
		s.extras = append(s.extras, extra{s.Columns[column], column, s.kindOf(column)})
	}
	if f := s.fields[truth]; f != nil && f.form == oneValue && s.HasHeader {
		s.extras = append(s.extras, extra{s.Columns[f.columns[0]], f.columns[0], repeatedKey})
	}
	if s.Index != nil {
		s.extras = append(s.extras, extra{"", indexColumn, rowIndex})
	}
	slices.SortStableFunc(s.extras, func(a, b extra) int { return cmp.Compare(a.kind, b.kind) })
}

func (s *sheet) isFrame() bool {
	return s.Format == table.JSON || s.Format == table.Parquet || s.Format == table.Arrow
}

// hasMovedIndex reports whether a saved data frame's rows are numbered, but not in their order.
func (s *sheet) hasMovedIndex() bool {
	return s.isFrame() && slices.ContainsFunc(s.extras, func(e extra) bool {
		if e.kind != rowIndex {
			return false
		}
		names := s.Index
		if e.column >= 0 {
			names = s.sample(e.column).cells
		}
		return label.AllNumbers(names) && !countsUp(len(names), func(row int) string { return names[row] })
	})
}

// count numbers the next block of rows, if the sheet has a countColumn.
func (s *sheet) count(rows *Rows) {
	at := slices.IndexFunc(s.extras, func(e extra) bool { return e.column == countColumn })
	for row := 0; at >= 0 && row < rows.Len(); row++ {
		rows.extras[at].add([]byte(strconv.Itoa(s.counted)))
		s.counted++
	}
}

// takeExtrasOf gives a later one of Files the extras of the first, and its ids and texts, blank if need be.
func (s *sheet) takeExtrasOf(first *sheet) {
	for _, e := range first.extras {
		if e.column != indexColumn && e.column != countColumn {
			e.column = absentColumn
		}
		if at := slices.Index(s.Columns, e.name); at >= 0 && e.column == absentColumn {
			e.column = at
		}
		s.extras = append(s.extras, e)
	}
	for _, r := range []role{id, text} {
		if first.fields[r] == nil {
			delete(s.fields, r)
		} else if s.fields[r] == nil {
			s.blank = append(s.blank, r)
		}
	}
}

func (s *sheet) keyOf(e extra, of func(*Rows) *Strings) key {
	k := key{kind: e.kind, isNumeric: e.column < 0 || s.isNumeric(e.column), of: of}
	k.isImplied, k.ofFrame, k.ofTruth = e.column == countColumn, s.isFrame(), s.fields[truth] != nil
	if s.HasHeader {
		k.name = e.name
	}
	return k
}

// keys lists the columns that are read and may identify rows, the best first.
func (s *sheet) keys() (keys []key) {
	if f := s.fields[id]; f != nil {
		e := extra{s.Columns[f.columns[0]], f.columns[0], usualID}
		if s.hasNamedID() {
			e.kind = chosenID
		}
		keys = append(keys, s.keyOf(e, func(r *Rows) *Strings { return &r.IDs }))
	}
	if f := s.fields[text]; f != nil {
		e := extra{s.Columns[f.columns[0]], f.columns[0], distinctKey}
		keys = append(keys, s.keyOf(e, func(r *Rows) *Strings { return &r.Texts }))
	}
	for i, e := range s.extras {
		if e.kind != noKey {
			keys = append(keys, s.keyOf(e, func(r *Rows) *Strings { r.makeExtras(i + 1); return &r.extras[i] }))
		}
	}
	return keys
}

// A keyPair is two files' columns that hold the same thing.
type keyPair struct {
	first, other key
	kind         keyKind
}

// pairKeys finds the keys that two files share, the best first.
func pairKeys(first, other []key) (shared []keyPair) {
	for _, a := range first {
		for _, b := range other {
			if kind := sharedKind(a, b); kind != noKey {
				shared = append(shared, keyPair{a, b, kind})
			}
		}
	}
	slices.SortStableFunc(shared, func(a, b keyPair) int { return cmp.Compare(a.kind, b.kind) })
	return shared
}

// sharedKind is the kind of two keys together. Under different names, they are
// tried only if both are ids, or words that no two files share by chance.
func sharedKind(a, b key) keyKind {
	best, worst := min(a.kind, b.kind), max(a.kind, b.kind)
	switch {
	case worst == noKey:
		return noKey
	case worst <= usualID, best == rowIndex && worst == rowIndex:
		return worst
	case a.name != "" && table.Key(a.name) == table.Key(b.name):
		return worst
	case worst <= likeID, worst <= distinctKey && (!a.isNumeric && !b.isNumeric || a.name == "" || b.name == ""):
		return distinctKey
	}
	return noKey
}

// countsUp reports whether n values, two or more, are consecutive whole numbers.
func countsUp(n int, value func(row int) string) bool {
	if n < 2 {
		return false
	}
	start, err := strconv.Atoi(value(0))
	for row := 1; row < n && err == nil; row++ {
		if value(row) != strconv.Itoa(start+row) {
			return false
		}
	}
	return err == nil
}

// A Column is the values of a column that plays no role.
type Column struct {
	Name   string
	Values []string
}

// Others returns the columns of rows that Spec.WithOthers asked for, in the order of the file.
func (src *Source) Others(rows *Rows) (columns []Column) {
	s := src.first
	for _, column := range s.free(anyColumn) {
		if i := slices.IndexFunc(s.extras, func(e extra) bool { return e.column == column }); i >= 0 {
			columns = append(columns, Column{s.Columns[column], rows.extras[i].All()})
		}
	}
	return columns
}
