package predictions

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
)

// A pairs is a way for each row to name classes beside their scores.
type pairs struct {
	// read takes the cells of the field's columns.
	read func(t *table.Table, cells []string) (labels []string, scores []float64, ok bool)
}

var (
	inOneCell  = &pairs{readCell}  // [{"label": "a", "score": 0.9}], {"a": 0.9} or __label__a 0.9
	inTwoLists = &pairs{readLists} // ["a", "b"] beside [0.9, 0.1]
	inColumns  = &pairs{readRanks} // label_1, score_1, label_2, score_2
)

func readCell(t *table.Table, cells []string) ([]string, []float64, bool) {
	cell := strings.TrimSpace(cells[0])
	switch {
	case strings.HasPrefix(cell, labelMark):
		return markedPairs(cell)
	case !IsObject(cell):
		labels, scores, ok := table.Scored(cell)
		return labels, scores, ok && len(labels) > 0
	}
	if labels, scores, ok := table.Scored("[" + cell + "]"); ok {
		return labels, scores, true
	}
	items, err := table.List(cell)
	labels, scores, ok := readRanks(t, items)
	return labels, scores, ok && err == nil
}

// IsObject tells an object, also as Python prints it, from a set of labels.
func IsObject(cell string) bool {
	return strings.HasPrefix(cell, "{") && (strings.Contains(cell, `":`) || strings.Contains(cell, `':`) || strings.Contains(cell, `'):`))
}

func readLists(t *table.Table, cells []string) ([]string, []float64, bool) {
	labels, labelsErr := table.List(cells[0])
	values, valuesErr := table.List(cells[1])
	scores := make([]float64, len(values))
	ok := labelsErr == nil && valuesErr == nil && len(labels) == len(values) && len(labels) > 0
	for i := 0; i < len(values) && ok; i++ {
		scores[i], ok = t.Number(values[i])
	}
	return labels, scores, ok && table.IsList(cells[0]) && table.IsList(cells[1])
}

func readRanks(t *table.Table, cells []string) (labels []string, scores []float64, ok bool) {
	for pair := range slices.Chunk(cells, 2) {
		v, isNumber := t.Number(pair[len(pair)-1])
		if len(pair) < 2 || !isNumber || strings.TrimSpace(pair[0]) == "" {
			return nil, nil, false
		}
		labels, scores = append(labels, pair[0]), append(scores, v)
	}
	return labels, scores, len(labels) > 0
}

// fits reports whether most of the first rows have such pairs in some columns, with no class twice.
func (p *pairs) fits(t *table.Table, columns []int) bool {
	const enoughRows = 20
	f, rows, fitting := field{columns: columns}, t.Sample[:min(len(t.Sample), enoughRows)], 0
	for _, row := range rows {
		labels, scores, ok := p.read(t, f.cells(row))
		slices.Sort(labels)
		isRanked := p != inColumns || isDescending(scores)
		if ok && isRanked && len(slices.Compact(labels)) == len(scores) {
			fitting++
		} else if ok && p != inOneCell {
			return false // these columns are about something else
		}
	}
	return 2*fitting > len(rows)
}

func isDescending(scores []float64) bool {
	for i := 1; i < len(scores); i++ {
		if scores[i] > scores[i-1] {
			return false
		}
	}
	return true
}

func (p *pairs) scores(columns []int) *field {
	return &field{role: score, form: likeliest, columns: columns, width: 1, pairs: p}
}

func (p *pairs) predictions(columns []int) *field {
	return &field{role: pred, form: likeliest, columns: columns, pairs: p}
}

// pairedField returns the field of a column whose scores have their classes
// in the same cell or in the list beside it, or nil.
func (s *sheet) pairedField(r role, columns []int) *field {
	switch {
	case len(columns) != 1, r == pred && s.spec.Answers:
	case r == pred && inOneCell.fits(s.Table, columns):
		return inOneCell.predictions(columns)
	case r == score && inOneCell.fits(s.Table, columns):
		return inOneCell.scores(columns)
	case r == score && s.sample(columns[0]).isLists():
		for _, labels := range s.free(func(column int) bool { return s.listsClasses(column, columns[0]) }) {
			if both := []int{labels, columns[0]}; inTwoLists.fits(s.Table, both) {
				return inTwoLists.scores(both)
			}
		}
	}
	return nil
}

// listsClasses reports whether a column may name the scores of another. Lists
// of words may be tokens, and lists of 0 and 1 indicators.
func (s *sheet) listsClasses(column, scores int) bool {
	name := table.Key(s.Columns[column])
	isNamedSo := strings.Contains(name, "label") || strings.Contains(name, "class")
	isNamedSo = isNamedSo && (!isUsual(s.Columns[column], truth) || slices.Contains(neutralNames, name))
	return column != scores && isNamedSo && (s.indicators(column).Width == 0 || s.isSorted(scores))
}

// isSorted reports whether the first rows each list their scores from the highest down.
func (s *sheet) isSorted(column int) bool {
	return !slices.ContainsFunc(s.sample(column).lists(), func(items []string) bool {
		scores := make([]float64, len(items))
		for i, item := range items {
			scores[i], _ = s.Number(item)
		}
		return !isDescending(scores)
	})
}

// usePairs takes scores that come with their classes, and reports whether there
// are any. Unless the truth is elsewhere, a column must be left for it.
func (s *sheet) usePairs(hasTruth bool) bool {
	candidates := s.free(func(column int) bool {
		return len(s.Columns) == 1 || isUsual(s.Columns[column], score, pred) || isAnswerName(s.Columns[column]) ||
			strings.HasSuffix(s.Columns[column], ".score") || strings.HasSuffix(s.Columns[column], ".scores")
	})
	for _, column := range candidates {
		f := s.pairedField(score, []int{column})
		if f == nil {
			continue
		}
		s.fields[score] = f
		if hasTruth || len(s.called(slices.Concat(usualNames[truth]...))) > 0 {
			return true
		}
		delete(s.fields, score)
	}
	if columns := s.rankedColumns(); len(columns) > 0 && inColumns.fits(s.Table, columns) {
		s.fields[score] = inColumns.scores(columns)
	}
	return s.fields[score] != nil
}

var rankedName = regexp.MustCompile(`^(?:top)?([a-z]*?)(\d{1,4})([a-z]*)$`)

// rankedColumns finds label_1, score_1, label_2, score_2 and their like, in that order.
func (s *sheet) rankedColumns() (columns []int) {
	labels, scores := map[int]int{}, map[int]int{}
	for _, column := range s.free(anyColumn) {
		parts := rankedName.FindStringSubmatch(table.Key(s.Columns[column]))
		if parts == nil || !s.HasHeader {
			continue
		}
		rank, _ := strconv.Atoi(parts[2])
		switch word := parts[1] + parts[3]; {
		case slices.Contains(slices.Concat(usualNames[score]...), word):
			scores[rank] = column
		case word == "" && !s.hasFractions(column), slices.Contains(neutralNames, word), slices.Contains(usualNames[pred][0], word):
			labels[rank] = column
		}
	}
	if _, fromZero := scores[0]; fromZero || len(scores) != len(labels) {
		return nil // the numbers are classes
	}
	for rank := 1; rank <= len(scores); rank++ {
		labelColumn, hasLabel := labels[rank]
		scoreColumn, hasScore := scores[rank]
		if !hasLabel || !hasScore {
			return nil
		}
		columns = append(columns, labelColumn, scoreColumn)
	}
	return columns
}

// settlePairs decides whether the rows name every class, and so give a score
// for each, or only the likeliest, and so a prediction and its confidence.
func (src *Source) settlePairs(fields map[role]*sheet, known []string) {
	s := fields[score]
	f, isMultiLabel := s.fields[score], src.isMultiLabel(fields)
	classes := f.commonClasses(s.Table)
	isComplete := len(classes) > 1 && src.spec.Confidence == ""
	if isMultiLabel {
		isComplete = isComplete && f.pairs != inColumns && (!s.isFastText || covers(classes, fields[truth].sampled(truth)))
	} else if isComplete && f.leavesProbability(s.Table) {
		isComplete = !s.isSampleCut() && covers(classes, fields[truth].sampled(truth))
	}
	hasOwnPred := fields[pred] != nil && fields[pred].fields[pred].pairs == nil
	switch {
	case isComplete:
		f.form, f.width, f.classes = allPairs, len(classes), classes
		f.written = classes
		if named, found := bestNaming(s.Table, namings(classes), known); found {
			f.classes = named
		}
		if isMultiLabel && !hasOwnPred && fields[pred] == s {
			delete(s.fields, pred) // every label is listed, so thresholds decide
			delete(fields, pred)
		}
		return
	case fields[pred] == nil:
		s.fields[pred], fields[pred] = f.pairs.predictions(f.columns), s
	case !isMultiLabel && fields[pred] == s && s.fields[pred].form == oneValue:
		src.settleOverruled(fields)
	}
	if isMultiLabel {
		s.Notices = append(s.Notices, someScoresOnly.With().About(s.Name))
		delete(s.fields, score)
		delete(fields, score)
	}
}

func covers(classes, truths []string) bool {
	matcher := label.NewMatcher(slices.Concat(namings(classes)...))
	return !slices.ContainsFunc(truths, func(class string) bool { return !matcher.Has(class) })
}

// isSampleCut reports whether there may be rows beyond the sample.
func (s *sheet) isSampleCut() bool {
	const sampled = 200
	return len(s.Sample) >= sampled
}

// commonClasses returns the classes in order, if each of the first rows names the same.
func (f *field) commonClasses(t *table.Table) (classes []string) {
	for _, set := range f.sampledSets(t) {
		named := cleanLabels(t, set)
		label.Sort(named)
		switch {
		case len(named) == 0: // a bad row
		case classes == nil:
			classes = named
		case !slices.Equal(named, classes):
			return nil
		}
	}
	return slices.Compact(classes)
}

// leavesProbability reports whether the first rows' scores are probabilities, of which some is left for other classes.
func (f *field) leavesProbability(t *table.Table) bool {
	slack, least := rounding, 1.0
	if f.pairs == inColumns {
		slack = 1e-3 // such columns nearly always leave classes out
	}
	for _, row := range t.Sample {
		_, scores, ok := f.pairs.read(t, f.cells(row))
		if !ok {
			continue
		}
		total := sum(scores)
		if total > 1+rounding || slices.Min(scores) < 0 {
			return false
		}
		least = math.Min(least, total)
	}
	return least < 1-slack
}

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}
