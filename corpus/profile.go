package corpus

import (
	"cmp"
	"context"

	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/internal/work/parallel"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/tokenize"
)

// A Survey describes corpora, and what they share.
type Survey struct {
	Corpora []Profile `json:"corpora"`
	// Leakage compares each corpus with each one before it.
	Leakage []Leakage `json:"leakage"`
	// LeakedRows counts the rows whose text is in any earlier corpus, each once.
	LeakedRows int `json:"leaked_rows"`
	// Conflicts counts the texts whose copies differ in their labels, within a corpus or between two.
	Conflicts int `json:"conflicts"`
	// Notices warns of the leakage. Each profile has its own.
	Notices []notice.Notice `json:"notices"`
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
	// Fits has an element for each of [Tokens.Limits].
	Fits []Fit `json:"fits,omitempty"`

	Empty    []Place  `json:"empty"`    // rows with nothing but white space
	Repeats  []Repeat `json:"repeats"`  // in the order of their first copies
	Warnings []string `json:"warnings"` // Notices, in English

	Notices []notice.Notice `json:"notices"` // of bad rows, and of labels that look alike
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

// A Fit says that Share of the rows have at most Tokens tokens.
type Fit struct {
	Tokens int     `json:"tokens"`
	Share  float64 `json:"share"`
}

// Explore reads each source once and describes it, counting the tokens of t.
// Give training data first. Memory grows with the distinct tokens of each
// class, and by about 100 bytes for each distinct text.
func Explore(ctx context.Context, t *tokenize.Tokenizer, sources ...*Source) (*Survey, error) {
	if t == nil || t.Config().Kind == "" {
		return nil, noTokenizer.Err()
	}
	return ExploreTokens(ctx, tokensOf(t), sources...)
}

// Tokens stands for any tokenizer, such as a pretrained one.
type Tokens struct {
	Name string
	// NewSplitter is called for each goroutine. A splitter passes a text's tokens to each, in one run or several.
	NewSplitter func() func(text string, each func(tokens [][]byte))
	// Limits are the lengths that [Profile.Fits] tells of.
	Limits []int
}

func tokensOf(t *tokenize.Tokenizer) Tokens {
	return Tokens{Name: t.Config().String(), NewSplitter: func() func(string, func([][]byte)) {
		var buf tokenize.Buffer
		return func(text string, each func([][]byte)) { t.SplitRuns(&buf, text, each) }
	}}
}

// ExploreTokens is [Explore] for any tokenizer.
func ExploreTokens(ctx context.Context, tokens Tokens, sources ...*Source) (*Survey, error) {
	if tokens.NewSplitter == nil {
		return nil, noTokenizer.Err()
	}
	survey := &Survey{Leakage: []Leakage{}, Notices: []notice.Notice{}}
	var earlier []*textIndex
	for _, s := range sources {
		texts := newTextIndex(earlier)
		p, err := profile(ctx, s, tokens, texts)
		if err != nil {
			return nil, err
		}
		for i, from := range survey.Corpora {
			leakage := texts.leakageFrom(i, from.Name, p.Name)
			survey.Leakage, survey.Notices = append(survey.Leakage, leakage), append(survey.Notices, leakage.warnings()...)
		}
		survey.LeakedRows, survey.Conflicts = survey.LeakedRows+texts.leaked, len(texts.disputed)
		survey.Corpora, earlier = append(survey.Corpora, p), append(earlier, texts)
	}
	return survey, nil
}

// profile reads one corpus, and adds its rows to texts.
func profile(ctx context.Context, s *Source, tokens Tokens, texts *textIndex) (Profile, error) {
	if err := s.check(); err != nil {
		return Profile{}, err
	}
	if s.ids {
		spaces, _ := tokenize.New(tokenize.Config{Kind: tokenize.Space}) // which cannot fail
		tokens = tokensOf(spaces)
	}
	tallies := make([]tallier, parallel.Workers())
	err := Scan(ctx, s, func(worker int, rows []Row) (hashedRows, error) {
		tallies[worker].add(tokens, rows, s.ids)
		return hashRows(rows), nil
	}, texts.add)
	if err != nil {
		return Profile{}, err
	}
	p := Profile{Name: s.name, Skipped: s.skipped.Count, IDs: s.ids, Tokenizer: tokens.Name}
	p.describe(tallies, tokens.Limits)
	texts.describe(&p)
	p.Notices = []notice.Notice{}
	for _, n := range label.LookAlikes(labelsOf(p.Classes)) {
		p.Notices = append(p.Notices, n.About(p.Name))
	}
	p.Notices = append(p.Notices, s.skipped.Notices()...)
	p.Warnings = notice.Strings(p.Notices)
	return p, nil
}

// FindLeakage reads both corpora and tells what test has from train. It is
// the Leakage of [Explore] without the cost of counting tokens.
func FindLeakage(ctx context.Context, train, test *Source) (Leakage, error) {
	if err := cmp.Or(train.check(), test.check()); err != nil {
		return Leakage{}, err
	}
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
