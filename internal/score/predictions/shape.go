package predictions

import "slices"

// A Shape says which fields the rows have.
type Shape struct {
	Pred       bool `json:"pred"`
	MultiLabel bool `json:"multilabel"`
	Weighted   bool `json:"weighted"`
	Width      int  `json:"width"` // scores in a row
	// ScoreClasses is the class of each score. It is nil for one score whose
	// column is named after no class.
	ScoreClasses []string `json:"score_classes"`
	// Indicators are the labels that multi-label rows have a 0 or 1 for.
	Indicators []string `json:"indicators"`
	// Confidence says that the one score is surely that of the row's prediction.
	Confidence bool `json:"confidence,omitzero"`
	Softmax    bool `json:"softmax,omitzero"`
}

// Equal reports whether rows of the two shapes can be scored together.
func (s Shape) Equal(other Shape) bool {
	return s.Pred == other.Pred && s.MultiLabel == other.MultiLabel && s.Weighted == other.Weighted &&
		s.Width == other.Width && s.Confidence == other.Confidence && s.Softmax == other.Softmax &&
		slices.Equal(s.ScoreClasses, other.ScoreClasses) && slices.Equal(s.Indicators, other.Indicators)
}

// A Binding is what tied each score to its class.
type Binding int

// The bindings. Rows that contradict one of the first two get a warning, and
// those that contradict a later one are refused. States store these numbers.
const (
	ByName Binding = iota
	ByOption
	ByPlace
	ByPredictions // which showed another order than that of the classes
)

// A Basis is what a reading rests on, and so how much it takes to overturn it.
type Basis struct {
	Binding Binding `json:"binding,omitzero"`
	// ScoreChosen says that an option named the scores, and ConfidenceChosen that it was --confidence.
	ScoreChosen      bool `json:"score_chosen,omitzero"`
	ConfidenceChosen bool `json:"confidence_chosen,omitzero"`
	// Hinted says that the name or the layout of one score suggests a confidence.
	Hinted bool `json:"hinted,omitzero"`
	// Abstains says that a column marks the rows that were left unanswered.
	Abstains bool `json:"abstains,omitzero"`
	// HadLogits says that the scores of some row were no probabilities before --softmax.
	HadLogits bool `json:"had_logits,omitzero"`
}

// Merge makes b the basis of its own rows and those of other.
func (b *Basis) Merge(other Basis) {
	*b = Basis{
		Binding:     max(b.Binding, other.Binding),
		ScoreChosen: b.ScoreChosen || other.ScoreChosen, ConfidenceChosen: b.ConfidenceChosen || other.ConfidenceChosen,
		Hinted: b.Hinted || other.Hinted, Abstains: b.Abstains || other.Abstains, HadLogits: b.HadLogits || other.HadLogits,
	}
}
