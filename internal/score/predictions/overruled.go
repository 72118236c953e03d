package predictions

import (
	"slices"

	"github.com/assay/assay/internal/text/label"
)

// settleOverruled handles rows that name their likeliest classes beside a
// prediction that a rule may have made another. No score is then the
// prediction's: of two classes both scores are known, and of more none is used.
func (src *Source) settleOverruled(fields map[role]*sheet) {
	s := fields[score]
	f, truths := s.fields[score], fields[truth].sampled(truth)
	named := cleanLabels(s.Table, slices.Concat(f.sampledSets(s.Table)...))
	spelt := slices.Concat(truths, s.sampled(pred))
	f.isBeside = slices.ContainsFunc(named, func(class string) bool { return slices.Contains(spelt, class) })
	if !f.isBeside || src.spec.Confidence != "" {
		return
	}
	classes := slices.Concat(named, slices.DeleteFunc(slices.Clone(truths), src.isUnknown))
	label.Sort(classes)
	classes = slices.Compact(classes)
	isOverruled, isOfTwo := src.isOverruled(s), len(classes) == 2 && s.hasOneMajority(f)
	if isLaterFile := src.opened.Pred; isLaterFile { // which is read as the first was
		isOverruled, isOfTwo, classes = !src.opened.Confidence, src.opened.Width == 2, src.named(src.opened.ScoreClasses)
	}
	switch {
	case !isOverruled:
	case isOfTwo:
		f.form, f.width, f.classes, f.written, f.isTop = allPairs, 2, classes, classes, true
		s.Notices = append(s.Notices, topOfTwo.With(classes).About(s.Name))
	default:
		src.doubtOnce(scoresOverruled.With())
		delete(s.fields, score)
		delete(fields, score)
	}
}

func (src *Source) isUnknown(class string) bool {
	return src.spec.Unknown != "" && src.idFor(class) == src.idFor(src.spec.Unknown)
}

// isOverruled reports whether one of the first rows predicts a class that it has no score for.
func (src *Source) isOverruled(s *sheet) bool {
	f := s.fields[score]
	return slices.ContainsFunc(s.Sample, func(row []string) bool {
		labels, _, ok := f.pairs.read(s.Table, f.cells(row))
		class := cleanLabel(s.Table, row[s.fields[pred].columns[0]])
		isPredicted := func(other string) bool { return src.idFor(other) == src.idFor(class) }
		return ok && class != "" && !src.isUnknown(class) && !slices.ContainsFunc(cleanLabels(s.Table, labels), isPredicted)
	})
}

// hasOneMajority reports whether each of the first rows has one score, which could be the higher of two probabilities.
func (s *sheet) hasOneMajority(f *field) bool {
	return !slices.ContainsFunc(s.Sample, func(row []string) bool {
		_, scores, ok := f.pairs.read(s.Table, f.cells(row))
		return ok && (len(scores) != 1 || scores[0] < 0.5 || scores[0] > 1)
	})
}
