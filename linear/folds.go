package linear

import (
	"context"
	"fmt"
	"slices"

	"github.com/assay/assay/internal/work/parallel"
)

// CrossValidate predicts every text with a model that was trained, as by
// [Train], on the other k-1 of k folds. The folds are stratified, and equal
// texts share one. Probabilities are in the order of [Model.Classes] for a
// model of all the rows.
func CrossValidate[L Label](ctx context.Context, texts []string, labels []L, k int, options Options) ([]Prediction, error) {
	all, err := newTargets(len(texts), labels)
	if err != nil {
		return nil, err
	}
	if k < 2 {
		return nil, fmt.Errorf("cross-validation needs at least 2 folds, not %d", k)
	}
	folds := all.folds(texts, k, options.Seed)
	if distinct := slices.Max(folds) + 1; distinct < k {
		return nil, fmt.Errorf("%d folds need as many distinct texts, and there are %d", k, distinct)
	}
	predictions := make([]Prediction, len(texts))
	for fold := range k {
		var learnt []string
		var held []int
		part := &targets{outcome: all.outcome, sizes: make([]int, len(all.classes))}
		for row, classes := range all.rows {
			if folds[row] == fold {
				held = append(held, row)
				continue
			}
			learnt, part.rows = append(learnt, texts[row]), append(part.rows, classes)
			for _, class := range classes {
				part.sizes[class]++
			}
		}
		m, err := train(ctx, learnt, part, options)
		if err != nil {
			return nil, fmt.Errorf("without fold %d: %w", fold+1, err)
		}
		parallel.For(len(held), func(_, i int) { predictions[held[i]] = m.Predict(texts[held[i]]) })
	}
	return predictions, nil
}
