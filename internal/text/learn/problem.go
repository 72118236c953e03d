// Package learn is the baseline's method: features, solver and calibration. Package linear
// gives its models names, a file and a public face, and the audit uses its out-of-fold fits.
// Classes are positions here, and the callers have checked the input.
package learn

import (
	"cmp"
	"context"
	"slices"

	"github.com/assay/assay/internal/work/parallel"
	"github.com/assay/assay/internal/work/progress"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/tokenize"
)

// NoText is the error for a corpus without a token.
var NoText = notice.Define(notice.Failure, "baseline_no_text",
	"every text is empty, so there is nothing to learn from", "所有文本都是空的，没有可学的内容")

const (
	shortTokens = 40 // the most that texts have on average, for the recipe Short
	fewColumns  = 16 // more are stored sparsely, and have fewer features

	mostFeatures   = 1 << 20
	featuresOfMany = 1 << 18
)

// A Corpus is texts with their labels.
type Corpus struct {
	Texts      []string
	Labels     [][]int32 // the distinct classes of each text, from 0: exactly one, unless Multilabel
	Classes    int       // at least two, unless Multilabel
	Multilabel bool
	Vectors    [][]float32 // nil, or finite rows of one width, a row for each text
	Tokenizer  *tokenize.Tokenizer
}

// Options adjust learning.
type Options struct {
	Balanced bool // every class counts alike
	Seed     uint64
	// Features, unless zero, is the most n-grams to keep. Fewer are quicker.
	Features int
}

// A Problem is a corpus whose features have been extracted, ready for any number of fits.
type Problem struct {
	tokenizer *tokenize.Tokenizer
	recipe    Recipe
	matrix    *matrix
	vectors   *vectors
	targets   *targets
	seed      uint64
}

// NewProblem extracts the features of a corpus.
func NewProblem(ctx context.Context, c Corpus, o Options) (*Problem, error) {
	p := &Problem{
		tokenizer: c.Tokenizer, recipe: recipeFor(c.Tokenizer, c.Texts), vectors: newVectors(c.Vectors),
		targets: newTargets(Outcome{c.Classes, c.Multilabel}, c.Labels, o.Balanced), seed: o.Seed,
	}
	limit := mostFeatures
	if p.targets.many() {
		limit = featuresOfMany
	}
	var err error
	if p.matrix, err = newMatrix(ctx, p.tokenizer, p.recipe, c.Texts, cmp.Or(o.Features, limit)); err != nil {
		return nil, err
	}
	if p.matrix.index.size == 0 {
		return nil, NoText.Err()
	}
	return p, nil
}

func (o Outcome) many() bool { return o.columns() > fewColumns }

// recipeFor judges by the mean length of some of the texts.
func recipeFor(t *tokenize.Tokenizer, texts []string) Recipe {
	const enough = 200
	if t.Config().Kind == tokenize.Chars { // it has no words to spell
		return Long
	}
	var buffer tokenize.Buffer
	tokens, rows := 0, 0
	for i := 0; i < len(texts); i += len(texts)/enough + 1 {
		tokens += len(t.SplitString(&buffer, texts[i]))
		rows++
	}
	if tokens > shortTokens*rows {
		return Long
	}
	return Short
}

// leastLeeway is that of a feature whose ratio is 0. Among many exclusive classes
// of short texts, nearly every ratio is large and rests on a few rows, so they should matter less.
func (p *Problem) leastLeeway() float32 {
	crowd := 1.0
	if p.targets.exclusive() && p.recipe == Short {
		crowd = max(1, float64(p.targets.Classes)/10)
	}
	return float32(0.25 * crowd * crowd)
}

// A Setting says how closely a fit follows the rows.
type Setting struct {
	Cost    float64 // of a row on the wrong side of the margin: lower is smoother
	Bayes   float64 // the share of naive Bayes in the weights that the solver starts from
	Vectors float64 // the leeway of the vectors' weights, where that of the n-grams is 1
	Passes  int     // the most passes over the rows; 0 is enough for convergence
}

func (s Setting) passes() int { return cmp.Or(s.Passes, usualPasses) }

// A fit is one run of the solver over all columns.
type fit struct {
	from    *sample
	setting Setting
	held    heldOut // receives the scores of its rows
	draft   *draft  // unless it is nil, receives the weights
}

// run makes the fits, spreading their columns over the cores.
func (p *Problem) run(ctx context.Context, fits []fit) error {
	lanesPay := p.targets.many() || p.recipe == Short && p.targets.columns() >= 4
	if lanesPay {
		runInLanes(ctx, p, eightLanes(), fits)
	} else {
		runInLanes(ctx, p, oneLane, fits)
	}
	return ctx.Err()
}

func runInLanes[L lanes](ctx context.Context, p *Problem, k kernels[L], fits []fit) {
	var width L
	columns := p.targets.columns()
	blocks := (columns + len(width) - 1) / len(width)
	task := progress.Start(ctx, "training", int64(blocks*len(fits)))
	defer task.Done()
	solvers := make([]*solver[L], parallel.Workers())
	parallel.For(blocks*len(fits), func(worker, job int) {
		if ctx.Err() != nil {
			return
		}
		if solvers[worker] == nil {
			solvers[worker] = &solver[L]{Problem: p, kernels: k}
		}
		s, f, first := solvers[worker], fits[job/blocks], job%blocks*len(width)
		s.setting = f.setting
		s.fit(ctx, f.from, first)
		for i, row := range f.held.rows {
			score := s.score(row)
			for lane := range s.used(first) {
				f.held.scores[i*columns+first+lane] = score[lane]
			}
		}
		if f.draft != nil {
			s.store(f.draft, first)
		}
		task.Add(1)
	})
}

// rowsWhere lists the rows that pass a test.
func (p *Problem) rowsWhere(wanted func(row int) bool) (rows []int32) {
	for row := range p.targets.rows {
		if wanted(row) {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// A trial is rows to learn from, and others to score.
type trial struct{ learnt, held []int32 }

func (p *Problem) samples(trials []trial) []*sample {
	samples := make([]*sample, len(trials))
	parallel.For(len(trials), func(_, i int) { samples[i] = p.matrix.sample(trials[i].learnt) })
	return samples
}

// fitsOf returns a fit for each trial, and the scores that they will fill, one trial after another.
func (p *Problem) fitsOf(trials []trial, samples []*sample, setting Setting) (fits []fit, all heldOut) {
	for _, t := range trials {
		all.rows = append(all.rows, t.held...)
	}
	all.scores = make([]float32, len(all.rows)*p.targets.columns())
	rest := all.scores
	for i, t := range trials {
		fits = append(fits, fit{from: samples[i], setting: setting, held: heldOut{t.held, rest}})
		rest = rest[len(t.held)*p.targets.columns():]
	}
	return fits, all
}

// probabilities calibrates the scores of the i-th held-out row.
func (p *Problem) probabilities(held heldOut, i int, c *calibration) []float64 {
	row := make([]float64, p.targets.Classes)
	held.widen(row[p.targets.classOf(0):], i)
	c.apply(p.targets.Outcome, row)
	return row
}

// OutOfFold returns the probabilities of every row, from a fit on the rows of the other folds. Folds
// are numbered from 0. No fit learns from a row with omit[row], nor does the calibration; omit may be nil.
func (p *Problem) OutOfFold(ctx context.Context, folds []int, omit []bool, setting Setting) ([][]float64, error) {
	trusted := func(row int) bool { return omit == nil || !omit[row] }
	trials := make([]trial, slices.Max(folds)+1)
	for fold := range trials {
		trials[fold].learnt = p.rowsWhere(func(row int) bool { return folds[row] != fold && trusted(row) })
		trials[fold].held = p.rowsWhere(func(row int) bool { return folds[row] == fold })
	}
	fits, held := p.fitsOf(trials, p.samples(trials), setting)
	if err := p.run(ctx, fits); err != nil {
		return nil, err
	}
	var some heldOut
	columns := p.targets.columns()
	stride := len(held.rows)/p.enoughHeldOut() + 1
	for i := 0; i < len(held.rows); i += stride {
		if trusted(int(held.rows[i])) {
			some.rows, some.scores = append(some.rows, held.rows[i]), append(some.scores, held.scores[i*columns:][:columns]...)
		}
	}
	c, _ := p.targets.calibrate(some)
	probabilities := make([][]float64, len(folds))
	parallel.For(shards, func(_, shard int) {
		for i := shard * len(folds) / shards; i < (shard+1)*len(folds)/shards; i++ {
			probabilities[held.rows[i]] = p.probabilities(held, i, &c)
		}
	})
	return probabilities, nil
}
