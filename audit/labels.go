package audit

import (
	"cmp"
	"context"
	"math"
	"sort"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/text/learn"
	"github.com/assay/assay/internal/text/noise"
	"github.com/assay/assay/linear"
	"github.com/assay/assay/tokenize"
)

const (
	folds       = 5
	leastJudged = 20      // different texts
	mostCells   = 1 << 26 // rows times classes
)

func (a *auditor) judgeLabels(ctx context.Context) error {
	dealer := a.dealer(a.labelled, func(row int) []string { return a.rows[row].Labels })
	var found []finding
	switch {
	case len(a.classes) == 0:
		a.tell(noLabels.With())
	case len(a.classes) == 1 && !a.multilabel:
		a.tell(oneClass.With(a.classes[0]))
	case a.Probabilities != nil:
		found = a.weigh(pick(a.Probabilities, a.labelled))
	case dealer.Bundles() < leastJudged:
		a.tell(tooFewToJudge.With(dealer.Bundles(), leastJudged))
	case len(a.classes)*len(a.labelled) > mostCells || 2*len(a.classes) > len(a.labelled):
		a.tell(tooManyClasses.With(len(a.classes), len(a.labelled)))
	default:
		a.tellOfRareClasses()
		var err error
		if found, err = a.crossValidate(ctx, dealer.Folds); err != nil {
			return err
		}
	}
	if found != nil {
		a.giveVerdicts(found)
		a.findOverlaps(found)
	}
	return nil
}

// newProblem completes c with the rows' vectors, and extracts its features.
func (a *auditor) newProblem(ctx context.Context, rows []int, c learn.Corpus) (_ *learn.Problem, err error) {
	const features = 1 << 18
	config := linear.DefaultTokenizer()
	config.TrimEnd = true
	if c.Tokenizer, err = tokenize.New(config); err != nil {
		return nil, err
	}
	c.Vectors = pick(a.Vectors, rows)
	return learn.NewProblem(ctx, c, learn.Options{Seed: a.Seed, Features: features})
}

// economize bounds the work on a large corpus, which has rows to spare. It takes fewer
// folds and, if that is not enough, learns from the two ends of the longest texts.
func (a *auditor) economize(texts []string) (foldCount int) {
	const large, most, shortest = 48 << 20, 256 << 20, 400 // bytes times columns, and bytes
	columns := min(len(a.classes), 10)                     // more than that are fitted several at a time
	if len(a.classes) == 2 && !a.multilabel {
		columns = 1
	}
	work := func(limit int) (sum int) {
		for _, text := range texts {
			sum += columns * min(len(text), limit)
		}
		return sum
	}
	if work(most) <= large {
		return folds
	}
	limit, clipped := shortest+sort.Search(most, func(more int) bool { return work(shortest+more+1) > most }), 0
	for i, text := range texts {
		if len(text) > limit {
			texts[i] = strings.ToValidUTF8(text[:limit*2/3]+" "+text[len(text)-limit/3:], "")
			clipped++
		}
	}
	if clipped > 0 {
		a.tell(clippedTexts.With(clipped, limit))
	}
	return 3
}

// crossValidate predicts each labelled row twice from the other folds. The first fit is smooth, so that wrong labels
// cannot bend it. The second, on other folds, is closer and leaves out the first's suspects. The two are averaged.
func (a *auditor) crossValidate(ctx context.Context, deal func(k int, seed uint64) []int) ([]finding, error) {
	const omittedFrom = 0.6
	c := learn.Corpus{
		Texts: pick(a.texts, a.labelled), Labels: pick(a.labels, a.labelled), Classes: len(a.classes), Multilabel: a.multilabel,
	}
	k := a.economize(c.Texts)
	problem, err := a.newProblem(ctx, a.labelled, c)
	if err != nil {
		return nil, err
	}
	smooth, closer := problem.Usual(), problem.Usual()
	smooth.Cost, smooth.Passes, closer.Cost, closer.Passes = 0.12, 2, min(closer.Cost, 0.4), 3
	first, err := problem.OutOfFold(ctx, deal(k, a.Seed), nil, smooth)
	if err != nil {
		return nil, err
	}
	omit := make([]bool, len(first))
	for i, f := range a.weigh(first) {
		omit[i] = f.suspicion > omittedFrom
	}
	second, err := problem.OutOfFold(ctx, deal(k, a.Seed+1), omit, closer)
	if err != nil {
		return nil, err
	}
	for i, row := range second {
		for class, p := range row {
			first[i][class] = math.Sqrt(first[i][class] * p)
		}
	}
	return a.weigh(first), ctx.Err()
}

// tellOfRareClasses names the classes that a fold may have no row of to learn from.
func (a *auditor) tellOfRareClasses() {
	var rare []string
	for class, rows := range a.byClass(a.labelled) {
		if len(rows) < folds {
			rare = append(rare, a.classes[class])
		}
	}
	if rare != nil {
		a.tell(rareClasses.With(folds, rare))
	}
}

func suspicionsOf(found []finding) []float64 {
	suspicions := make([]float64, len(found))
	for i, f := range found {
		suspicions[i] = f.suspicion
	}
	return suspicions
}

func (a *auditor) giveVerdicts(found []finding) {
	r := a.report
	r.Labels, r.SuspectRows = make([]Verdict, len(found)), new(0)
	for i, flagged := range noise.Flag(suspicionsOf(found)) {
		row, suggested := a.labelled[i], found[i].likeliest
		v := Verdict{Place: a.place(row), Suspicion: found[i].suspicion, Flagged: flagged, Suggested: []string{}}
		v.ID = cmp.Or(a.rows[row].ID, strconv.Itoa(v.Row+1))
		summary := &r.Corpora[v.Corpus]
		if summary.SuspectRows == nil {
			summary.SuspectRows = new(0)
		}
		if flagged {
			v.Text, suggested = opening(a.texts[row], 200), found[i].instead
			*r.SuspectRows++
			*summary.SuspectRows++
		}
		for _, class := range suggested {
			v.Suggested = append(v.Suggested, a.classes[class])
		}
		r.Labels[i] = v
	}
}
