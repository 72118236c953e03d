package metrics

import (
	"errors"
	"slices"
)

// Each visits the distinct scores of each true class, from the highest down,
// with the weight of their rows. It refuses binned scores, which are no longer known.
func (s *Scores[L]) Each(visit func(truth L, score, weight float64)) error {
	if s.Bins != 0 {
		return errors.New("binned scores cannot be listed")
	}
	for _, id := range s.index.order() {
		sorted := s.groups[id].pile.settle()
		for key, weight := range sorted.all() {
			visit(s.index.labels[id], scoreOf(key), weight)
		}
	}
	return nil
}

// RelabelClassScores returns s with each class replaced by rename's result. It
// refuses to give two columns one class.
func RelabelClassScores[L, M Label](s *ClassScores[L], rename func(L) M) (*ClassScores[M], error) {
	renamed := &ClassScores[M]{OtherClasses: s.OtherClasses, OneVsOne: s.OneVsOne, Binning: s.Binning}
	for _, class := range s.Classes {
		renamed.Classes = append(renamed.Classes, rename(class))
	}
	same := &ClassScores[M]{
		Classes: slices.Clone(renamed.Classes), OneVsOne: s.OneVsOne, Binning: s.Binning,
		columns: columns[M]{groups: s.columns.groups, rows: s.columns.rows},
		places:  s.places, unscored: s.unscored, hinge: s.hinge, top: s.top,
	}
	return renamed, renamed.Merge(same)
}
