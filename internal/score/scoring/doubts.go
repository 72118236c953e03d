package scoring

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/text/label"
)

// checkClasses asks whether the labels are classes at all, and the same ones on both sides.
func (d *decision) checkClasses() error {
	truths, preds := without(d.truths, d.unknown), without(d.preds, d.unknown)
	if d.shape.MultiLabel {
		return cmp.Or(d.checkNotIndicators(), predictions.CheckLabels(truths, preds), d.checkShared(truths, preds))
	}
	if !d.shape.Pred {
		preds = nil // they are the score columns, which are tested by themselves
	}
	for _, check := range []func(truths, preds []string) error{
		d.checkNoHeader, checkNoObjects, d.checkLabels, d.checkNoFreeText, d.checkShared,
	} {
		if err := check(truths, preds); err != nil {
			return err
		}
	}
	d.doubtOddClasses(truths, preds)
	return nil
}

func (d *decision) checkLabels(truths, preds []string) error {
	if len(d.undeclared(preds)) == 0 {
		return nil
	}
	return predictions.CheckLabels(truths, preds)
}

// undeclared returns the classes that the user has not listed or named, and that have no score.
func (d *decision) undeclared(classes []string) []string {
	known := d.settings.ids(d.settings.Labels...)
	if d.shape.Width > 1 && d.basis.Binding == predictions.ByName && len(without(d.truths, d.shape.ScoreClasses...)) < len(d.truths) {
		known = append(known, d.shape.ScoreClasses...)
	}
	if len(without(d.truths, known...)) == len(d.truths) {
		known = nil
	}
	return those(without(classes, known...), func(class string) bool { return !d.settings.Names.Has(class) })
}

// checkNoHeader finds the header of a second file among the rows.
func (d *decision) checkNoHeader(truths, preds []string) error {
	if d.all.counts == nil {
		return nil
	}
	for _, pred := range d.undeclared(without(preds, truths...)) {
		if !predictions.IsHeader("truth", pred) {
			continue
		}
		for _, truth := range without(truths, preds...) {
			if predictions.IsHeader(truth, pred) && d.all.counts.At(truth, pred) > 0 {
				return headerAsRow.Err(truth, pred)
			}
		}
	}
	return nil
}

func checkNoObjects(truths, preds []string) error {
	if objects := those(truths, predictions.IsObject); len(objects) > 0 {
		return objectAsTruth.Err(objects[:1])
	}
	if objects := those(preds, predictions.IsObject); len(objects) > 0 {
		return objectAsPrediction.Err(objects[:1])
	}
	return nil
}

// isProse reports whether a label is more like a sentence than like the name of a class.
func isProse(class string) bool {
	const words, characters = 5, 12
	han := 0
	for _, r := range class {
		if unicode.Is(unicode.Han, r) {
			han++
		}
	}
	return strings.Count(class, " ") >= words-1 || han >= characters || strings.Contains(class, "\n")
}

// shareOf is the share of the rows that are predicted as one of some classes.
func (d *decision) shareOf(preds []string) float64 {
	isOne, weight := setOf(preds), 0.0
	for cell := range d.all.counts.Cells() {
		if isOne[cell.Pred] {
			weight += cell.Weight
		}
	}
	return weight / d.all.counts.Total()
}

// checkNoFreeText finds predictions that are a language model's answers.
func (d *decision) checkNoFreeText(truths, preds []string) error {
	const many, mostTried = 0.1, 5000
	strays := d.undeclared(without(preds, truths...))
	if len(strays) == 0 || len(truths) > mostTried || label.AllNumbers(strays) {
		return nil
	}
	read, err := d.answerReader(truths)
	if err != nil {
		return err
	}
	_, joined := label.Joiner(union(truths, preds))
	areProse := slices.ContainsFunc(truths, isProse)
	answers := those(without(strays[:min(len(strays), mostTried)], joined...), func(class string) bool {
		_, isRead := read(class)
		return isRead || isProse(class) && !areProse
	})
	// A class in another letter case, or with a word more, may be a class of its own.
	sure := those(answers, func(class string) bool {
		return isProse(class) || strings.ContainsFunc(class, func(r rune) bool { return strings.ContainsRune(".*`:\"!。：", r) })
	})
	switch {
	case len(sure) > 1 && d.shareOf(answers) >= many:
		return freeText.Err(sure[:2])
	case len(answers) > 0:
		d.doubt(someFreeText.With(answers[:min(len(answers), 3)]))
	}
	return nil
}

// checkShared refuses predictions that are never a true class, unless a bad model explains it.
func (d *decision) checkShared(truths, preds []string) error {
	const enoughRows, many = 20, 0.25
	strays := d.undeclared(without(preds, truths...))
	isApart := len(strays) == len(preds) && len(strays) > 0 && len(truths) > 0 && len(truths)+len(preds) > 2
	areWords := !label.AllNumbers(truths) || !label.AllNumbers(preds)
	switch {
	case isApart && d.shape.Pred && len(truths) > 1 && len(preds) > 1 && (areWords || d.Rows() >= enoughRows):
		return &predictions.Mismatch{Truths: truths, Preds: preds}
	case d.shape.MultiLabel:
	case isApart:
		d.doubt(nothingShared.With(d.settings.names(truths), d.settings.names(preds)))
	case len(strays) > 0 && len(truths) > 1 && d.Rows() >= enoughRows && d.shareOf(strays) >= many:
		d.doubt(manyStrays.With(d.shareOf(strays), strays))
	}
	return nil
}

// checkNotIndicators finds one-hot rows that were read as sets of the labels 0 and 1.
func (d *decision) checkNotIndicators() error {
	sets := d.all.sets[0]
	isInEveryRow := func(class string) bool { return sets.Class(class).Support() == sets.Total() }
	if slices.Equal(d.truths, label.Places(2)) && d.shape.Indicators == nil && isInEveryRow("0") && isInEveryRow("1") {
		return indicatorsAsLabels.Err()
	}
	return nil
}

var missingWords = []string{"nan", "NaN", "NA", "N/A", "#N/A", "<NA>", "null", "NULL", "None", "-100"}

func (d *decision) doubtOddClasses(truths, preds []string) {
	const shown, enoughRows = 3, 50
	all := union(truths, preds)
	for _, class := range d.undeclared(those(all, func(class string) bool { return slices.Contains(missingWords, class) })) {
		d.doubt(mayBeMissing.With(class))
	}
	if d.shape.Pred && len(truths) > 2 && truths[0] == "-1" && truths[1] == "0" && !slices.Contains(preds, "-1") && len(truths) > 3 {
		d.doubt(mayBeMissing.With("-1"))
	}
	_, lists := label.Joiner(all)
	lists = append(lists, those(all, func(class string) bool { return strings.HasPrefix(class, "[") && strings.HasSuffix(class, "]") })...)
	if lists = d.undeclared(union(lists)); len(lists) > 0 {
		d.doubt(mayBeLists.With(mapped(lists[:min(len(lists), shown)], strconv.Quote)))
	}
	if d.Rows() >= enoughRows && 10*int64(len(truths)) > 9*d.Rows() && len(d.undeclared(truths)) > 0 && d.shape.Width < 2 {
		d.doubt(classForEachRow.With(len(truths), d.Rows()))
	}
	longest := 0
	for _, class := range those(all, func(class string) bool { return !isProse(class) }) {
		longest = max(longest, utf8.RuneCountInString(class))
	}
	sentences := those(without(truths, preds...), func(class string) bool {
		return isProse(class) && utf8.RuneCountInString(class) > 2*longest
	})
	if sentences = d.undeclared(sentences); len(sentences) > 0 {
		d.doubt(sentenceAsTruth.With(sentences[:1]))
	}
}

// checkColumns tests the classes that several scores a row were taken for.
func (d *decision) checkColumns() error {
	if d.shape.Softmax && !d.basis.HadLogits {
		d.doubt(softmaxOfProbabilities.With())
	}
	columns := d.shape.ScoreClasses
	if d.shape.MultiLabel && d.shape.Width > 0 && len(d.truths) > 0 && len(without(d.truths, columns...)) == len(d.truths) {
		return &predictions.Mismatch{Truths: d.truths, Preds: columns}
	}
	if d.all.classScores == nil {
		return nil
	}
	isByPlace := d.basis.Binding == predictions.ByPlace
	lacking := without(d.truths, append([]string{d.unknown}, columns...)...)
	unused := without(columns, d.truths...)
	if d.shape.Pred {
		unused = without(unused, d.preds...)
	}
	switch isListed := len(d.settings.Labels) == d.shape.Width; {
	case isByPlace && !isListed && len(without(union(lacking, d.preds), append([]string{d.unknown}, columns...)...)) > 0:
		return predictions.Unbound.Err(d.shape.Width, union(d.truths, d.preds))
	case len(lacking) > 0 && len(unused) > 0:
		d.doubt(spelledTwoWays.With(d.settings.names(columns), d.settings.names(d.truths)))
	}
	if d.basis.Binding == predictions.ByPredictions {
		d.doubt(orderedByPredictions.With(d.settings.names(columns)))
	}
	if !d.shape.Pred {
		d.doubtSorted(isByPlace)
		return nil
	}
	names := d.settings.names(columns)
	switch p, isGuessed := d.witness.Test(columns), d.basis.Binding >= predictions.ByPlace; {
	case p.Verdict == predictions.Agreed:
	case p.Verdict == predictions.Loose && (!isGuessed || p.Agreement >= 0.5):
		d.doubt(winnersApart.With(p.Agreement))
	case isGuessed && p.Verdict == predictions.Reordered:
		return otherOrder.Err(names, strings.Join(d.settings.names(p.Classes), ","))
	case isGuessed:
		return predictions.WrongOrder.Err(names, p.Agreement)
	case p.Verdict == predictions.Reordered:
		d.doubt(namesContradicted.With(names, p.Agreement, d.settings.names(p.Classes)))
	default:
		d.doubt(winnersApart.With(p.Agreement))
	}
	return nil
}

// doubtSorted finds scores that are sorted in each row, whose classes were then elsewhere.
func (d *decision) doubtSorted(isByPlace bool) {
	heard := d.witness.Pooled(func(string) bool { return true }).Rows
	if isByPlace && !d.witness.Unsorted && heard == d.Rows() && len(d.truths) > 1 && heard > 3 {
		d.doubt(sortedScores.With())
	}
}
