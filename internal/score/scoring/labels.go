package scoring

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/internal/score/answers"
	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/report"
)

// readLabels decides, over all the rows, which class each spelling and each answer is.
func (d *decision) readLabels() error {
	d.unknown = d.settings.id(d.settings.Unknown)
	d.all = d.relabelled(d.read.all)
	d.findLabels()
	if len(d.truths) == 0 && !d.shape.MultiLabel {
		return noWeight.Err()
	}
	preds := without(d.preds, d.unknown)
	if d.settings.Answers {
		preds = nil
	}
	d.respelling = predictions.Respell(without(d.truths, d.unknown), preds)
	if d.shape.MultiLabel && !d.respelling.IsEmpty() { // sets that were counted apart cannot be joined
		return &predictions.Mismatch{Truths: d.truths, Preds: d.preds}
	}
	for _, n := range d.respelling.Told {
		d.tell(n)
	}
	if d.settings.Answers {
		if err := d.readAnswers(d.respelling.All(d.truths)); err != nil {
			return err
		}
	}
	d.witness = d.read.witness.Relabel(d.predictedClass)
	d.slices = map[string]*part{}
	for value, p := range d.read.slices {
		d.slices[value] = d.relabelled(p)
	}
	if d.respelling.IsEmpty() && d.answered == nil {
		return nil
	}
	d.all = d.relabelled(d.read.all)
	d.findLabels()
	if slices.Equal(mapped(d.shape.ScoreClasses, d.respelling.Of), d.shape.ScoreClasses) {
		return nil
	}
	return d.renameColumns(d.respelling.Of)
}

// predictedClass is the class of a prediction as it was read, or NoAnswer.
func (d *decision) predictedClass(pred string) string {
	if class, isAnswer := d.answered[pred]; isAnswer {
		return class
	}
	return d.respelling.Of(pred)
}

// relabelled returns a part with the labels as they are decided so far, and one score a row kept by the truth alone.
func (d *decision) relabelled(read *part) *part {
	p := *read
	if p.scores != nil {
		p.scores = metrics.RelabelScores(p.scores, func(cell string) string {
			truth, _ := splitCell(cell)
			return d.respelling.Of(truth)
		})
	}
	if p.counts != nil && (!d.respelling.IsEmpty() || d.answered != nil) {
		cells := slices.Collect(p.counts.Cells())
		for i, cell := range cells {
			cells[i].Truth, cells[i].Pred = d.respelling.Of(cell.Truth), d.predictedClass(cell.Pred)
		}
		p.counts = countsOf(cells)
	}
	return &p
}

func countsOf(cells []metrics.Cell[string]) *metrics.Counts[string] {
	counts := new(metrics.Counts[string])
	for _, cell := range cells {
		if cell.Weight > 0 {
			_ = counts.AddCell(cell.Truth, cell.Pred, cell.Weight) // the weight came from an accumulator
		}
	}
	return counts
}

// declared lists the classes that the user has listed or named, or that have a score.
func (d *decision) declared() []string {
	declared := slices.Concat(d.settings.ids(d.settings.Labels...), d.settings.Names.IDs())
	if d.shape.Width > 1 {
		return append(declared, d.shape.ScoreClasses...)
	}
	return declared
}

// readAnswers matches each distinct answer with a class.
func (d *decision) readAnswers(truths []string) error {
	read, err := d.answerReader(without(union(truths, d.declared(), []string{d.unknown}), ""))
	if err != nil {
		return err
	}
	d.answered = map[string]string{}
	for written, testimony := range d.read.witness.ByPred {
		answer := report.Answer{Text: d.settings.name(written), Rows: testimony.Rows}
		if written == predictions.NoAnswer {
			answer.Text = ""
		}
		d.answered[written] = predictions.NoAnswer
		if class, isRead := read(answer.Text); isRead {
			d.answered[written], answer.ReadAs = class, new(d.settings.name(class))
		}
		d.answers = append(d.answers, answer)
	}
	slices.SortFunc(d.answers, func(a, b report.Answer) int {
		return cmp.Or(cmp.Compare(b.Rows, a.Rows), strings.Compare(a.Text, b.Text))
	})
	return nil
}

// answerReader returns a function that finds which of some classes an answer gives, by its name or its id.
func (d *decision) answerReader(classes []string) (func(answer string) (string, bool), error) {
	classOf, spellings := make(map[string]string, len(classes)), map[string]string{}
	for _, class := range classes {
		classOf[d.settings.name(class)] = class
	}
	for _, class := range classes {
		if _, isName := classOf[class]; !isName {
			spellings[class] = d.settings.name(class)
		}
		if twin := label.BooleanTwin(class); len(classes) <= 2 && twin != class && classOf[twin] == "" {
			spellings[twin] = d.settings.name(class)
		}
	}
	for answer, class := range d.settings.Map {
		spellings[answer] = d.settings.name(label.Canonical(class))
	}
	matcher, err := answers.NewMatcher(d.settings.names(classes), spellings)
	return func(answer string) (string, bool) {
		class, isRead := classOf[matcher.Read(answer)]
		return class, isRead
	}, err
}
