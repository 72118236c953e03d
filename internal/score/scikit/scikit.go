// Package scikit answers a call of one of scikit-learn's classification
// functions from package metrics. It adds what scikit-learn decides by
// convention: the implied positive class, the order of columns and of points,
// and when to warn or refuse.
package scikit

import (
	"slices"
	"strconv"

	"github.com/assay/assay/metrics"
	"github.com/assay/assay/notice"
)

// A Call is a function and its arguments. None has a default: an empty string
// or nil stands for Python's None. Arguments that the function lacks are ignored.
type Call struct {
	Function string `json:"function"` // such as "f1_score"

	Truth, Pred Labels    `json:"-"`
	Scores      []float64 `json:"-"`       // row after row; for auc, y
	Columns     int       `json:"columns"` // of Scores, or 0 for a vector
	X           []float64 `json:"-"`       // for auc
	Weights     []float64 `json:"-"`

	Labels []int64 `json:"labels"`
	// Spellings says how Python writes the labels of Truth, Pred and Labels.
	Spellings [3]Spelling `json:"spellings"`
	// Texts, if the labels are text, lists them in order. A label is then a place in it.
	Texts    []string  `json:"texts"`
	Positive *Positive `json:"pos_label"`

	Average      string   `json:"average"`
	Beta         Number   `json:"beta"`
	ZeroDivision string   `json:"zero_division"` // "warn", "0", "1" or "nan"
	Quiet        []string `json:"quiet"`         // what warn_for leaves out
	Summed       bool     `json:"summed"`        // normalize=False
	Normalize    string   `json:"normalize"`     // of a confusion matrix
	Samplewise   bool     `json:"samplewise"`
	Adjusted     bool     `json:"adjusted"`
	Penalty      string   `json:"penalty"`      // kappa's weights
	Replacements []Number `json:"replacements"` // for each value, if it is undefined
	TargetNames  []string `json:"target_names"`
	Digits       int      `json:"digits"`
	Corners      bool     `json:"corners"` // drop_intermediate
	MaxFPR       float64  `json:"max_fpr"`
	MultiClass   string   `json:"multi_class"`
	K            int      `json:"k"`
	Bins         int      `json:"n_bins"`
	Quantiles    bool     `json:"quantiles"`
	Halved       *bool    `json:"scale_by_half"` // nil for "auto"
	Epsilon      float64  `json:"epsilon"`       // of the type that the scores had
}

// Labels is a label for each row, in Small or Wide, or a set of columns for each, in Sets.
type Labels struct {
	Small []uint8
	Wide  []int64
	Sets  [][]int64
	Width int // the columns that Sets choose from; above 0 only for Sets
}

// A Positive is pos_label. If no label can equal it, Label is one that does not occur.
type Positive struct {
	Label int64  `json:"label"`
	Text  string `json:"text"` // as the caller wrote it
	IsOne bool   `json:"is_one"`
}

// A Spelling is the Python type of labels that are numbers. A later one wins when types are mixed.
type Spelling uint8

// The spellings.
const (
	AsBool Spelling = iota
	AsInt
	AsFloat
)

// A Number travels in JSON as a string, so that it may be "nan" or "inf".
type Number float64

// UnmarshalText reads a number as Python writes it.
func (n *Number) UnmarshalText(text []byte) error {
	v, err := strconv.ParseFloat(string(text), 64)
	*n = Number(v)
	return err
}

// An Answer is what a function returns.
type Answer struct {
	// Values has a slice for each returned value, in order. A matrix runs row after row.
	Values [][]float64
	// Fractions says that scikit-learn's counts are floats, even without weights.
	Fractions bool
	// PerClass says that an area has a value for each class, and so is no single number.
	PerClass bool
	// Text is the classification report. Names has its rows, and Values its four columns.
	Text    string
	Names   []string
	Notices []notice.Notice
}

// A work is a call and its answer so far.
type work struct {
	*Call
	Answer
}

var functions = map[string]func(*work) error{
	"accuracy_score":                  (*work).accuracy,
	"zero_one_loss":                   (*work).zeroOneLoss,
	"hamming_loss":                    (*work).hammingLoss,
	"confusion_matrix":                (*work).confusionMatrix,
	"matthews_corrcoef":               (*work).matthews,
	"cohen_kappa_score":               (*work).kappa,
	"balanced_accuracy_score":         (*work).balancedAccuracy,
	"class_likelihood_ratios":         (*work).likelihoodRatios,
	"precision_score":                 func(w *work) error { return w.rates(precision) },
	"recall_score":                    func(w *work) error { return w.rates(recall) },
	"f1_score":                        func(w *work) error { return w.rates(fScore(1)) },
	"fbeta_score":                     func(w *work) error { return w.rates(fScore(w.Beta)) },
	"jaccard_score":                   func(w *work) error { return w.rates(jaccard) },
	"precision_recall_fscore_support": func(w *work) error { return w.rates(precision, recall, fScore(w.Beta), support) },
	"classification_report":           (*work).report,
	"multilabel_confusion_matrix":     (*work).twoByTwos,
	"auc":                             (*work).trapezoid,
	"roc_curve":                       (*work).rocCurve,
	"precision_recall_curve":          (*work).prCurve,
	"det_curve":                       (*work).detCurve,
	"confusion_matrix_at_thresholds":  (*work).countsAtThresholds,
	"calibration_curve":               (*work).calibrationCurve,
	"roc_auc_score":                   (*work).rocAUC,
	"average_precision_score":         (*work).averagePrecision,
	"top_k_accuracy_score":            (*work).topK,
	"hinge_loss":                      (*work).hinge,
	"log_loss":                        (*work).logLoss,
	"d2_log_loss_score":               (*work).d2LogLoss,
	"brier_score_loss":                (*work).brier,
	"d2_brier_score":                  (*work).d2Brier,
}

// Run answers the call.
func Run(call Call) (*Answer, error) {
	function, ok := functions[call.Function]
	if !ok {
		return nil, unknownFunction.Err(call.Function)
	}
	w := &work{Call: &call}
	if err := function(w); err != nil {
		return nil, err
	}
	return &w.Answer, nil
}

// give appends one returned value.
func (w *work) give(values ...float64) { w.Values = append(w.Values, values) }

// giveOr appends a returned number, or passes its error on.
func (w *work) giveOr(value float64, err error) error {
	w.give(value)
	return err
}

func (w *work) warn(n notice.Notice) {
	if !slices.ContainsFunc(w.Notices, n.Equal) {
		w.Notices = append(w.Notices, n)
	}
}

// checkRows refuses n values, called what, and weights, unless there is one for each truth.
func (w *work) checkRows(n int, what string) error {
	rows := w.Truth.rows()
	switch {
	case n != rows:
		return unequalLengths.Err(rows, what, n)
	case w.Weights != nil && len(w.Weights) != rows:
		return unequalLengths.Err(rows, "sample_weight", len(w.Weights))
	case rows == 0:
		return noRows.Err()
	case w.Weights != nil && !slices.ContainsFunc(w.Weights, func(weight float64) bool { return weight != 0 }):
		return noWeight.Err()
	}
	return nil
}

var averages = map[string]metrics.Average{
	"macro": metrics.Macro, "micro": metrics.Micro, "weighted": metrics.Weighted, "samples": metrics.Samples,
}

func (w *work) average() (metrics.Average, error) {
	average, ok := averages[w.Average]
	if !ok {
		return 0, unsuitedAverage.Err(w.Average)
	}
	return average, nil
}

func each[E, R any](list []E, f func(E) R) []R {
	results := make([]R, len(list))
	for i, e := range list {
		results[i] = f(e)
	}
	return results
}
