package linear

import (
	"context"
	"math"
	"slices"

	"github.com/assay/assay/internal/arithmetic/search"
	"github.com/assay/assay/internal/text/learn"
	"github.com/assay/assay/tokenize"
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

// Train learns to predict labels[i] from texts[i]. With a string for each text
// the model chooses one class, and there must be from 2 to 4,096 of them. With
// a []string for each, it is multi-label: it decides on every class separately.
func Train[L Label](ctx context.Context, texts []string, labels []L, options Options) (*Model, error) {
	return TrainWithVectors(ctx, texts, nil, labels, options)
}

// TrainWithVectors is [Train] with a vector for each text, from any embedding model.
// Unless vectors is nil, the model then needs one with every text that it predicts.
func TrainWithVectors[L Label](ctx context.Context, texts []string, vectors [][]float32, labels []L, options Options) (*Model, error) {
	e, err := newExamples(texts, vectors, labels)
	if err != nil {
		return nil, err
	}
	return e.train(ctx, options)
}

func (e *examples) train(ctx context.Context, o Options) (*Model, error) {
	config := DefaultTokenizer()
	if o.Tokenizer != nil {
		config = *o.Tokenizer
	}
	config.TrimEnd = true
	var err error
	if e.Tokenizer, err = tokenize.New(config); err != nil {
		return nil, err
	}
	problem, err := learn.NewProblem(ctx, e.Corpus, learn.Options{Balanced: o.Balanced, Seed: o.Seed})
	if err != nil {
		return nil, err
	}
	learnt, held, err := problem.Train(ctx, e.deck().Folds(learn.Folds(len(e.Texts)), o.Seed))
	if err != nil {
		return nil, err
	}
	const rowsForCuts = 100
	var cuts []float64
	if len(held.Rows) >= rowsForCuts && !o.Balanced { // cuts for F1 would undo the balance
		cuts = e.fitCuts(held)
	}
	return newModel(e.classes, cuts, learnt)
}

func (e *examples) fitCuts(held learn.HeldOut) []float64 {
	scores, truth := make([][]float64, e.Classes), make([][]bool, e.Classes)
	for class := range scores {
		scores[class], truth[class] = make([]float64, len(held.Rows)), make([]bool, len(held.Rows))
		for i, row := range held.Rows {
			scores[class][i], truth[class][i] = held.Probabilities[i][class], slices.Contains(e.Labels[row], int32(class))
		}
	}
	cuts := search.MacroF1Cuts(scores, truth)
	for class, cut := range cuts { // their last digits may depend on the CPU
		cuts[class] = min(max(math.Round(cut*1e4), 1), 1e4-1) / 1e4
	}
	return cuts
}
