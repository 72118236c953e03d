package predictions

import (
	"slices"

	"github.com/assay/assay/notice"
)

// numbers reads the scores, row after row.
func (d *decoder) numbers(f *field, k int, rows *Rows) []float64 {
	values := sized(rows.Scores, d.block.Len()*f.width)
	if len(values) == 0 {
		return values
	}
	if f.form == oneValue || f.form == classColumns {
		for place, what := range d.scoreNames(f) {
			d.block.Numbers(k+place, what, values[place:], f.width)
		}
		return values
	}
	for row := range d.block.Len() {
		var err error
		switch scores := values[row*f.width:][:f.width]; f.form {
		case classList:
			err = d.listedScores(scores, f, k, row)
		case allPairs:
			err = d.pairedScores(scores, f, k, row)
		default:
			scores[0], err = d.confidence(f, k, row, rows)
		}
		if err != nil {
			d.block.Reject(row, err)
		}
	}
	return values
}

// scoreNames names each score column as the subject of a message.
func (d *decoder) scoreNames(f *field) []notice.Notice {
	for _, column := range f.columns[len(d.named):] {
		d.named = append(d.named, valueIn.With(score.noun(), d.Named(column)))
	}
	return d.named
}

func (d *decoder) listedScores(scores []float64, f *field, k, row int) error {
	items, err := d.items(f, k, row)
	for place, item := range items {
		var isNumber bool
		scores[place], isNumber = d.Number(item)
		if !isNumber {
			return d.NumberFault(d.what(f), item)
		}
	}
	return err
}

func (d *decoder) pairedScores(scores []float64, f *field, k, row int) error {
	labels, values, err := d.readPairs(f, k, row)
	if err != nil {
		return err
	}
	if f.isTop && len(labels) == 1 {
		if place, isKnown := d.placeOf[cleanLabel(d.Table, labels[0])]; isKnown {
			scores[place], scores[1-place] = values[0], 1-values[0]
			return nil
		}
	}
	filled := make([]bool, len(scores))
	for i, class := range labels {
		place, isKnown := d.placeOf[cleanLabel(d.Table, class)]
		if !isKnown || filled[place] || len(labels) != len(scores) {
			return otherClasses.Err(d.what(f), labels, f.written)
		}
		scores[place], filled[place] = values[i], true
	}
	return nil
}

// confidence is the score of a row's prediction, or else its highest.
func (d *decoder) confidence(f *field, k, row int, rows *Rows) (float64, error) {
	labels, scores, err := d.readPairs(f, k, row)
	if err != nil {
		return 0, err
	}
	if given := d.fields[pred]; given != nil && given.form == oneValue {
		for i, class := range labels {
			if id, err := d.caches[pred].id([]byte(class)); err == nil && id == rows.Pred[row] {
				return scores[i], nil
			}
		}
		if f.isBeside && !rows.lacksScore && d.isAnswer(d.predicted(row)) {
			rows.lacksScore = true
		}
	}
	return slices.Max(scores), nil
}
