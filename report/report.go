// Package report turns the accumulators of package metrics into a result that
// people and programs can read: the [Report] of one model and the [Comparison]
// of several. Both print as text, Markdown and CSV, and encode as the JSON that
// the assay command writes.
package report

import "github.com/assay/assay/notice"

// A Report is everything that is known of one model on one set of rows. Parts
// for which the rows had no predictions, or no scores, stay zero.
type Report struct {
	Rows       int64 `json:"rows"`
	Skipped    int64 `json:"skipped"`         // bad rows, which Rows does not count
	Weight     Value `json:"weight,omitzero"` // of all rows, if they have weights
	Groups     int   `json:"groups,omitzero"` // if intervals take whole groups of rows as their draws
	Multilabel bool  `json:"multilabel,omitzero"`

	// Accuracy is the share of rows whose label, or whole set of labels, is right.
	// As in scikit-learn, it gives way to Micro if only some classes are listed.
	Accuracy Value   `json:"accuracy,omitzero"`
	Classes  []Class `json:"classes"`
	Macro    Rates   `json:"macro,omitzero"`
	Micro    Rates   `json:"micro,omitzero"`
	Weighted Rates   `json:"weighted,omitzero"`
	Samples  Rates   `json:"samples,omitzero"` // the mean over multi-label rows
	// ScoreOnly is how many of Classes, at their end, have a score column but no row. They are in no average.
	ScoreOnly int `json:"score_only_classes,omitzero"`
	// AllWrong says that no row was predicted right, whether its class is listed or not.
	AllWrong bool `json:"all_wrong,omitzero"`

	// Confusion has a row for each true class and a column for each predicted
	// one, in the order of Classes. Above MaxMatrix classes, Cells replaces it.
	Confusion [][]float64 `json:"confusion,omitzero"`
	Cells     []Cell      `json:"confusion_cells,omitzero"`

	// Coverage is the share of rows that were answered, and SelectiveAccuracy the
	// accuracy among those. The others count as wrong in Accuracy and in recall.
	Coverage          Value      `json:"coverage,omitzero"`
	SelectiveAccuracy Value      `json:"selective_accuracy,omitzero"`
	Unanswered        Value      `json:"unanswered,omitzero"` // a number of rows
	Answers           []Answer   `json:"answers,omitzero"`    // how free text was read, the most frequent first
	OutOfScope        OutOfScope `json:"out_of_scope,omitzero"`

	WithoutLeaks WithoutLeaks `json:"without_leaks,omitzero"`

	BalancedAccuracy Value `json:"balanced_accuracy,omitzero"`
	MCC              Value `json:"mcc,omitzero"`
	Kappa            Value `json:"kappa,omitzero"`
	HammingLoss      Value `json:"hamming_loss,omitzero"`

	Positive  string `json:"positive,omitzero"`
	Threshold Value  `json:"threshold,omitzero"` // if predictions were made from scores with one
	Rates            // of the positive class, if there are two classes

	// AUC and AveragePrecision are those of the positive class. With a score
	// for each class and no such choice, they are means over the classes where
	// they are defined.
	AUC              Value    `json:"auc,omitzero"`
	AUCAverage       string   `json:"auc_average,omitzero"` // "macro" if they are means
	AUCBounds        Interval `json:"auc_bounds,omitzero"`  // enclose the exact AUC, if scores were binned
	AUCOneVsOne      Value    `json:"auc_one_vs_one,omitzero"`
	AveragePrecision Value    `json:"average_precision,omitzero"`
	Top2             Value    `json:"top2_accuracy,omitzero"`
	Top5             Value    `json:"top5_accuracy,omitzero"`
	LogLoss          Value    `json:"log_loss,omitzero"`
	Brier            Value    `json:"brier,omitzero"`
	ECE              Value    `json:"ece,omitzero"` // expected calibration error, in ECEBins bins

	// Intervals are keyed by the path of their value, such as "macro.f1" or "classes.spam.recall".
	Level     Value               `json:"level,omitzero"`
	Intervals map[string]Interval `json:"intervals,omitzero"`

	By     string  `json:"by,omitzero"`     // what the slices are values of
	Slices []Slice `json:"slices,omitzero"` // the worst first, but those of very few rows last
	// WeakSlices were searched for. It is empty, and not nil, if none was found.
	WeakSlices []WeakSlice `json:"weak_slices,omitzero"`
	Mistakes   []Example   `json:"mistakes,omitzero"`

	// Notices say what shaped the result and what casts doubt on it. Warnings
	// are those of the second kind, in English. Tell adds to both.
	Warnings []string        `json:"warnings"`
	Notices  []notice.Notice `json:"notices"`
}

// Tell records notices, and words those that are warnings.
func (r *Report) Tell(notices ...notice.Notice) { record(&r.Notices, &r.Warnings, notices) }

func record(all *[]notice.Notice, warnings *[]string, notices []notice.Notice) {
	*all = append(*all, notices...)
	*warnings = append(*warnings, notice.Strings(notice.AtLevel(notice.Warning, notices))...)
}

// HasPredictions reports whether there is more than the ranking metrics.
func (r *Report) HasPredictions() bool { return !r.Macro.F1.IsZero() }

// AUCIsMean reports whether AUC and AveragePrecision are means over classes.
func (r *Report) AUCIsMean() bool { return r.AUCAverage != "" }

const (
	// DefaultLevel is the confidence of the intervals that slices and comparisons always have.
	DefaultLevel = 0.95
	// MaxMatrix is the most classes for which a Report has a full confusion matrix.
	MaxMatrix = 1000
	// ECEBins is the number of equally wide bins behind Report.ECE.
	ECEBins = 10
)

// Rates are the three values of a class, or their averages.
type Rates struct {
	Precision Value `json:"precision,omitzero"`
	Recall    Value `json:"recall,omitzero"`
	F1        Value `json:"f1,omitzero"`
	// Undefined names those of the three that are 0/0 and hold the zero-division value.
	Undefined []string `json:"undefined,omitzero"`
}

// A Class is one class against the rest.
type Class struct {
	Label string `json:"label"`
	Rates
	Support          float64 `json:"support"`
	Specificity      Value   `json:"specificity,omitzero"`
	TP               Value   `json:"tp,omitzero"`
	FP               Value   `json:"fp,omitzero"`
	FN               Value   `json:"fn,omitzero"`
	TN               Value   `json:"tn,omitzero"`
	AUC              Value   `json:"auc,omitzero"`
	AveragePrecision Value   `json:"average_precision,omitzero"`
	// Unanswered and Unlisted are the rows of the class that the confusion matrix
	// has no column for: without a prediction, or with one that is not in Classes.
	Unanswered float64 `json:"unanswered,omitzero"`
	Unlisted   float64 `json:"unlisted,omitzero"`
}

// An Answer is one distinct free-text prediction.
type Answer struct {
	Text   string  `json:"text"`
	ReadAs *string `json:"read_as"` // the class, or nil if the text counts as unanswered
	Rows   int64   `json:"rows"`
}

// OutOfScope is about the rows whose truth is "none of the classes".
type OutOfScope struct {
	Label  string  `json:"label"`
	Rows   float64 `json:"rows"`
	Caught float64 `json:"caught"` // left unanswered, as they should be
	Recall Value   `json:"recall"` // Caught as a share of Rows
	// InScopeCoverage and InScopeSelectiveAccuracy are those of all other rows.
	InScopeCoverage          Value `json:"in_scope_coverage"`
	InScopeSelectiveAccuracy Value `json:"in_scope_selective_accuracy"`
}

// WithoutLeaks is the result on the rows that have no copy among the training rows.
type WithoutLeaks struct {
	LeakedRows int64 `json:"leaked_rows"`
	Rows       int64 `json:"rows"` // the others
	Accuracy   Value `json:"accuracy"`
}

// A WeakSlice is rows with something in common, on which the model does worse than on the rest.
type WeakSlice struct {
	By           string   `json:"by"` // a column, or a property of the text such as "word" or "length"
	Value        string   `json:"value"`
	Rows         int64    `json:"rows"`
	Accuracy     Value    `json:"accuracy"`
	Interval     Interval `json:"interval"` // of Accuracy
	RestAccuracy Value    `json:"rest_accuracy"`
	P            Value    `json:"p"` // adjusted for the number of slices that were tried
}

// A Cell is a cell of the confusion matrix that is in use.
type Cell struct {
	Truth string  `json:"truth"`
	Pred  string  `json:"pred"`
	Count float64 `json:"count"`
}

// An Interval holds a value at the report's level of confidence.
type Interval struct {
	Low    Value  `json:"low"`
	High   Value  `json:"high"`
	Method string `json:"method"` // wilson, delong, bootstrap, jackknife or bins
}

// A Slice is the rows that share a value of some column.
type Slice struct {
	Value     string              `json:"value"`
	Rows      int64               `json:"rows"`
	Accuracy  Value               `json:"accuracy,omitzero"`
	Macro     Rates               `json:"macro,omitzero"`
	AUC       Value               `json:"auc,omitzero"`
	Intervals map[string]Interval `json:"intervals"`
}

// An Example is one row, with the start of its text.
type Example struct {
	ID    string `json:"id,omitzero"`
	Truth string `json:"truth"`
	Pred  string `json:"pred"`
	Score Value  `json:"score,omitzero"` // the row's only score, or its highest
	Text  string `json:"text"`
}
