package scikit_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/assay/assay/internal/score/scikit"
	"github.com/assay/assay/notice"
)

// python/tests replays scikit-learn's recorded answers. These cases, worked out on paper, hold its conventions in Go alone.
func TestConventions(t *testing.T) {
	wide := func(labels ...int64) scikit.Labels { return scikit.Labels{Wide: labels} }
	scores := []float64{0.1, 0.4, 0.35, 0.8}
	for name, c := range map[string]struct {
		call scikit.Call
		want [][]float64
		code string // of the error, or of the only warning
	}{
		"a score speaks for the greater label": {
			call: scikit.Call{Function: "roc_auc_score", Truth: scikit.Labels{Small: []uint8{3, 3, 7, 7}}, Scores: scores},
			want: [][]float64{{0.75}},
		},
		"a PR curve runs from the lowest threshold up": {
			call: scikit.Call{Function: "precision_recall_curve", Truth: wide(-1, -1, 1, 1), Scores: scores},
			want: [][]float64{{0.5, 2.0 / 3, 0.5, 1, 1}, {1, 1, 0.5, 0.5, 0}, {0.1, 0.35, 0.4, 0.8}},
		},
		"a curve has no positive class among other labels": {
			call: scikit.Call{Function: "roc_curve", Truth: wide(3, 3, 7, 7), Scores: scores},
			code: "scikit_no_positive",
		},
		"0/0 is 0 with a warning": {
			call: scikit.Call{Function: "precision_score", Truth: wide(0, 1), Pred: wide(0, 0), Average: "macro", ZeroDivision: "warn"},
			want: [][]float64{{0.25}}, code: "scikit_undefined_precision",
		},
		"three classes need an average": {
			call: scikit.Call{Function: "f1_score", Truth: wide(0, 1), Pred: wide(0, 2), Average: "binary"},
			code: "scikit_binary_of_multiclass",
		},
	} {
		var got [][]float64
		var code string
		answer, err := scikit.Run(c.call)
		if err != nil {
			code = notice.Of(err).Code
		} else {
			got = answer.Values
			for _, n := range answer.Notices {
				code += n.Code
			}
		}
		if diff := cmp.Diff(c.want, got, cmpopts.EquateApprox(0, 1e-12)); diff != "" || code != c.code {
			t.Errorf("%s: the code is %q, want %q\n%s", name, code, c.code, diff)
		}
	}
}
