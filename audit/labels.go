package audit

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/text/learn"
	"github.com/assay/assay/internal/text/noise"
	"github.com/assay/assay/internal/work/parallel"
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
	c := learn.Corpus{Texts: pick(a.texts, a.labelled), Labels: pick(a.labels, a.labelled), Classes: len(a.classes), Multilabel: a.multilabel}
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

// A finding is what the probabilities say of one labelled row.
type finding struct {
	suspicion float64
	likeliest []int32 // by the text and the labels together
	instead   []int32 // if the labels are wrong
	looksLike []int32 // by the text alone
}

func (a *auditor) weigh(probabilities [][]float64) []finding {
	if a.multilabel {
		return a.weighSets(probabilities)
	}
	rows := make([]noise.Row, len(probabilities))
	parallel.For(len(rows), func(_, i int) { rows[i] = noise.NewRow(probabilities[i], a.labels[a.labelled[i]][0]) })
	model, found := noise.Fit(rows, len(a.classes)), make([]finding, len(rows))
	for i := range rows {
		suspicion, instead := model.Judge(&rows[i])
		found[i] = finding{suspicion, a.labels[a.labelled[i]], []int32{instead}, []int32{rows[i].Likeliest()}}
		if suspicion > 0.5 {
			found[i].likeliest = found[i].instead
		}
	}
	return found
}

// weighSets takes each class of each row as a label of its own, which is yes or no.
func (a *auditor) weighSets(probabilities [][]float64) []finding {
	classes := len(a.classes)
	cell := func(i, class int) noise.Row {
		p, given := min(probabilities[i][class], 1), int32(0)
		if slices.Contains(a.labels[a.labelled[i]], int32(class)) {
			given = 1
		}
		return noise.NewRow([]float64{1 - p, p}, given)
	}
	model := noise.FitCells(len(probabilities), classes, cell)
	found := make([]finding, len(probabilities))
	parallel.For(len(found), func(_, i int) {
		given, f := a.labels[a.labelled[i]], &found[i]
		f.likeliest = given
		var logRight, worst float64
		for class := range classes {
			row := cell(i, class)
			suspicion, _ := model.Judge(&row)
			logRight += math.Log1p(-suspicion)
			if suspicion > 0.5 {
				f.likeliest = toggled(f.likeliest, int32(class))
			}
			if suspicion > worst || class == 0 {
				worst, f.instead = suspicion, toggled(given, int32(class))
			}
			if row.Likeliest() == 1 {
				f.looksLike = append(f.looksLike, int32(class))
			}
		}
		f.suspicion = -math.Expm1(logRight)
		if worst > 0.5 {
			f.instead = f.likeliest
		}
	})
	return found
}

// toggled returns a sorted set with a class added, or taken away if it is there.
func toggled(set []int32, class int32) []int32 {
	at, present := slices.BinarySearch(set, class)
	if present {
		return slices.Delete(slices.Clone(set), at, at+1)
	}
	return slices.Insert(slices.Clone(set), at, class)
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

// findOverlaps counts the rows that have one class and not another, and look the other way round.
func (a *auditor) findOverlaps(found []finding) {
	const leastRows, leastShare, most = 5, 0.02, 20
	confused := map[[2]int32]*Overlap{}
	for i, f := range found {
		given := a.labels[a.labelled[i]]
		for _, label := range given {
			for _, other := range f.looksLike {
				if slices.Contains(f.looksLike, label) || slices.Contains(given, other) {
					continue
				}
				pair := [2]int32{min(label, other), max(label, other)}
				if confused[pair] == nil {
					confused[pair] = &Overlap{A: a.classes[pair[0]], B: a.classes[pair[1]]}
				}
				if label < other {
					confused[pair].AAsB++
				} else {
					confused[pair].BAsA++
				}
			}
		}
	}
	members, overlaps := a.byClass(a.labelled), []Overlap{}
	for pair, o := range confused {
		o.Share = float64(o.AAsB+o.BAsA) / float64(len(members[pair[0]])+len(members[pair[1]]))
		if o.AAsB+o.BAsA >= leastRows && o.Share >= leastShare {
			overlaps = append(overlaps, *o)
		}
	}
	slices.SortFunc(overlaps, func(o, p Overlap) int {
		return cmp.Or(cmp.Compare(p.Share, o.Share), cmp.Compare(o.A, p.A), cmp.Compare(o.B, p.B))
	})
	a.report.Overlaps = overlaps[:min(len(overlaps), most)]
}
