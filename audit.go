package assay

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/assay/assay/audit"
	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/show/page"
	"github.com/assay/assay/internal/show/survey"
	"github.com/assay/assay/internal/text/copies"
	"github.com/assay/assay/notice"
)

// AuditOptions are the options of [Audit].
type AuditOptions struct {
	Files  []string `json:"files" option:"argument" help:"the corpora, the training data first"`
	Tables []Table  `json:"-"`

	Output        string      `json:"output" option:"output" help:"write the corpora without their repeats and leaks into this DIR"`
	Table         string      `json:"table" choices:"labels,copies,shortcuts,overlaps,shift" help:"find only this; CSV gives it, or else labels"`
	Similarity    float64     `json:"similarity" option:"nonzero" default:"0.8" help:"the least SHARE of word triples that near-copies have in common"`
	Probabilities string      `json:"probabilities" help:"judge the labels by this FILE of another model's out-of-fold probabilities"`
	Labels        []string    `json:"labels" option:"commas" help:"the CLASSES of the columns of --probabilities, in order, if it does not name them"`
	Vectors       string      `json:"vectors" help:"a FILE with an embedding for each row, which helps to judge the labels"`
	Group         string      `json:"group" help:"keep the rows with one value of this COLUMN in one fold"`
	Seed          uint64      `json:"seed" help:"seed of all random choices"`
	Show          *int        `json:"show" default:"5" help:"list N findings of each kind; JSON and CSV have them all"`
	Unlabelled    bool        `json:"unlabelled" help:"also accept texts without labels"`
	Require       []Condition `json:"require" help:"fail unless this CONDITION on a JSON value holds, as in 'leaked_rows==0' (repeatable)"`
	Page
	Corpus
	Common
}

const usualAuditShown = 5

// An AuditResult holds the suspects that [Audit] found.
type AuditResult struct {
	audit.Report
	// Cleaned accounts for the rows of each corpus, if there was an Output.
	Cleaned []CleanCopy `json:"cleaned,omitempty"`

	table string
	show  *int
	page  page.Options
}

// Write writes the result in any format. Its tables as CSV are labels, copies, shortcuts, overlaps and shift.
func (r *AuditResult) Write(w io.Writer, style Style) error {
	switch style.Format {
	case FormatJSON:
		return r.WriteJSON(w)
	case FormatCSV:
		return writeString(w, survey.AuditCSV(&r.Report, cmp.Or(style.Table, r.table)))
	}
	options := survey.Options{Shown: valueOr(r.show, usualAuditShown), Width: style.Width, Markdown: style.Format == FormatMarkdown}
	return writeString(w, survey.AuditText(&r.Report, options))
}

// WriteJSON writes the result as indented JSON.
func (r *AuditResult) WriteJSON(w io.Writer) error { return writeJSON(w, r) }

// WriteHTML writes the result as a web page, complete in one file.
func (r *AuditResult) WriteHTML(w io.Writer) error { return page.WriteAudit(w, &r.Report, r.page) }

// Audit looks for near-copies, wrong labels, shortcuts and shift in corpora, which it holds in memory.
func Audit(ctx context.Context, o AuditOptions) (*AuditResult, error) {
	return perform(ctx, &o, func(ctx context.Context, j *job) (*AuditResult, error) {
		if err := o.check(); err != nil {
			return nil, err
		}
		var in auditInput
		defer in.close()
		if err := in.read(ctx, j, &o); err != nil {
			return nil, err
		}
		options, err := o.settings(ctx, j, &in)
		if err != nil {
			return nil, err
		}
		report, err := audit.Check(ctx, options, in.corpora...)
		if err != nil {
			return nil, err
		}
		j.tellAll(report.Notices)
		for i, skipped := range in.skipped {
			report.Corpora[i].Skipped = skipped
		}
		result := &AuditResult{Report: *report, table: o.Table, show: o.Show}
		if o.Output != "" {
			if result.Cleaned, err = in.writeClean(ctx, j, o.Output, report); err != nil {
				return nil, err
			}
		}
		result.page, result.Notices = j.pageOptions(o.Files, 0), append([]notice.Notice{}, j.told...)
		if err := j.writePage(o.HTML, result.WriteHTML); err != nil {
			return nil, err
		}
		return result, judge(j, o.Require, result)
	})
}

func (o *AuditOptions) check() error {
	switch {
	case valueOr(o.Show, 0) < 0:
		return negativeShow.Err()
	case len(o.Files) == 0:
		return noCorpus.Err()
	case o.Output == "-":
		return notAFolder.Err(o.Output)
	case o.Probabilities == "" && len(o.Labels) > 0:
		return labelsUnused.Err()
	case o.Probabilities != "" && o.Vectors != "":
		return vectorsUnused.Err()
	}
	_, err := parseGates(o.Require)
	return cmp.Or(err, copies.CheckSimilarity(cmp.Or(o.Similarity, copies.Similarity)), o.Page.check())
}

func (o *AuditOptions) settings(ctx context.Context, j *job, in *auditInput) (_ audit.Options, err error) {
	skips := func(tables ...string) bool { return o.Table != "" && o.HTML == "" && !slices.Contains(tables, o.Table) }
	options := audit.Options{
		Similarity: o.Similarity, Seed: o.Seed,
		SkipLabels: skips("labels", "overlaps"), SkipShortcuts: skips("shortcuts"), SkipShift: skips("shift"),
	}

	if o.Probabilities != "" {
		options.Probabilities, err = j.readProbabilities(ctx, o, in.corpora, in.classNames)
		return options, err
	}
	rows := 0
	for _, c := range in.corpora {
		rows += len(c.Rows)
	}
	options.Vectors, err = j.readVectors(ctx, o.Vectors, rows)
	return options, err
}

// An auditInput is the corpora of an audit, and what it takes to write them again.
type auditInput struct {
	corpora    []audit.Corpus
	skipped    []int
	classNames map[string]string
	names      []string          // of the clean copies, without their endings
	records    []*corpus.Records // only if there is an output
	sources    []*corpus.Source
}

func (in *auditInput) close() {
	for _, r := range in.records {
		r.Close()
	}
	for _, s := range in.sources {
		s.Close()
	}
}

func (in *auditInput) read(ctx context.Context, j *job, o *AuditOptions) error {
	reader, err := o.reader(ctx, j, labelNeed(o.Unlabelled))
	if err != nil {
		return err
	}
	reader.options.Group, in.classNames = o.Group, reader.options.Names
	for _, path := range o.Files {
		sources, err := reader.openEach(ctx, path)
		if err != nil {
			return err
		}
		in.sources = append(in.sources, sources[0])
		for _, source := range sources {
			if err := in.add(ctx, source, o.Output != ""); err != nil {
				return err
			}
			j.tellSkipped(source)
			in.names = append(in.names, cleanName(path, source))
		}
	}
	return nil
}

func (in *auditInput) add(ctx context.Context, source *corpus.Source, withRecords bool) (err error) {
	var rows []corpus.Row
	if withRecords {
		records, err := corpus.ReadRecords(ctx, source, func(read []corpus.Row) { rows = append(rows, read...) })
		if err != nil {
			return err
		}
		in.records = append(in.records, records)
	} else if rows, err = source.ReadAll(ctx); err != nil {
		return err
	}
	skipped, _ := source.Skipped()
	in.corpora, in.skipped = append(in.corpora, audit.Corpus{Name: source.Name(), Rows: rows}), append(in.skipped, skipped)
	return nil
}

var (
	vectorsUnused = notice.Define(notice.Misuse, "audit_vectors_unused",
		"{--probabilities} takes the place of the model that would use {--vectors}. Give one of them",
		"{--probabilities} 会取代使用 {--vectors} 的内置模型，请只给其中一个")
	labelsUnused = notice.Define(notice.Misuse, "audit_labels_unused",
		"{--labels} names the columns of {--probabilities}. To choose the corpus's column of labels, use {--label}",
		"{--labels} 用来给 {--probabilities} 的各列命名。要选择语料的标签列，请用 {--label}")
)
