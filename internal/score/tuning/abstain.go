package tuning

import (
	"cmp"
	"math"
	"slices"

	"github.com/assay/assay/internal/arithmetic/measure"
	"github.com/assay/assay/rule"
	"github.com/assay/assay/stats"
)

// An answer is a row that has a prediction with a score.
type answer struct {
	confidence float64
	row        int
}

// leastConfidence is the lowest at which the interval of selective accuracy lies
// above the target. s has the rule's scores and predictions.
func (t *Task) leastConfidence(r *rule.Rule, s *stats.Sample) (float64, error) {
	d, places := t.bind(r), t.placeOfClasses()
	var falling []answer
	for row, pred := range s.Pred {
		if pred == measure.None || s.Classes[pred] == t.Scope.Unknown {
			continue
		}
		if confidence := d.Confidence(scoresOf(s, row), places[pred]); !math.IsInf(confidence, -1) {
			falling = append(falling, answer{confidence, row})
		}
	}
	slices.SortFunc(falling, func(a, b answer) int { return cmp.Or(cmp.Compare(b.confidence, a.confidence), a.row-b.row) })

	kept := answers{sample: s, repeats: t.Scope.Repeats, ofDraw: map[int]share{}}
	least, isReached, best, bestRows := math.MaxFloat64, false, 0.0, 0
	for i, a := range falling {
		kept.add(a.row)
		if i+1 < len(falling) && falling[i+1].confidence == a.confidence {
			continue
		}
		bound := kept.lowerBound(t.Level)
		if bound >= t.Target {
			least, isReached = a.confidence, true
		}
		if bound > best {
			best, bestRows = bound, i+1
		}
	}
	if !isReached {
		return least, unreachable.Err(t.Target, t.Level, math.Floor(1e4*best)/1e4, bestRows, s.Len())
	}
	return least, nil
}

// A share is the weight of some answers, and of the right ones.
type share struct{ right, all float64 }

// answers keeps the selective accuracy of more and more rows, with the sums over
// their groups, or over themselves, that give its variance.
type answers struct {
	sample  *stats.Sample
	repeats bool
	share
	ofDraw                             map[int]share
	rightSquares, products, allSquares float64
}

func (a *answers) add(row int) {
	added := share{all: measure.Weight(a.sample, row)}
	if a.sample.Pred[row] == a.sample.Truth[row] {
		added.right = added.all
	}
	a.right, a.all = a.right+added.right, a.all+added.all
	if a.sample.Groups != nil {
		before := a.ofDraw[a.sample.Groups[row]]
		a.addSquares(before, -1)
		added = share{before.right + added.right, before.all + added.all}
		a.ofDraw[a.sample.Groups[row]] = added
	}
	a.addSquares(added, 1)
}

func (a *answers) addSquares(s share, sign float64) {
	a.rightSquares += float64(sign * s.right * s.right)
	a.products += float64(sign * s.right * s.all)
	a.allSquares += float64(sign * s.all * s.all)
}

// lowerBound is Wilson's, for as many independent rows as the answers are worth.
func (a *answers) lowerBound(level float64) float64 {
	accuracy, rows := min(1, a.right/a.all), a.all
	if !a.repeats {
		rows = a.all * a.all / a.allSquares
		squares := a.rightSquares - float64(2*accuracy*a.products) + float64(accuracy*accuracy*a.allSquares)
		if varies := squares > 1e-9*a.allSquares; varies {
			rows = a.right * (a.all - a.right) / squares
		}
	}
	interval, _ := stats.Wilson(float64(accuracy*rows), rows, level) // without weight, it is 0
	return interval.Low
}
