package linear

import (
	"context"
	"slices"

	"github.com/assay/assay/internal/work/parallel"
)

// CrossValidate predicts every text with a model that was trained, as by
// [Train], on the other k-1 of k folds. The folds are stratified, and equal
// texts share one. Probabilities are in the order of [Model.Classes] for a
// model of all the rows.
func CrossValidate[L Label](ctx context.Context, texts []string, labels []L, k int, options Options) ([]Prediction, error) {
	all, err := newExamples(texts, nil, labels)
	if err != nil {
		return nil, err
	}
	if k < 2 {
		return nil, tooFewFolds.Err(k)
	}
	deck := all.deck()
	if deck.Bundles() < k {
		return nil, tooManyFolds.Err(k, deck.Bundles())
	}
	return all.crossValidate(ctx, deck.Folds(k, options.Seed), options)
}

// CrossValidateWithVectors is [CrossValidate] in folds of the caller's choice, and with
// vectors unless they are nil. Rows with the same number in folds share a fold.
func CrossValidateWithVectors[L Label](ctx context.Context, texts []string, vectors [][]float32, labels []L,
	folds []int, options Options,
) ([]Prediction, error) {
	all, err := newExamples(texts, vectors, labels)
	if err != nil {
		return nil, err
	}
	if len(folds) != len(texts) {
		return nil, unevenFolds.Err(len(texts), len(folds))
	}
	return all.crossValidate(ctx, folds, options)
}

func (e *examples) crossValidate(ctx context.Context, folds []int, options Options) ([]Prediction, error) {
	numbers := slices.Compact(slices.Sorted(slices.Values(folds)))
	if len(numbers) < 2 {
		return nil, tooFewFolds.Err(len(numbers))
	}
	predictions := make([]Prediction, len(folds))
	for i, fold := range numbers {
		part, held := e.without(folds, fold)
		m, err := part.train(ctx, options)
		if err != nil {
			return nil, withoutFold.Err(i+1, err)
		}
		parallel.For(len(held), func(_, i int) {
			row := held[i]
			predictions[row], _ = m.PredictWithVector(e.Texts[row], e.vector(row)) // the vectors have been checked
		})
	}
	return predictions, nil
}

// without returns the examples outside a fold, with all the classes, and the rows inside it.
func (e *examples) without(folds []int, fold int) (part examples, held []int) {
	part = *e
	part.Texts, part.Labels, part.Vectors = nil, nil, nil
	for row, text := range e.Texts {
		if folds[row] == fold {
			held = append(held, row)
			continue
		}
		part.Texts, part.Labels = append(part.Texts, text), append(part.Labels, e.Labels[row])
		if e.Vectors != nil {
			part.Vectors = append(part.Vectors, e.Vectors[row])
		}
	}
	return part, held
}
