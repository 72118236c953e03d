package predictions

import (
	"os"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
)

// choose finds the fields of one of Files.
func (src *Source) choose(s *sheet) error {
	flags := src.spec.flags()
	unnamed := slices.DeleteFunc(slices.Clone(roles), func(r role) bool { return flags[r] != "" || !src.looksFor(r, s) })
	namesColumns := slices.ContainsFunc(roles, func(r role) bool { return flags[r] != "" && src.own[r] == nil })
	if hasOneSide := src.own[truth] != nil || src.own[pred] != nil || src.own[score] != nil; hasOneSide && !namesColumns {
		s.tryFastText()
	}
	for _, r := range roles {
		if flags[r] == "" || src.own[r] != nil {
			continue
		}
		if err := s.useNamed(r, flags[r]); err != nil {
			return orMissingFile(err, flags[r])
		}
	}
	known := src.declared()
	if own := src.own[truth]; own != nil {
		known = own.classes(known)
	}
	if err := s.useDefaults(unnamed, known); err != nil {
		return err
	}
	if s.fields[truth] == nil && slices.Contains(unnamed, pred) {
		if err := s.borrowLabel(); err != nil {
			return err
		}
	}
	if src.spec.ScoresOnly && flags[pred] == "" && s.fields[score] != nil && !s.predCanWitness(known) {
		delete(s.fields, pred)
	}
	return nil
}

// looksFor reports whether a role that no flag names is looked for in one of Files.
func (src *Source) looksFor(r role, s *sheet) bool {
	hasTexts := src.spec.Text != "" || !s.HasHeader || len(s.Usual(slices.Concat(usualNames[text]...)...)) > 0
	hasOwnModel := src.own[pred] != nil || src.own[score] != nil && src.spec.Confidence == ""
	switch r {
	case truth:
		return true
	case pred, score, abstained:
		return !src.spec.OnlyNamed && !hasOwnModel
	case text:
		return src.spec.WithText
	case id:
		return src.spec.WithID || src.spec.WithText && hasTexts || len(src.own) > 0
	}
	return false
}

// orMissingFile blames the path, where a flag's value is more like one than like a column.
func orMissingFile(err error, value string) error {
	_, statErr := os.Stat(value)
	if statErr != nil && strings.ContainsAny(value, `./\`) {
		return norAFile.Err(err)
	}
	return err
}

// predCanWitness reports whether predictions that nobody asked for are sound enough to check the scores by.
func (s *sheet) predCanWitness(known []string) bool {
	f := s.fields[pred]
	if f == nil || f.form != oneValue {
		return f != nil && !s.hasFractions(f.columns[0])
	}
	values := s.sample(f.columns[0])
	isWhole := len(values.cells) == len(s.Sample) || s.fields[abstained] != nil
	return isWhole && CheckLabels(slices.Concat(known, s.sampled(truth)), values.labels()) == nil
}

// useDefaults finds columns for the roles that no flag named. known lists
// classes that the first rows may not show.
func (s *sheet) useDefaults(wanted []role, known []string) error {
	if !s.HasHeader {
		return s.useByPlace(wanted)
	}
	if slices.Contains(wanted, score) && s.fields[score] == nil {
		s.usePairs(!slices.Contains(wanted, truth))
	}
	for _, r := range wanted {
		usual := func() error { return s.useUsual(r) }
		indicators := func() error { return s.useIndicators(r) }
		var err error
		switch {
		case s.fields[r] != nil:
		case r == score:
			err = s.useScores(s.classes(known))
		case r == pred && s.spec.Answers:
			err = s.tryInTurn(r, usual, func() error { return s.useOnly(r, s.called(answerNames)) })
		case r == truth, r == pred:
			err = s.tryInTurn(r, usual, indicators)
		case r == abstained && !s.marksRows(s.called(usualNames[r][0])):
		default:
			err = usual()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// marksRows reports whether there is one column, of true and false.
func (s *sheet) marksRows(columns []int) bool {
	return len(columns) == 1 && s.sample(columns[0]).isIndicator()
}

// tryInTurn stops at the first step that finds the role, or fails.
func (s *sheet) tryInTurn(r role, steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil || s.fields[r] != nil {
			return err
		}
	}
	return nil
}

// borrowLabel takes a column such as "label" for the prediction, in a file that
// is not where the truth is. Beside scores it may be a copy of the truth, so it
// is taken only if they look like its confidence, as in a pipeline's output.
func (s *sheet) borrowLabel() error {
	found := s.called(neutralNames)
	if s.fields[pred] != nil || len(found) != 1 {
		return nil
	}
	if f := s.fields[score]; f != nil {
		s.isPipeline = f.form == oneValue && (s.spec.Confidence != "" || s.looksLikeConfidence(f.columns[0], found[0]))
		if !s.isPipeline {
			return nil
		}
	}
	return s.use(pred, found, nil)
}

// looksLikeConfidence reports whether the first scores could each be the highest of a row's probabilities.
func (s *sheet) looksLikeConfidence(scores, labels int) bool {
	least := 0.5
	if len(s.sample(labels).labels()) > 2 {
		least = 0
	}
	return s.isNumeric(scores) && s.sample(scores).isWithin(least, 1+rounding)
}

// useByPlace reads a table without a header as truth, then prediction, with
// the columns that have fractions as scores.
func (s *sheet) useByPlace(wanted []role) error {
	sides := slices.DeleteFunc(slices.Clone(wanted), func(r role) bool { return r != truth && r != pred })
	if len(s.Columns) == 1 && slices.Contains(wanted, score) && !slices.Contains(wanted, truth) && s.usePairs(true) {
		return nil
	}
	scores := s.free(s.hasFractions)
	labels, texts := s.partLabels(s.free(func(column int) bool { return !s.hasFractions(column) }), len(sides))
	if len(labels) > len(sides) {
		return nil
	}
	if s.mayHaveHeader(labels) && s.spec.Table.Header != table.HeaderNo {
		return s.Fault(mayBeHeader.Err(s.Sample[0]))
	}
	found := map[role][]int{score: scores, text: texts}
	for i, column := range labels {
		found[sides[i]] = []int{column}
	}
	for _, r := range wanted {
		if err := s.use(r, found[r], nil); err != nil {
			return err
		}
	}
	return nil
}

// partLabels tells columns of classes from those of ids and texts, of which it
// returns the one with the longest. If it cannot tell, it returns more labels than there is room for.
func (s *sheet) partLabels(columns []int, room int) (labels, texts []int) {
	const mostColumns = 16
	if len(columns) > mostColumns || s.isFastText {
		return columns, nil
	}
	columnsWith := map[string]int{}
	for _, column := range columns {
		for _, value := range s.sample(column).labels() {
			columnsWith[value]++
		}
	}
	longest := 0
	for _, column := range columns {
		values := s.sample(column)
		isApart := !slices.ContainsFunc(values.labels(), func(value string) bool { return columnsWith[value] > 1 })
		isSpare := len(columns) > room && isApart && values.isDistinct() && !values.isNumeric()
		isAnswer := s.spec.Answers && len(columns) <= room
		if values.mayBeLabels() && !isSpare || isAnswer {
			labels = append(labels, column)
			continue
		}
		if size := len(strings.Join(values.cells, "")); size > longest && !values.isNumeric() {
			longest, texts = size, []int{column}
		}
	}
	return labels, texts
}

// mayHaveHeader reports whether the first row has words in these columns that no other cell has.
func (s *sheet) mayHaveHeader(columns []int) bool {
	if len(columns) < 2 || len(s.Sample) < 2 || s.Format == table.Arrays || s.Format == table.Memory {
		return false
	}
	cells := map[string]int{}
	for _, row := range s.Sample {
		for _, column := range columns {
			cells[cleanLabel(s.Table, row[column])]++
		}
	}
	return !slices.ContainsFunc(columns, func(column int) bool {
		word := cleanLabel(s.Table, s.Sample[0][column])
		_, isNumber := label.Number(word)
		return isNumber || cells[word] > 1
	})
}
