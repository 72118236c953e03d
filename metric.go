package assay

import (
	"context"

	"github.com/assay/assay/internal/score/scikit"
)

type (
	// MetricOptions are a call of one of scikit-learn's classification functions.
	MetricOptions = scikit.Call
	// MetricLabels are the truths or the predictions of such a call.
	MetricLabels = scikit.Labels
	// A MetricResult is what the function returns, and its warnings.
	MetricResult = scikit.Answer
)

// Metric answers a call as scikit-learn would, conventions and refusals included.
// It is the job behind assay.metrics in Python. Go programs are better served by package metrics.
func Metric(ctx context.Context, o MetricOptions) (*MetricResult, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return scikit.Run(o)
}
