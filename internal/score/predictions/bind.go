package predictions

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/internal/text/label"
)

// A binder holds the first rows back until they have shown which class each of several scores speaks for.
type binder struct {
	src           *Source
	held          []*Rows
	rows          int
	truths, preds map[int]bool
	kept          []int  // the places that are scores of classes; nil for all
	unscored      string // the label of Spec.Unknown, unless one of the places is its own
}

// bound yields the rows once Shape.ScoreClasses is final.
func (src *Source) bound(all blocks) blocks {
	return func(yield func(*Rows, error) bool) {
		b, isBound := &binder{src: src, truths: map[int]bool{}, preds: map[int]bool{}}, false
		release := func() bool {
			if err := b.bind(); err != nil {
				yield(nil, src.Explain(err))
				return false
			}
			for i, rows := range b.held {
				b.held[i] = nil
				if !yield(b.narrow(rows), nil) {
					return false
				}
			}
			isBound = true
			return true
		}
		for rows, err := range all {
			switch {
			case err != nil:
				yield(nil, err)
				return
			case isBound:
				if !yield(b.narrow(rows), nil) {
					return
				}
			case b.hold(rows) && !release():
				return
			}
		}
		if b.rows > 0 && !isBound {
			release()
		}
	}
}

// hold copies rows, and reports whether there are enough.
func (b *binder) hold(rows *Rows) bool {
	const enoughRows, mostScores = 5000, 1 << 24
	held := Concat(rows)
	b.held, b.rows = append(b.held, held), b.rows+rows.Len()
	for _, id := range rows.Truth {
		b.truths[id] = true
	}
	for _, id := range rows.Pred {
		b.preds[id] = true
	}
	isPredicted := len(rows.Pred) == 0 || len(b.preds) >= rows.Width-1
	return len(b.truths) >= rows.Width && isPredicted && b.rows >= enoughRows || b.rows*rows.Width >= mostScores
}

func (b *binder) labels(ids map[int]bool) (labels []string) {
	names := b.src.Classes.Names()
	for id := range ids {
		if names[id] != NoAnswer && names[id] != b.unscored {
			labels = append(labels, names[id])
		}
	}
	label.Sort(labels)
	return labels
}

func (b *binder) bind() (err error) {
	src := b.src
	b.unscored = src.idFor(src.spec.Unknown)
	truths, preds := b.labels(b.truths), b.labels(b.preds)
	if src.spec.Answers {
		preds = nil
	}
	for _, class := range src.spec.Classes {
		truths = append(truths, src.idFor(class))
	}
	respelling := Respell(truths, preds)
	seen := respelling.All(slices.Concat(truths, preds))
	if src.opened.ScoreClasses != nil {
		src.Shape.ScoreClasses, err = b.bindNamed(seen, respelling)
	} else if err = CheckLabels(truths, preds); err == nil {
		if b.hasPlaceForUnknown(seen) {
			b.doubtPlaceOfUnknown()
			seen, b.unscored = respelling.All(append(seen, b.unscored)), NoAnswer
		}
		src.Shape.ScoreClasses, err = b.bindPlaces(seen, respelling)
	}
	src.Shape.Width = len(src.Shape.ScoreClasses)
	return err
}

// doubtPlaceOfUnknown warns unless a prediction shows that the model knows the label: the spare score could be of a class without rows.
func (b *binder) doubtPlaceOfUnknown() {
	if !b.preds[slices.Index(b.src.Classes.Names(), b.unscored)] {
		b.src.doubtOnce(spareScoreUnknown.With(b.src.spec.Unknown))
	}
}

// hasPlaceForUnknown reports whether the rows have the label of Spec.Unknown, and one score that nothing else explains.
func (b *binder) hasPlaceForUnknown(seen []string) bool {
	src, width := b.src, b.src.opened.Width
	id := slices.Index(src.Classes.Names(), b.unscored)
	if src.spec.Unknown == "" || len(seen) != width-1 || len(src.spec.Labels) == width || !b.truths[id] && !b.preds[id] {
		return false
	}
	places, found := matchAll(label.Places(width), seen)
	areIDs := found == len(seen) && slices.Contains(seen, places[0])
	_, isIndexed := src.indexedClasses(seen)
	return !areIDs && !isIndexed
}

func (b *binder) witness(respelling Respelling) Witness {
	var h Hearing
	for _, rows := range b.held {
		h.Add(rows)
	}
	return h.Witness(b.src.Classes.Names()).Relabel(func(class string) string {
		if class == b.unscored {
			return NoAnswer
		}
		return respelling.Of(class)
	})
}

// matchAll spells each of names as the class that it stands for, and counts those that stand for one.
func matchAll(names, classes []string) (matched []string, found int) {
	matcher, taken := label.NewMatcher(classes), map[string]bool{}
	for _, name := range names {
		taken[name] = true
	}
	for _, name := range names {
		class, isFound := matcher.Match(name)
		if class != name && taken[class] { // which has a column of its own
			class, isFound = name, false
		}
		if isFound {
			found++
		}
		matched, taken[class] = append(matched, class), true
	}
	return matched, found
}

func (b *binder) bindNamed(seen []string, respelling Respelling) ([]string, error) {
	classes, found := matchAll(b.src.opened.ScoreClasses, seen)
	if found == 0 {
		return nil, noColumnNamed.Err(classes, seen)
	}
	if err := b.dropStrays(classes, seen, respelling); err != nil || b.kept == nil {
		return classes, err
	}
	return pick(classes, b.kept), nil
}

func pick[T any](values []T, places []int) []T {
	picked := make([]T, len(places))
	for i, place := range places {
		picked[i] = values[place]
	}
	return picked
}

// bindPlaces finds the classes of scores that have no names.
func (b *binder) bindPlaces(seen []string, respelling Respelling) ([]string, error) {
	src, width, w := b.src, b.src.opened.Width, b.witness(respelling)
	places, found := matchAll(label.Places(width), seen)
	var classes []string
	order := src.columnOrder(width)
	src.Basis.Binding = ByPlace
	switch indexed, isIndexed := src.indexedClasses(seen); {
	case src.listsPlaces(width):
		classes, src.Basis.Binding = slices.Clone(src.spec.Labels), ByOption
	case isIndexed:
		classes, src.Basis.Binding = indexed, ByName
	case order != nil:
		for _, class := range order {
			classes = append(classes, respelling.Of(src.idFor(class)))
		}
	case found == len(seen), len(src.spec.Labels) == width:
		classes = places
	case b.placesAreNames(places, found, seen, w):
		classes, src.Basis.Binding = places, ByName
	case len(seen) == width:
		classes = seen
	}
	if classes == nil {
		shown, isShown := w.Places(width)
		if !isShown || len(seen) < width {
			return nil, Unbound.Err(width, seen)
		}
		classes, src.Basis.Binding = shown, ByPredictions
	}
	placed := classes
	if src.Basis.Binding == ByPlace && (!src.opened.Pred || src.spec.Answers) {
		classes = b.likelierSorting(classes, respelling)
	}
	if src.Basis.Binding == ByPlace {
		shown, err := b.reorder(classes, w.Test(classes), respelling)
		if err != nil {
			return nil, err
		}
		if !slices.Equal(shown, classes) {
			classes, src.Basis.Binding = shown, ByPredictions
		}
	}
	if src.Basis.Binding == ByPlace && slices.Equal(classes, placed) {
		src.doubtColumnOrder(width)
	}
	if src.Basis.Binding != ByPredictions { // which is told with the result
		src.Tell(scoresTaken.With(src.named(classes)))
	}
	return classes, nil
}

// likelierSorting gives the classes as Python sorts their texts, with 10 before 2 and True before other
// words, if no predictions can tell and the truth leaves no doubt of it.
func (b *binder) likelierSorting(classes []string, respelling Respelling) []string {
	const deviations = 4
	capitalized := map[string]string{"true": "True", "false": "False"}
	asTexts := slices.SortedFunc(slices.Values(classes), func(x, y string) int {
		return strings.Compare(cmp.Or(capitalized[x], x), cmp.Or(capitalized[y], y))
	})
	if slices.Equal(asTexts, classes) {
		return classes
	}
	var gained, lost float64
	names := b.src.Classes.Names()
	for _, rows := range b.held {
		for row, truth := range rows.Truth {
			place, class := winner(rows.ScoresOf(row))-1, respelling.Of(names[truth])
			switch {
			case place < 0 || asTexts[place] == classes[place]:
			case asTexts[place] == class:
				gained++
			case classes[place] == class:
				lost++
			}
		}
	}
	if gained < 2*lost || gained-lost <= deviations*math.Sqrt(gained+lost) {
		return classes
	}
	b.src.doubtOnce(sortedAsTexts.With(b.src.named(asTexts)))
	return asTexts
}

// reorder returns classes in the order that the predictions show.
func (b *binder) reorder(classes []string, p Pairing, respelling Respelling) ([]string, error) {
	const nearlyAll = 0.98
	if p.Verdict == Reordered && len(classes) == 2 {
		return p.Classes, nil
	}
	if p.Agreement >= nearlyAll && p.Verdict != Reordered || len(classes) == 2 {
		return classes, nil
	}
	if shown := b.reorderTuned(classes, respelling); shown != nil {
		return shown, nil
	}
	if p.Verdict == Reordered {
		return p.Classes, nil
	}
	return nil, WrongOrder.Err(b.src.named(classes), p.Agreement)
}

// placesAreNames reports whether the scores are those of the classes 0, 1, 2, though the rows have another too.
func (b *binder) placesAreNames(places []string, found int, seen []string, w Witness) bool {
	if found == 0 || !label.AllNumbers(seen) {
		return false
	}
	s := b.src.fields[score]
	if !b.src.opened.Pred || b.src.spec.Answers {
		return s.fields[score].numbered && len(seen) > len(places) && found == len(places)
	}
	isPlace := label.NewMatcher(places).Has
	if slices.ContainsFunc(w.predictions(), func(class string) bool { return !isPlace(class) }) {
		return false
	}
	p := w.Test(places)
	return p.Verdict == Agreed && p.Agreement > 0.5
}

// indexedClasses finds the order that Spark's StringIndexer has left in the
// metadata of another column than the truth's.
func (src *Source) indexedClasses(seen []string) (classes []string, ok bool) {
	s, truths := src.fields[score], src.fields[truth]
	if truths.ClassNames(truths.fields[truth].columns[0]) != nil || src.Names.Len() > 0 {
		return nil, false
	}
	orders := map[string][]string{}
	for column := range s.Columns {
		names := cleanLabels(s.Table, s.ClassNames(column))
		if len(names) != src.opened.Width {
			continue
		}
		if matched, found := matchAll(names, seen); found == len(seen) {
			orders[strings.Join(matched, "\x00")] = matched
		}
	}
	all := slices.Collect(maps.Values(orders))
	return slices.Concat(all...), len(all) == 1
}

func (src *Source) named(classes []string) []string {
	names := make([]string, len(classes))
	for i, class := range classes {
		names[i] = src.Names.Of(class)
	}
	return names
}
