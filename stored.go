package assay

import (
	"io"

	"github.com/assay/assay/linear"
)

// A TrainedModel is the baseline, as [Train] returns it and [Predict] takes it.
type TrainedModel = linear.Model

// ReadModel reads a model's file, so that many calls of [Predict] need not.
func ReadModel(r io.Reader) (*TrainedModel, error) { return linear.Load(r) }
