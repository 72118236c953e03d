package report

import (
	"github.com/assay/assay/notice"
	"github.com/assay/assay/stats"
)

// A Model is one side of a comparison: its report, and its output for each row.
type Model struct {
	Name string `json:"name"`
	// System, unless empty, makes the model one run of a system, such as one seed.
	System string  `json:"system,omitzero"`
	Report *Report `json:"report"`

	// Pred may be nil. For multi-label rows, it and the truth hold one string for each distinct set.
	Pred []string `json:"-"`
	// Scores may be nil. A row has one for each of Classes.
	Scores  [][]float64 `json:"-"`
	Classes []string    `json:"-"`

	// Sample, unless nil, stands for those three and the truth. It takes less
	// memory, and can hold sets of labels and groups. Its classes go by the report's names.
	Sample *stats.Sample `json:"-"`
}

// A Comparison is paired tests between models, or systems, on the same rows.
type Comparison struct {
	Rows    int   `json:"rows"`
	Skipped int64 `json:"skipped"`         // bad rows, of the model that has most
	Groups  int   `json:"groups,omitzero"` // if the tests take whole groups of rows as their draws
	Level   Value `json:"level"`
	// Metric, if one was chosen, alone decides the verdicts. Otherwise accuracy and AUC do.
	Metric string `json:"metric,omitzero"`

	Models []Model `json:"models"`
	// If there are Systems, the pairs and the ranking are of them.
	Systems []System `json:"systems,omitzero"`
	Pairs   []Pair   `json:"pairs"`
	// Ranking, for three or more, has the best by the metric RankedBy first.
	RankedBy string  `json:"ranked_by,omitzero"`
	Ranking  []Place `json:"ranking,omitzero"`

	Warnings []string        `json:"warnings"`
	Notices  []notice.Notice `json:"notices"`
}

// Tell records notices, and words those that are warnings.
func (c *Comparison) Tell(notices ...notice.Notice) { record(&c.Notices, &c.Warnings, notices) }

// A System is several runs of one method.
type System struct {
	Name string   `json:"name"`
	Runs []string `json:"runs"` // the names of its models
	// Spread is of the comparison's Metric, or else of accuracy, or without predictions of AUC.
	Spread
	Accuracy Spread `json:"accuracy,omitzero"`
	MacroF1  Spread `json:"macro_f1,omitzero"`
	AUC      Spread `json:"auc,omitzero"`
}

// A Spread is the mean of a metric over runs, and its standard deviation, which one run leaves undefined.
type Spread struct {
	Mean Value `json:"mean"`
	SD   Value `json:"sd"`
}

// A Place is a model or a system in a ranking.
type Place struct {
	// Rank is 1 and the number of those that the adjusted tests find better.
	Rank     int      `json:"rank"`
	Name     string   `json:"name"`
	Value    Value    `json:"score"`
	TiedWith []string `json:"tied_with"` // those that the tests cannot tell from it
}

// A Pair compares two models or systems. A p-value is undefined where its test cannot be made.
type Pair struct {
	A string `json:"a"`
	B string `json:"b"`

	Metric   Difference `json:"metric,omitzero"` // in the comparison's Metric
	Accuracy Difference `json:"accuracy,omitzero"`
	MacroF1  Difference `json:"macro_f1,omitzero"`
	AUC      Difference `json:"auc,omitzero"`

	OnlyA       int64 `json:"only_a_right"` // of systems, in the mean over their runs
	OnlyB       int64 `json:"only_b_right"`
	McNemarP    Value `json:"mcnemar_p"`
	McNemarHolm Value `json:"mcnemar_p_holm"` // adjusted for the number of pairs
	DeLongZ     Value `json:"delong_z"`       // positive if A has the larger AUC
	DeLongP     Value `json:"delong_p"`
	DeLongHolm  Value `json:"delong_p_holm"`

	// ROC and PR say whose curve encloses the other's: "a", "b", "neither" or "same".
	ROC   string  `json:"roc_encloses,omitzero"`
	PR    string  `json:"pr_encloses,omitzero"`
	Moved []Moved `json:"moved"` // the classes whose F1 differs most

	// Better names the side that the adjusted tests favour, if one does and none is against it.
	Better string `json:"better,omitzero"`
	// Decided says that a test found a difference, though perhaps one each way.
	Decided bool          `json:"decided"`
	Verdict string        `json:"verdict"` // Finding, in English
	Finding notice.Notice `json:"finding"`
}

// A Difference is B's value minus A's, with its interval and its paired test.
type Difference struct {
	A          Value `json:"a"`
	B          Value `json:"b"`
	Difference Value `json:"difference"`
	Interval
	Test  string `json:"test,omitzero"` // mcnemar, delong or jackknife
	P     Value  `json:"p,omitzero"`
	PHolm Value  `json:"p_holm,omitzero"` // adjusted for the number of pairs
}

// Moved is a class's F1 under two models, or its mean under two systems.
type Moved struct {
	Label      string `json:"label"`
	A          Value  `json:"a"`
	B          Value  `json:"b"`
	Difference Value  `json:"difference"`
}
