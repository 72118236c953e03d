package linear

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/assay/assay/internal/work/parallel"
	"github.com/assay/assay/internal/work/progress"
	"github.com/assay/assay/tokenize"
)

const (
	calibrationFolds = 5
	// Either so many held-out rows or so many of their scores are enough to calibrate on.
	calibrationRows   = 4000
	calibrationScores = 100_000
)

// Options adjust training. The zero value suits English and Chinese.
type Options struct {
	// Tokenizer splits the texts. If it is nil, [DefaultTokenizer] does. White
	// space at the end of a text is always ignored.
	Tokenizer *tokenize.Config
	// Balanced makes every class count alike, however few rows it has. That
	// finds more of the rare classes, and gives the probabilities that would
	// hold if all classes were equally common.
	Balanced bool
	// Seed decides the order in which rows are visited, and which are held out.
	Seed uint64
}

// DefaultTokenizer keeps words, Chinese characters and punctuation, in lower case.
func DefaultTokenizer() tokenize.Config {
	return tokenize.Config{Kind: tokenize.Words, Punctuation: true, Lower: true}
}

// A problem is a corpus that is ready to be learnt.
type problem struct {
	matrix   *matrix
	targets  *targets
	balanced bool
	seed     uint64
}

func (p *problem) weightOf(row int, class int32) float64 {
	if p.balanced {
		return p.targets.balance(row, class)
	}
	return 1
}

// Train learns to predict labels[i] from texts[i]. With a string for each text
// the model chooses one class, and there must be from 2 to 4,096 of them. With
// a []string for each, it is multi-label: it decides on every class separately.
func Train[L Label](ctx context.Context, texts []string, labels []L, options Options) (*Model, error) {
	targets, err := newTargets(len(texts), labels)
	if err != nil {
		return nil, err
	}
	return train(ctx, texts, targets, options)
}

func train(ctx context.Context, texts []string, targets *targets, o Options) (*Model, error) {
	config := DefaultTokenizer()
	if o.Tokenizer != nil {
		config = *o.Tokenizer
	}
	config.TrimEnd = true
	tokenizer, err := tokenize.New(config)
	if err != nil {
		return nil, err
	}
	m := &Model{outcome: targets.outcome, tokenizer: tokenizer}
	matrix, err := newMatrix(ctx, tokenizer, texts, min(maxFeatures, maxWeights/m.columns()))
	if err != nil {
		return nil, err
	}
	if matrix.index.size == 0 {
		return nil, errors.New("every text is empty, so there is nothing to learn from")
	}
	p := &problem{matrix, targets, o.Balanced, o.Seed}
	folds := max(calibrationFolds, len(texts)/(2*calibrationRows)) // a large corpus need not hold out a fifth
	if err := p.fit(ctx, m, targets.folds(texts, folds, o.Seed)); err != nil {
		return nil, err
	}
	return m, nil
}

// fit gives m its weights. Beside the fit to all rows it makes one without each
// fold, until enough rows have been held out to calibrate on.
func (p *problem) fit(ctx context.Context, m *Model, folds []int) error {
	learnt, held, starts := p.plan(folds)
	samples := make([]sample, len(learnt))
	parallel.For(len(samples), func(_, i int) { samples[i] = p.matrix.sample(learnt[i]) })

	columns := m.columns()
	held.scores = make([]float32, columns*len(held.rows))
	m.index, m.weights = p.matrix.index, make([]byte, 2*columns*p.matrix.index.size)
	m.scales, m.biases = make([]float64, columns), make([]float64, columns)
	task := progress.Start(ctx, "training", int64(columns*len(samples)))
	defer task.Done()
	solvers := make([]solver, parallel.Workers())
	parallel.For(columns*len(samples), func(worker, job int) {
		if ctx.Err() != nil {
			return
		}
		s, which, column := &solvers[worker], job/columns, job%columns
		s.problem = p
		s.fit(ctx, samples[which], m.classOf(column))
		if which == 0 {
			m.setColumn(column, s)
		} else {
			for i := starts[which-1]; i < starts[which]; i++ {
				held.scores[i*columns+column] = float32(s.score(held.rows[i]))
			}
		}
		task.Add(1)
	})
	if err := ctx.Err(); err != nil {
		return err
	}
	m.calibration = p.calibrate(held)
	return nil
}

// plan returns the rows of each fit, the first of which has them all. Fit i is
// tried on held.rows[starts[i-1]:starts[i]]. A row is not tried on a fit that
// lacks its class, since the final model will not.
func (p *problem) plan(folds []int) (learnt [][]int, held heldOut, starts []int) {
	for fold := -1; fold < calibrationFolds && len(held.rows) < min(calibrationRows, calibrationScores/p.targets.columns()); fold++ {
		var rows, out []int
		known := make([]bool, len(p.targets.classes))
		for row, classes := range p.targets.rows {
			if folds[row] == fold {
				out = append(out, row)
				continue
			}
			rows = append(rows, row)
			for _, class := range classes {
				known[class] = true
			}
		}
		out = slices.DeleteFunc(out, func(row int) bool { return !p.targets.multilabel && !known[p.targets.rows[row][0]] })
		if len(out) > 0 || fold < 0 {
			held.rows = append(held.rows, out...)
			learnt, starts = append(learnt, rows), append(starts, len(held.rows))
		}
	}
	return learnt, held, starts
}

// setColumn rounds the solver's weights to 16 bits.
func (m *Model) setColumn(column int, s *solver) {
	largest := float32(1e-9)
	for _, weight := range s.weights {
		largest = max(largest, weight, -weight)
	}
	scale, columns := float64(largest)/math.MaxInt16, m.columns()
	m.scales[column], m.biases[column] = scale, s.bias
	for feature, place := range s.matrix.place {
		weight := int16(math.RoundToEven(float64(s.weights[place]) / scale))
		binary.LittleEndian.PutUint16(m.weights[2*(feature*columns+column):], uint16(weight))
	}
}
