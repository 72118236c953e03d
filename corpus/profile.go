package corpus

import (
	"context"
	"fmt"
	"strings"

	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/internal/work/parallel"
	"github.com/assay/assay/tokenize"
)

// A Survey describes corpora, and what they share.
type Survey struct {
	Corpora []Profile `json:"corpora"`
	// Leakage compares each corpus with each one before it.
	Leakage []Leakage `json:"leakage"`
}

// A Profile describes one corpus.
type Profile struct {
	Name       string  `json:"name"`
	Rows       int     `json:"rows"`
	Skipped    int     `json:"skipped"`    // bad rows, which Rows leaves out
	Duplicates int     `json:"duplicates"` // copies of a text after the first
	Conflicts  int     `json:"conflicts"`  // texts whose copies differ in their labels
	Classes    []Class `json:"classes"`    // by value if all labels are numbers, else by code point
	// SeveralLabels and NoLabel count the rows that do not have exactly one label.
	SeveralLabels int `json:"several_labels"`
	NoLabel       int `json:"no_label"`

	// Length counts code points or, if IDs is set, ids.
	Length      Lengths `json:"length"`
	TokenLength Lengths `json:"token_length"`
	IDs         bool    `json:"ids,omitempty"` // the corpus came from [FromIDs]

	Tokenizer      string `json:"tokenizer"`
	Tokens         int64  `json:"tokens"`
	DistinctTokens int    `json:"distinct_tokens"`
	// Coverage gives the vocabulary sizes that cover 95, 99 and 99.9% of the
	// tokens, and CoverageCurve the share covered at sizes from 1 to all.
	// Neither counts reserved ids.
	Coverage      []Coverage `json:"coverage"`
	CoverageCurve []Coverage `json:"coverage_curve"`
	// Whole gives the lengths that leave 50, 90 and 99% of the rows uncut.
	Whole []Whole `json:"whole"`

	Empty    []Place  `json:"empty"`    // rows with nothing but white space
	Repeats  []Repeat `json:"repeats"`  // in the order of their first copies
	Warnings []string `json:"warnings"` // of bad rows, and of labels that look alike
}

// A Class describes the rows that have one label.
type Class struct {
	Label       string         `json:"label"`
	Rows        int            `json:"rows"`
	Share       float64        `json:"share"` // of the corpus's rows
	Length      Lengths        `json:"length"`
	TokenLength Lengths        `json:"token_length"`
	Telling     []TellingToken `json:"telling"` // the most telling first
}

// A Coverage says that the Size commonest tokens make up at least Share of all.
type Coverage struct {
	Share float64 `json:"share"`
	Size  int     `json:"size"`
}

// A Whole says that at least Share of the rows are no longer than this.
type Whole struct {
	Share       float64 `json:"share"`
	Length      int     `json:"length"`
	TokenLength int     `json:"token_length"`
}

// Explore reads each source once and describes it, counting the tokens of t.
// Give training data first. Memory grows with the distinct tokens of each
// class, and by about 100 bytes for each distinct text.
func Explore(ctx context.Context, t *tokenize.Tokenizer, sources ...*Source) (*Survey, error) {
	survey := &Survey{Leakage: []Leakage{}}
	var earlier []*textIndex
	for _, s := range sources {
		texts, t := newTextIndex(earlier), t
		if s.ids {
			t, _ = tokenize.New(tokenize.Config{Kind: tokenize.Space}) // which cannot fail
		}
		tallies := make([]tallier, parallel.Workers())
		err := Scan(ctx, s, func(worker int, rows []Row) (hashedRows, error) {
			tallies[worker].add(t, rows, s.ids)
			return hashRows(rows), nil
		}, texts.add)
		if err != nil {
			return nil, err
		}
		p := Profile{Name: s.name, Skipped: s.skipped.Count, IDs: s.ids, Tokenizer: t.Config().String()}
		p.describe(tallies)
		texts.describe(&p)
		p.Warnings = append(twinWarnings(p.Classes), s.skipped.Notes()...)
		for i, from := range survey.Corpora {
			survey.Leakage = append(survey.Leakage, texts.leakageFrom(i, from.Name, p.Name))
		}
		survey.Corpora, earlier = append(survey.Corpora, p), append(earlier, texts)
	}
	return survey, nil
}

// FindLeakage reads both corpora and tells what test has from train. It is
// the Leakage of [Explore] without the cost of counting tokens.
func FindLeakage(ctx context.Context, train, test *Source) (Leakage, error) {
	from := newTextIndex(nil)
	to := newTextIndex([]*textIndex{from})
	hash := func(_ int, rows []Row) (hashedRows, error) { return hashRows(rows), nil }
	if err := Scan(ctx, train, hash, from.add); err != nil {
		return Leakage{}, err
	}
	if err := Scan(ctx, test, hash, to.add); err != nil {
		return Leakage{}, err
	}
	return to.leakageFrom(0, train.name, test.name), nil
}

func labelsOf(classes []Class) []string {
	labels := make([]string, len(classes))
	for i, c := range classes {
		labels[i] = c.Label
	}
	return labels
}

func twinWarnings(classes []Class) []string {
	lines := []string{}
	for _, twins := range label.Twins(labelsOf(classes)) {
		lines = append(lines, fmt.Sprintf("the labels %s look alike, but count as different classes", strings.Join(twins, " and ")))
	}
	return lines
}
