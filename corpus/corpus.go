// Package corpus reads labelled texts from files, describes them and splits them.
//
// [Open] takes tables (CSV, TSV, JSON Lines, JSON, Parquet, Arrow, xlsx, and folders
// of their parts as Spark and datasets write them), lines of a
// label, a tab and a text in either order, fastText's __label__ lines, class
// folders, and tar or zip archives of class folders; any file may be compressed
// with gzip, zstd, bzip2 or xz.
// [Source.ReadAll] is the simple way to the rows. [Scan] is
// the fast one: it works on all cores, in memory that does not grow with the rows.
//
// [Explore] describes corpora and finds the texts that they share. [Partition]
// splits rows in memory, and [Divide] splits files in their own format.
//
// Nothing is silent. A row that cannot be read is an error with its file and
// line, and [Source.Notices] tells every choice that was made.
package corpus

import (
	"context"
	"slices"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/work/prose"
	"github.com/assay/assay/notice"
)

// The splits that a folder or an archive may have.
const (
	Train      = "train"
	Validation = "val"
	Test       = "test"
)

// A Row is one text of a corpus. It may be kept, but shares its memory with
// the rows around it: clone Text to keep a few rows out of many.
type Row struct {
	Text string
	// Labels holds exactly one label, unless the corpus is multi-label (any
	// number) or unlabelled (none). Rows share it, so it must not be changed.
	Labels []string
	ID     string // from the id column, if there is one; the path of a file outside class folders
	Pair   string // the second text, from the column of [Options.Pair]
	Group  string // from the column of [Options.Group]
	File   string
	Line   int // from 1; the row's number in a format without lines
}

// Label is the label of a row of a single-label corpus, and "" if it has none.
func (r Row) Label() string {
	if len(r.Labels) == 0 {
		return ""
	}
	return r.Labels[0]
}

// Options say how to read a corpus. The zero value finds out by itself.
type Options struct {
	// Text, Label and ID choose columns, by name or by number from 1. Label may
	// also list indicator columns, with commas between them, or name a file of
	// labels as PATH or PATH:COLUMN. That is joined by id if both files have one, else by order.
	Text, Label, ID string
	// Group chooses a column whose equal values mark rows that belong together, such as one author's.
	Group string
	// Pair chooses the column of a second text, such as a hypothesis beside its premise.
	Pair string
	// Multilabel says whether a row has any number of labels, in a list such as
	// "3,12" or as several __label__ words. If nil, the first rows decide.
	Multilabel *bool
	// LabelsOptional also accepts texts without labels: plain lines, a table
	// without a label column, or a folder of files.
	LabelsOptional bool
	// Names replaces labels, usually ids, by class names. A label that is
	// neither a key nor a value of it makes a bad row.
	Names map[string]string
	// Encoding is the WHATWG name of the encoding of text without a byte order
	// mark. The default is UTF-8.
	Encoding string
	// Header is "yes" or "no" where it cannot be seen whether a table has one.
	Header string
	// Sheet names a workbook's sheet.
	Sheet string
	// Delimiter separates the cells of a table of text, and may have any length.
	// If it is empty, the first rows decide among tab, semicolon, comma and bar.
	Delimiter string
	// Live passes on each row of a pipe as it arrives, for a program that waits for
	// an answer. The columns are then chosen from the rows before the first pause,
	// and the bounds of batches depend on timing.
	Live bool
	// SkipBadRows counts the rows that cannot be read, in place of stopping at the first.
	SkipBadRows bool
}

// A Source is an open corpus. It can be read many times, unless it comes
// through a pipe. It is not safe for concurrent use.
type Source struct {
	options Options
	name    string
	stores  []store
	notices []notice.Notice
	skipped *input.BadRows // of the latest reading
	ids     bool           // made by FromIDs
}

// A store is one of the files, folders or archives of a Source.
type store interface {
	labelled() bool
	multilabel() bool
	sample() []string
	scan(ctx context.Context, r reading) error
	close()
}

// Open opens one or more files, folders or archives as one corpus. The path
// "-" is standard input. Close the Source when done.
func Open(ctx context.Context, options Options, paths ...string) (*Source, error) {
	if len(paths) == 0 {
		return nil, noneNamed.Err()
	}
	s := &Source{options: options, skipped: &input.BadRows{Skip: options.SkipBadRows}}
	names := slices.Clone(paths)
	for i, path := range paths {
		if path == "-" {
			names[i] = "stdin"
		}
		if err := s.openPath(ctx, path); err != nil {
			s.Close()
			return nil, err
		}
	}
	isPaired := func(p store) bool { t, ok := p.(*tableStore); return ok && t.labelFile != nil }
	if len(s.stores) > 1 && slices.ContainsFunc(s.stores, isPaired) {
		s.Close()
		return nil, labelFileForSeveral.Err(len(s.stores))
	}
	s.name = prose.List(names)
	if len(names) == 1 {
		s.name = names[0]
	}
	return s, nil
}

// check refuses a Source that is nil or the zero value.
func (s *Source) check() error {
	if s == nil || len(s.stores) == 0 {
		return notOpened.Err()
	}
	return nil
}

// Close releases the files of s, which it shares with whatever [Source.Select] made.
func (s *Source) Close() {
	for _, p := range s.stores {
		p.close()
	}
}

// Name names the corpus, for messages.
func (s *Source) Name() string { return s.name }

// Labelled reports whether all the rows have labels. Without
// [Options.LabelsOptional], reading a Source that is not labelled is an error.
func (s *Source) Labelled() bool {
	return !slices.ContainsFunc(s.stores, func(p store) bool { return !p.labelled() })
}

// Multilabel reports whether a row may have any number of labels.
func (s *Source) Multilabel() bool { return slices.ContainsFunc(s.stores, store.multilabel) }

const sampleRows = 200

// Sample returns a few texts without consuming them, also from a pipe.
func (s *Source) Sample() []string {
	if s.check() != nil {
		return nil
	}
	return s.stores[0].sample()
}

// Splits lists which of [Train], [Validation] and [Test] s has folders for, in
// that order. Reading s itself gives the rows of all of them.
func (s *Source) Splits() []string {
	return slices.DeleteFunc([]string{Train, Validation, Test}, func(split string) bool {
		return !slices.ContainsFunc(s.stores, func(p store) bool {
			return has(p, split)
		})
	})
}

func has(p store, split string) bool {
	switch p := p.(type) {
	case *folderStore:
		return p.has(split)
	case *tableStore:
		return p.split == split
	}
	return false
}

// Select returns one of the splits of s, without reading an archive again.
// Those of its paths that have no splits are included whole.
func (s *Source) Select(split string) (*Source, error) {
	if splits := s.Splits(); len(splits) == 0 {
		return nil, input.At(s.name, 0, noSplits.Err())
	} else if !slices.Contains(splits, split) {
		return nil, input.At(s.name, 0, noSuchSplit.Err(split, splits))
	}
	selected := &Source{options: s.options, name: s.name + " (" + split + ")", skipped: s.skipped}
	for _, p := range s.stores {
		if folder, ok := p.(*folderStore); ok && !folder.has("") {
			p = folder.only(split)
		} else if t, ok := p.(*tableStore); ok && t.split != "" && t.split != split {
			continue
		}
		selected.stores = append(selected.stores, p)
	}
	return selected, nil
}

// Notices tells what [Open] chose and what it passed over.
func (s *Source) Notices() []notice.Notice { return slices.Clone(s.notices) }

// SkippedNotices tells of the bad rows that the latest reading passed over, and
// of the doubts that it raised.
func (s *Source) SkippedNotices() []notice.Notice {
	if s.skipped == nil {
		return nil
	}
	return s.skipped.Notices()
}

// Notes is [Source.Notices] in English, a line each.
func (s *Source) Notes() []string { return english(s.notices) }

// Skipped is the number of bad rows that the latest reading passed over, and
// [Source.SkippedNotices] in English.
func (s *Source) Skipped() (rows int, notes []string) {
	if s.skipped == nil {
		return 0, nil
	}
	return s.skipped.Count, english(s.skipped.Notices())
}

func english(notices []notice.Notice) []string {
	return append([]string(nil), notice.Strings(notices)...)
}
