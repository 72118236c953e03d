package audit

import "github.com/assay/assay/notice"

// A Report holds what an audit found. Its findings are suspects: only a person can tell which are errors.
// A list is nil if its check was left out or did not apply, and empty if it found nothing.
type Report struct {
	Corpora []Summary `json:"corpora"`

	Similarity float64 `json:"similarity"` // the least of near-copies
	// LeakedRows counts the rows with a copy or near-copy in an earlier corpus.
	// RepeatedRows counts the others with one earlier in their own.
	LeakedRows   int     `json:"leaked_rows"`
	RepeatedRows int     `json:"repeated_rows"`
	Copies       []Group `json:"copies"` // those with conflicts first, then those with leaks, then the largest

	// SuspectRows is the estimated number of wrong labels. So many are flagged. It is nil if they were not judged.
	SuspectRows *int      `json:"suspect_rows"`
	Overlaps    []Overlap `json:"overlaps"` // the most confused first

	Shortcuts []Shortcut `json:"shortcuts"`
	Shifts    []Shift    `json:"shifts"` // of each later corpus from the first

	Notices []notice.Notice `json:"notices"`
	Labels  []Verdict       `json:"labels"` // of every labelled row, in order. See [Report.Suspects]
}

// A Summary counts the findings in one corpus.
type Summary struct {
	Name         string `json:"name"`
	Rows         int    `json:"rows"`
	Skipped      int    `json:"skipped"` // bad rows, which Rows leaves out
	LeakedRows   int    `json:"leaked_rows"`
	RepeatedRows int    `json:"repeated_rows"`
	SuspectRows  *int   `json:"suspect_rows"`
}

// A Place says where a row is in the user's own file, and how it is labelled.
type Place struct {
	Corpus int      `json:"corpus"` // a position in [Report.Corpora]
	Row    int      `json:"row"`    // within the corpus, from 0
	File   string   `json:"file"`
	Line   int      `json:"line"`
	Labels []string `json:"labels"`
}

// A Group is the rows that a chain of near-copies joins.
type Group struct {
	Text     string `json:"text"`     // the start of the first row's
	Conflict bool   `json:"conflict"` // their labels differ
	Leak     bool   `json:"leak"`     // they are in several corpora
	Rows     []Copy `json:"rows"`     // in order
}

// A Copy is a row of a [Group].
type Copy struct {
	Place
	// Of is an earlier row that this one copies, from an earlier corpus if
	// possible. It is nil if there is none, and so is all below.
	Of         *Place  `json:"of,omitempty"`
	Similarity float64 `json:"similarity,omitempty"`
	Differs    Differs `json:"differs,omitempty"`
	// Was and Now are the first stretch of words that differs, in Of and here. Either may be empty.
	Was string `json:"was,omitempty"`
	Now string `json:"now,omitempty"`
}

// Differs says how far a copy departs from its original.
type Differs string

// The differences, from least to most.
const (
	InNothing Differs = "nothing"
	InForm    Differs = "form" // case, spacing or punctuation
	InWords   Differs = "words"
)

// A Verdict says how doubtful a row's labels are.
type Verdict struct {
	Place
	ID string `json:"id"` // the row's own, or else its number in the corpus, from 1
	// Suggested is the likeliest labelling. For a flagged row it is the likeliest but the given one.
	Suggested []string `json:"suggested"`
	Suspicion float64  `json:"suspicion"` // the estimated probability that the labels are wrong
	Flagged   bool     `json:"flagged"`
	Text      string   `json:"text,omitempty"` // the start of a flagged row's
}

// An Overlap is two classes whose rows are often taken for each other's.
type Overlap struct {
	A     string  `json:"a"`
	B     string  `json:"b"`
	AAsB  int     `json:"a_as_b"` // rows labelled A that look like B
	BAsA  int     `json:"b_as_a"`
	Share float64 `json:"share"` // of the rows of both
}

// A Shortcut is something other than a text's meaning that nearly gives away a class.
type Shortcut struct {
	Kind ShortcutKind `json:"kind"`
	// Corpus is set for a position. Class is empty if that corpus is sorted by class.
	Corpus string `json:"corpus,omitempty"`
	Class  string `json:"class"`
	// Value is a phrase, or a range of characters or lines such as 10-25.
	Value     string  `json:"value"`
	Rows      int     `json:"rows"`      // that have it
	Precision float64 `json:"precision"` // the share of those that are in the class
	Coverage  float64 `json:"coverage"`  // the share of the class's rows that have it
	File      string  `json:"file"`      // of the first row of the class that has it
	Line      int     `json:"line"`
}

// A ShortcutKind says what a [Shortcut] consists of.
type ShortcutKind string

// The kinds of shortcut.
const (
	Opening  ShortcutKind = "opening" // a phrase at the start of a text
	Ending   ShortcutKind = "ending"
	Phrase   ShortcutKind = "phrase" // anywhere
	Length   ShortcutKind = "length"
	Position ShortcutKind = "position"
)

// A Shift says how well a model tells the rows of one corpus from those of another.
type Shift struct {
	From string  `json:"from"`
	To   string  `json:"to"`
	AUC  float64 `json:"auc"` // out of fold; 0.5 is chance
	// Shifted reports whether the AUC is above 0.55 beyond doubt.
	Shifted bool `json:"shifted"`
	// Tokens are up to twenty whose shares differ beyond doubt, the surest first.
	Tokens []ShiftedToken `json:"tokens"`
}

// A ShiftedToken gives the share of each corpus's rows that have a token.
type ShiftedToken struct {
	Token string  `json:"token"`
	From  float64 `json:"from"`
	To    float64 `json:"to"`
}
