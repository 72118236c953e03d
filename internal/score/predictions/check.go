package predictions

import (
	"errors"
	"math"
	"slices"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
)

// check refuses a choice of columns that cannot be scored. main may be nil.
func (src *Source) check(main *sheet) error {
	missing := func(what, flags notice.Notice) error {
		if main == nil {
			return noFileGives.Err(what, flags)
		}
		return main.Fault(whichColumn.Err(what, flags, main.Listed()))
	}
	hasScores := src.fields[score] != nil
	switch {
	case src.fields[truth] == nil:
		return missing(truth.noun(), flag.With(string(truth)))
	case !hasScores && (src.spec.ScoresOnly || src.spec.Softmax):
		return missing(scoresNoun.With(), flag.With(string(score)))
	case src.fields[pred] == nil && (src.Shape.Confidence || src.spec.Answers):
		return missing(pred.noun(), flag.With(string(pred)))
	case src.fields[pred] == nil && !hasScores:
		return missing(predOrScoresNoun.With(), predOrScoreFlag.With())
	case src.spec.ID != "" && !slices.ContainsFunc(src.sheets(), (*sheet).hasNamedID):
		return noIDColumn.Err(src.spec.ID)
	case src.Shape.MultiLabel && src.spec.Answers:
		return notForSets.Err("answers")
	case src.Shape.MultiLabel && src.Shape.Confidence:
		return notForSets.Err("confidence")
	case src.Shape.Confidence && src.Shape.Width > 1:
		return src.fields[score].Fault(takesOneColumn.Err("confidence", src.Shape.Width))
	case src.spec.Softmax && src.fields[score].fields[score].form == likeliest:
		return src.fields[score].Fault(softmaxNeedsAll.Err())
	case src.Shape.MultiLabel && src.spec.MultiLabel == nil:
		src.Tell(foundMultiLabel.With())
	}
	if err := src.checkPlaces(); err != nil {
		return err
	}
	return src.checkNotScores()
}

func (s *sheet) hasNamedID() bool {
	column, err := s.Find(s.spec.ID)
	return s.spec.ID != "" && err == nil && s.fields[id] != nil && s.fields[id].columns[0] == column
}

// checkPlaces tells, or refuses to guess, which classes the places of a bare
// matrix are. Those of single-label scores wait for more rows.
func (src *Source) checkPlaces() error {
	for _, r := range []role{truth, pred, score} {
		s := src.fields[r]
		if s == nil || !s.fields[r].hasPlaces() || s.fields[r].classes != nil || r == score && !src.Shape.MultiLabel {
			continue
		}
		classes, words := src.placeNames(s.fields[r]), src.sampledWords()
		if !ArePlaces(classes) {
			src.Tell(placesTaken.With(r.noun(), classes))
			src.doubtColumnOrder(len(classes))
		} else if len(words) > 0 {
			return s.Fault(placesUnbound.Err(r.noun(), len(classes), words))
		}
	}
	return nil
}

// sampledWords lists the classes that the first rows have or that columns are
// named after, unless they are ids.
func (src *Source) sampledWords() []string {
	if src.Names.Len() > 0 {
		return nil
	}
	words := slices.Clone(src.spec.Classes)
	for _, r := range []role{truth, pred, score} {
		if s := src.fields[r]; s != nil && (r != score || s.fields[r].width > 1) {
			words = append(words, s.sampled(r)...)
		}
	}
	if label.AllNumbers(words) {
		return nil
	}
	label.Sort(words)
	return slices.Compact(words)
}

func hasFraction(class string) bool {
	v, isNumber := label.Number(class)
	return isNumber && v != math.Trunc(v)
}

// checkNotScores tells scores from classes such as 2.5, which the truth has too.
func (src *Source) checkNotScores() error {
	s := src.fields[pred]
	if s == nil {
		return nil
	}
	truths, preds := src.fields[truth].sampled(truth), s.sampled(pred)
	areClasses := func(labels []string) bool {
		columns := label.NewMatcher(src.Shape.ScoreClasses)
		return !slices.ContainsFunc(labels, func(class string) bool { return !columns.Has(class) })
	}
	if slices.ContainsFunc(truths, hasFraction) {
		areWhole := len(preds) > 0 && !slices.ContainsFunc(preds, hasFraction)
		if areWhole && len(truths) > 2*len(preds) && !areClasses(truths) {
			return src.fields[truth].Fault(truthLikeScores.Err(src.describe(truth), truths))
		}
		return nil
	}
	f := s.fields[pred]
	hasDecimalCommas := f.form == oneValue && !src.Shape.MultiLabel && s.hasFractions(f.columns[0])
	if (slices.ContainsFunc(preds, hasFraction) || hasDecimalCommas) && !areClasses(preds) {
		return s.Fault(LikeScores.Err(src.describe(pred), preds))
	}
	return nil
}

func (src *Source) describe(r role) notice.Notice {
	s := src.fields[r]
	if src.own[r] != nil && len(s.Columns) == 1 {
		return plain.With(s.Name)
	}
	return s.fields[r].describe(s.Table)
}

// A Mismatch says that the truth and the predictions use different labels.
type Mismatch struct{ Truths, Preds []string }

func (m *Mismatch) Error() string { return m.Notice().String() }

// Notice words the mismatch where the columns are not known.
func (m *Mismatch) Notice() notice.Notice {
	return mismatch.With(theTruth.With(), m.Truths, thePredictions.With(), m.Preds, m.advice())
}

func (m *Mismatch) advice() notice.Notice {
	areFewNumbers := label.AllNumbers(m.Preds) || label.AllNumbers(m.Truths) && len(m.Preds) <= len(m.Truths)
	if areFewNumbers {
		return adviseNames.With()
	}
	return adviseAnswers.With()
}

// CheckLabels refuses predictions that are words where the truth is numbers,
// or the reverse, or that are scores.
func CheckLabels(truths, preds []string) error {
	if len(truths) == 0 || len(preds) == 0 {
		return nil
	}
	respelling := Respell(truths, preds)
	truths, preds = respelling.All(truths), respelling.All(preds)
	isNumber := func(class string) bool { _, ok := label.Number(class); return ok }
	wordsAgainstNumbers := func(a, b []string) bool { return !slices.ContainsFunc(a, isNumber) && label.AllNumbers(b) }
	switch {
	case slices.ContainsFunc(preds, hasFraction) && label.AllNumbers(preds) && !slices.ContainsFunc(truths, hasFraction):
		return LikeScores.Err(thePredictions.With(), preds)
	case wordsAgainstNumbers(truths, preds) || wordsAgainstNumbers(preds, truths):
		return &Mismatch{truths, preds}
	}
	return nil
}

// Explain places an error of the whole evaluation in the source, and adds to a
// Mismatch the columns that it is about and the flag that would mend it.
func (src *Source) Explain(err error) error {
	m, isMismatch := errors.AsType[*Mismatch](err)
	if !isMismatch || src.fields[pred] == nil {
		return input.At(src.Name, 0, err)
	}
	advice := m.advice()
	others := map[role][]string{truth: m.Preds, pred: m.Truths}
	for _, r := range []role{pred, truth} {
		s, wanted := src.fields[r], label.NewMatcher(others[r])
		fitting := s.free(func(column int) bool {
			labels := s.sample(column).labels()
			return len(labels) > 0 && !slices.ContainsFunc(labels, func(class string) bool { return !wanted.Has(class) }) &&
				sharesStem(s.Columns[column], s.Columns[s.fields[r].columns[0]])
		})
		if len(fitting) > 0 {
			advice = adviseColumn.With(string(r), s.Columns[fitting[0]])
		}
	}
	return input.At(src.Name, 0, mismatch.Err(src.describe(truth), m.Truths, src.describe(pred), m.Preds, advice))
}

// sharesStem reports whether two columns may hold one thing, as label and label_binary do.
func sharesStem(a, b string) bool {
	const stem = 4
	a, b = table.Key(a), table.Key(b)
	return a[:min(len(a), stem)] == b[:min(len(b), stem)]
}
