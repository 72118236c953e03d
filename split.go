package assay

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/notice"
)

// SplitOptions are the options of [Split].
type SplitOptions struct {
	Files  []string `json:"files" option:"argument" help:"the corpus"`
	Tables []Table  `json:"-"`

	Output string   `json:"output" option:"output" help:"write the parts into this DIR"`
	Val    *float64 `json:"val" default:"0.1" help:"the SHARE of the rows for validation"`
	Test   *float64 `json:"test" default:"0.1" help:"the SHARE of the rows for testing"`
	Seed   uint64   `json:"seed" help:"seed of all random choices"`
	Corpus
	Common
}

const usualShare = 0.1

// A SplitResult describes the parts that have rows: train, then validation, then test.
type SplitResult struct {
	Parts []corpus.Part `json:"parts"`
}

// Write writes the rows of each class in each part, in any format.
func (r *SplitResult) Write(w io.Writer, style Style) error {
	table := layout.Table{Header: []string{"class"}, Words: []int{0}}
	for _, class := range r.Parts[0].Classes {
		table.Add(class.Label)
	}
	total := []string{"all rows"}
	for _, p := range r.Parts {
		table.Header, total = append(table.Header, p.File), append(total, strconv.Itoa(p.Rows))
		for i, class := range p.Classes {
			table.Rows[i] = append(table.Rows[i], strconv.Itoa(class.Rows))
		}
	}
	table.Add(total...)
	switch style.Format {
	case FormatJSON:
		return r.WriteJSON(w)
	case FormatMarkdown:
		return writeString(w, table.Markdown())
	case FormatCSV:
		return writeString(w, table.CSV())
	}
	return writeString(w, table.Text(style.Width))
}

// WriteJSON writes the result as indented JSON.
func (r *SplitResult) WriteJSON(w io.Writer) error { return writeJSON(w, r) }

// Split divides a corpus into train, validation and test parts, in its own format.
func Split(ctx context.Context, o SplitOptions) (*SplitResult, error) {
	return perform(ctx, &o, func(ctx context.Context, j *job) (*SplitResult, error) {
		plan := corpus.Plan{Validation: valueOr(o.Val, usualShare), Test: valueOr(o.Test, usualShare), Seed: o.Seed}
		if err := plan.Check(); err != nil {
			return nil, err
		}
		if o.Output == "" || o.Output == "-" {
			return nil, notAFolder.Err(o.Output)
		}
		reader, err := o.reader(ctx, j, labelsNeeded)
		if err != nil {
			return nil, err
		}
		source, err := reader.open(ctx, allSplits, o.Files...)
		if err != nil {
			return nil, err
		}
		defer source.Close()
		if len(source.Splits()) > 1 && o.Split == "" {
			j.tell(dividingAnew.With(source.Name(), source.Splits()))
		}
		division, err := corpus.Divide(ctx, source, plan)
		if err != nil {
			return nil, err
		}
		defer division.Close()
		j.tellSkipped(source)
		if err := checkLeftovers(o.Output, division); err != nil {
			return nil, err
		}
		err = division.Write(ctx, func(name string, write func(io.Writer) error) error {
			return j.outputs.Write(filepath.Join(o.Output, name), write)
		})
		return &SplitResult{division.Parts}, err
	})
}

// checkLeftovers refuses what an earlier split left in dir and this one would
// not replace, since its rows would be in two parts.
func checkLeftovers(dir string, d *corpus.Division) error {
	ending := strings.TrimPrefix(d.Parts[0].File, corpus.Train)
	replaced := map[string]bool{}
	for _, p := range d.Parts {
		replaced[p.Name] = ending != "/"
	}
	for _, name := range []string{corpus.Train, corpus.Validation, corpus.Test} {
		path := filepath.Join(dir, name+ending)
		if _, err := os.Stat(path); err == nil && !replaced[name] {
			return partLeftOver.Err(path)
		}
	}
	return nil
}

var (
	dividingAnew = notice.Define(notice.Note, "split_anew",
		"{corpus}: dividing the rows of its {splits} folders anew ({--split} takes one)",
		"{corpus}：把 {splits} 文件夹中的行重新划分（可用 {--split} 只取一个）")
	partLeftOver = notice.Define(notice.Failure, "split_left_over",
		"{path} is there already, and its rows would mix with the new parts. Remove it, or choose another {--output}",
		"{path} 已经存在，其中的行会与新的部分混在一起。请删除它，或换一个 {--output}")
)
