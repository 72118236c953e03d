package assay

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/internal/text/copies"
	"github.com/assay/assay/notice"
)

// SplitOptions are the options of [Split].
type SplitOptions struct {
	Files  []string `json:"files" option:"argument" help:"the corpus"`
	Tables []Table  `json:"-"`

	Output     string   `json:"output" option:"output" help:"write the parts into this DIR"`
	Val        *float64 `json:"val" default:"0.1" help:"the SHARE of the rows for validation"`
	Test       *float64 `json:"test" default:"0.1" help:"the SHARE of the rows for testing"`
	Seed       uint64   `json:"seed" help:"seed of all random choices"`
	Group      string   `json:"group" help:"keep the rows with one value of this COLUMN in one part"`
	NearCopies bool     `json:"near_copies" help:"keep near-copies in one part, as well as equal texts"`
	Similarity float64  `json:"similarity" option:"nonzero" default:"0.8" help:"keep together texts with this SHARE of word triples in common"`
	Corpus
	Common
}

const usualShare = 0.1

// A SplitResult describes the parts that have rows: train, then validation, then test.
type SplitResult struct {
	Parts   []corpus.Part   `json:"parts"`
	Notices []notice.Notice `json:"notices"`
	// Assigned has the name of each row's part, or "" for a row that was skipped.
	// It takes the place of files if one table is split with no Output.
	Assigned []string `json:"-"`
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
		if o.NearCopies || o.Similarity != 0 {
			plan.Similarity = cmp.Or(o.Similarity, copies.Similarity)
		}
		if err := plan.Check(); err != nil {
			return nil, err
		}
		inMemory := o.Output == "" && len(o.Tables) == 1 && len(o.Files) == 1
		if o.Output == "" && !inMemory || o.Output == "-" {
			return nil, notAFolder.Err(o.Output)
		}
		reader, err := o.reader(ctx, j, labelsNeeded)
		if err != nil {
			return nil, err
		}
		reader.options.Group = o.Group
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
		j.tellAll(division.Notices)
		result := &SplitResult{Parts: division.Parts, Notices: slices.Clone(j.told)}
		if inMemory {
			skipped, _ := source.Skipped()
			result.Assigned = assigned(division, skipped)
			return result, nil
		}
		if err := checkLeftovers(o.Output, division); err != nil {
			return nil, err
		}
		err = division.Write(ctx, func(name string, write func(io.Writer) error) error {
			return j.outputs.Write(filepath.Join(o.Output, name), write)
		})
		return result, err
	})
}

// assigned names the part of each row of a table, whose lines are its rows' numbers.
func assigned(d *corpus.Division, skipped int) []string {
	rows := skipped
	for _, p := range d.Parts {
		rows += p.Rows
	}
	names := make([]string, rows)
	for line, part := range d.Lines() {
		names[line-1] = part
	}
	return names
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
