package predictions

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
)

// check refuses a choice of columns that cannot be scored. main may be nil.
func (src *Source) check(main *sheet) error {
	missing := func(what, flags string) error {
		if main == nil {
			return fmt.Errorf("no file gives the %s. Add %s", what, flags)
		}
		return main.Errorf("which column holds the %s? Name it with %s. %s", what, flags, main.Listing())
	}
	switch {
	case src.fields[truth] == nil:
		return missing("truth", "--truth")
	case src.fields[score] == nil && src.spec.ScoresOnly:
		return missing("scores", "--score")
	case src.fields[pred] == nil && src.fields[score] == nil:
		return missing("predictions or scores", "--pred or --score")
	case src.spec.ID != "" && !slices.ContainsFunc(slices.Collect(maps.Values(src.fields)), func(s *sheet) bool { return s.fields[id] != nil }):
		return fmt.Errorf("no file has the column %q that --id names", src.spec.ID)
	case src.Shape.MultiLabel && src.spec.MultiLabel == nil:
		src.spec.Note("rows have any number of labels, so they are scored as with --multilabel")
	}
	if err := src.checkPlaces(); err != nil || src.fields[pred] == nil {
		return err
	}
	return src.checkNotScores(src.sampled(truth), src.sampled(pred))
}

// checkPlaces tells, or refuses to guess, which classes the places of a bare
// matrix are. Those of single-label scores wait for more rows.
func (src *Source) checkPlaces() error {
	words := src.sampledWords()
	for _, r := range []role{truth, pred, score} {
		s := src.fields[r]
		if s == nil || !s.fields[r].hasPlaces() || s.fields[r].classes != nil || r == score && !src.Shape.MultiLabel {
			continue
		}
		if classes := src.placeNames(s.fields[r]); !ArePlaces(classes) {
			src.spec.Note(fmt.Sprintf("the places of the %s are taken as those of %s, in this order (--labels gives another)", r.noun(), label.List(classes)))
		} else if len(words) > 0 {
			return s.Errorf("the %s has %d values a row, and the first rows have the classes %s. List the class of each value with --labels",
				r.noun(), len(classes), label.List(words))
		}
	}
	return nil
}

// sampledWords lists the classes that the first rows have or that columns are
// named after, unless they are ids.
func (src *Source) sampledWords() (words []string) {
	for _, r := range []role{truth, pred} {
		if s := src.fields[r]; s != nil && src.Names == nil {
			words = s.classes(words)
		}
	}
	if label.Sort(words); label.AllNumbers(words) {
		return nil
	}
	return slices.Compact(words)
}

// CheckUnread refuses a choice of score columns that later rows have shown to be too narrow.
func (src *Source) CheckUnread() error {
	s := src.fields[score]
	if s == nil || !s.byClassName {
		return nil
	}
	classes := src.Classes.Names()
	if unread := s.free(func(column int) bool { return namesClass(s.Columns[column], classes) }); len(unread) > 0 {
		return fmt.Errorf("the column %s is named after a class that the first rows lack. Name every score column, as in --score a,b,c", s.Describe(unread[0]))
	}
	return nil
}

// sampled returns the labels that the first rows have in a role.
func (src *Source) sampled(r role) []string {
	s := src.fields[r]
	f := s.fields[r]
	values := sampleOf(s.Table, f.columns[0])
	switch {
	case f.form == labelList:
		values.cells = slices.Concat(values.lists()...)
	case f.form != oneValue || src.Shape.MultiLabel:
		return nil
	}
	return values.labels()
}

func hasFraction(class string) bool {
	v, isNumber := label.Number(class)
	return isNumber && v != math.Trunc(v)
}

// checkNotScores tells scores from classes such as 2.5, which the truth has too.
func (src *Source) checkNotScores(truths, preds []string) error {
	s := src.fields[pred]
	if slices.ContainsFunc(truths, hasFraction) {
		if len(preds) > 0 && !slices.ContainsFunc(preds, hasFraction) && len(truths) > 2*len(preds) {
			return src.fields[truth].Errorf("the values in %s (%s) look like scores, not true labels. Check --truth", src.describe(truth), label.List(truths))
		}
		return nil
	}
	values := sampleOf(s.Table, s.fields[pred].columns[0])
	if slices.ContainsFunc(preds, hasFraction) || s.fields[pred].form == oneValue && !src.Shape.MultiLabel && values.hasFractions() {
		return s.Errorf("the values in %s (%s) look like scores, not labels. Use --score for them", src.describe(pred), label.List(preds))
	}
	return nil
}

func (src *Source) describe(r role) string {
	s := src.fields[r]
	if src.own[r] != nil && len(s.Columns) == 1 {
		return s.Name
	}
	return s.fields[r].describe(s.Table)
}

// A Mismatch says that the truth and the predictions use different labels.
type Mismatch struct{ Truths, Preds []string }

func (m *Mismatch) Error() string { return m.between("the truth", "the predictions") }

func (m *Mismatch) between(truths, preds string) string {
	return fmt.Sprintf("no label in %s (%s) occurs in %s (%s)", truths, label.List(m.Truths), preds, label.List(m.Preds))
}

// CheckLabels refuses predictions that are words where the truth is numbers,
// or the reverse, or that are scores.
func CheckLabels(truths, preds []string) error {
	isNumber := func(class string) bool { _, ok := label.Number(class); return ok }
	wordsAgainstNumbers := func(a, b []string) bool { return !slices.ContainsFunc(a, isNumber) && label.AllNumbers(b) }
	switch {
	case len(truths) == 0 || len(preds) == 0:
	case slices.ContainsFunc(preds, hasFraction) && label.AllNumbers(preds) && !slices.ContainsFunc(truths, hasFraction):
		return fmt.Errorf("the predictions (%s) look like scores, not labels. Use --score for them", label.List(preds))
	case wordsAgainstNumbers(truths, preds) || wordsAgainstNumbers(preds, truths):
		return &Mismatch{truths, preds}
	}
	return nil
}

// Explain places an error of the whole evaluation in the source, and adds to a
// Mismatch the columns that it is about and the flag that would mend it.
func (src *Source) Explain(err error) error {
	mismatch, ok := errors.AsType[*Mismatch](err)
	if !ok || src.fields[pred] == nil {
		return fmt.Errorf("%s: %w", src.Name, err)
	}
	advice := "If the numbers stand for the words, list the words in that order with --names"
	others := map[role][]string{truth: mismatch.Preds, pred: mismatch.Truths}
	for _, r := range []role{pred, truth} {
		s, wanted := src.fields[r], others[r]
		fitting := s.free(func(column int) bool {
			labels := sampleOf(s.Table, column).labels()
			return len(labels) > 0 && !slices.ContainsFunc(labels, func(class string) bool { return !slices.Contains(wanted, class) }) &&
				sharesStem(s.Columns[column], s.Columns[s.fields[r].columns[0]])
		})
		if len(fitting) > 0 {
			advice = fmt.Sprintf("Try --%s %s, or list the words in the order of their numbers with --names", r, s.Columns[fitting[0]])
		}
	}
	return fmt.Errorf("%s: %s. %s", src.Name, mismatch.between(src.describe(truth), src.describe(pred)), advice)
}

// sharesStem reports whether two columns may hold one thing, as label and label_binary do.
func sharesStem(a, b string) bool {
	const stem = 4
	a, b = table.Key(a), table.Key(b)
	return a[:min(len(a), stem)] == b[:min(len(b), stem)]
}
