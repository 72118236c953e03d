package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/files/fetch"
	"github.com/assay/assay/internal/text/label"
)

// allSplits is the value of --split that reads every folder as one corpus.
const allSplits = "all"

// corpusFlags say how to read a corpus.
type corpusFlags struct {
	readFlags
	cmd                    *cobra.Command
	text, label, id, names string
	split                  string
	multilabel             bool

	// labelsOptional is set by commands that also take texts without labels.
	labelsOptional bool
	// classes is what --names lists, in the order of its ids. open sets it.
	classes []string
}

func (f *corpusFlags) register(cmd *cobra.Command) {
	f.cmd = cmd
	flags := cmd.Flags()
	flags.StringVar(&f.text, "text", "", "`COLUMN` of the texts, by name or by number from 1")
	flags.StringVar(&f.label, "label", "", "`COLUMN` of the labels, or several 0/1 columns with commas between them")
	flags.StringVar(&f.id, "id", "", "`COLUMN` that identifies a row")
	flags.StringVar(&f.names, "names", "", namesUsage)
	flags.BoolVar(&f.multilabel, "multilabel", false, multilabelUsage)
	choiceFlag(cmd, &f.split, "split", "which of a corpus's own folders to read", corpus.Train, corpus.Validation, corpus.Test, allSplits)
	f.readFlags.register(cmd)
}

// open opens paths as one corpus, and notes what was chosen. Of a corpus with
// train and test folders it gives the one that --split names, or else usual,
// which may be allSplits. Close the Source, and call noteSkipped after reading it.
func (f *corpusFlags) open(a *app, usual string, paths ...string) (*corpus.Source, error) {
	options, err := f.corpusOptions()
	if err != nil {
		return nil, err
	}
	ids := slices.Collect(maps.Keys(options.Names))
	label.Sort(ids)
	f.classes = nil
	for _, id := range ids {
		f.classes = append(f.classes, options.Names[id])
	}
	paths = slices.Clone(paths)
	for i := range paths {
		if paths[i], err = a.orCached(paths[i], fetch.IMDBReviews); err != nil {
			return nil, err
		}
	}
	whole, err := corpus.Open(f.cmd.Context(), options, paths...)
	if err != nil {
		return nil, err
	}
	a.note(whole.Notes()...)
	split, splits := f.split, whole.Splits()
	if split == "" && len(splits) > 1 && slices.Contains(splits, usual) {
		split = usual
		a.notef("%s: reading the %s folder, of %s (--split chooses)", whole.Name(), split, strings.Join(splits, " and "))
	}
	if split == "" || split == allSplits {
		return whole, nil
	}
	selected, err := whole.Select(split)
	if err != nil {
		whole.Close()
	}
	return selected, err
}

func (f *corpusFlags) corpusOptions() (corpus.Options, error) {
	options := corpus.Options{
		Text: f.text, Label: f.label, ID: f.id, LabelsOptional: f.labelsOptional,
		Encoding: f.encoding, Header: string(f.header), Sheet: f.sheet, SkipBadRows: f.skipBadRows,
	}
	if f.cmd.Flags().Changed("multilabel") {
		options.Multilabel = &f.multilabel
	}
	read, err := f.options()
	if err == nil {
		options.Names, err = readNames(f.cmd.Context(), f.names, read.Encoding)
	}
	return options, err
}

// noteSkipped tells of the bad rows that the latest reading of s passed over.
func (a *app) noteSkipped(s *corpus.Source) {
	_, notes := s.Skipped()
	a.note(notes...)
}
