package cli

import (
	"cmp"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/show/page"
	"github.com/assay/assay/tokenize"
)

type exploreCommand struct {
	*app
	read   corpusFlags
	tokens tokenFlags
	format format
	page   pageFlags
	table  surveyTable
	shown  int
}

func newExploreCommand(a *app) *cobra.Command {
	c := &exploreCommand{app: a, table: tableClasses}
	cmd := &cobra.Command{
		Use:   "explore CORPUS [OTHER...]",
		Short: "Describe corpora: classes, lengths, coverage, repeats and leakage",
		Long: `Describe each corpus: its classes and their telling tokens, its lengths, the
vocabulary size and the length that it calls for, and its empty and repeated texts.

Each corpus is also compared with those before it, so give the training data first.
The train and test folders of a corpus count as two. Keras's .npz files are read too.

Memory grows with the different tokens of each class, and by about 100 bytes a row.`,
		Example: `  assay explore examples/news.train.txt examples/news.test.txt
  assay explore examples/reviews.csv --format csv --table findings`,
		Args: takes(1, -1),
		RunE: c.run,
	}
	formatFlag(cmd, &c.format, formatText, formatJSON, formatMarkdown, formatCSV)
	choiceFlag(cmd, &c.table, "table", "the table that --format csv prints", tableClasses, tableHistogram, tableCoverage, tableFindings)
	cmd.Flags().IntVar(&c.shown, "show", 3, "list `N` findings of each kind; JSON and CSV have them all")
	cmd.Flags().BoolVar(&c.read.labelsOptional, "unlabelled", false, "also accept texts without labels")
	c.page.register(cmd)
	c.tokens.register(cmd)
	c.read.register(cmd)
	return cmd
}

func (c *exploreCommand) run(cmd *cobra.Command, paths []string) error {
	if c.shown < 0 {
		return usagef("--show must not be negative")
	} else if cmd.Flags().Changed("table") && c.format != formatCSV {
		return usagef("--table needs --format csv")
	}
	if err := c.page.check(); err != nil {
		return err
	}
	var sources []*corpus.Source
	var sample []string
	for _, path := range paths {
		open := c.openTexts
		if isNPZ(path) {
			open = c.openIDs
		}
		opened, err := open(path)
		if err != nil {
			return err
		}
		defer opened[0].Close()
		if sources = append(sources, opened...); sample == nil && !isNPZ(path) {
			sample = opened[0].Sample()
		}
	}
	var config tokenize.Config
	var err error
	if sample != nil {
		if config, err = c.tokens.choose(c.app, sample); err != nil {
			return err
		}
	}
	tokenizer, err := tokenize.New(config)
	if err != nil {
		return err
	}
	survey, err := corpus.Explore(cmd.Context(), tokenizer, sources...)
	if err != nil {
		return err
	}
	for _, p := range survey.Corpora {
		c.note(p.Warnings...)
	}
	if err := c.page.write(c.app, 0, func(w io.Writer, options page.Options) error { return page.WriteSurvey(w, survey, options) }); err != nil {
		return err
	}

	switch c.format {
	case formatJSON:
		return writeJSON(c.stdout, survey)
	case formatCSV:
		c.print(c.table.of(survey).CSV())
	default:
		surveyText{c.app, c.shown, c.format == formatMarkdown}.survey(survey)
	}
	return nil
}

// openTexts gives a corpus for each of path's splits. Closing one closes all.
func (c *exploreCommand) openTexts(path string) ([]*corpus.Source, error) {
	whole, err := c.read.open(c.app, allSplits, path)
	if err != nil {
		return nil, err
	}
	if len(whole.Splits()) < 2 || c.read.split == allSplits {
		return []*corpus.Source{whole}, nil
	}
	var sources []*corpus.Source
	for _, split := range whole.Splits() {
		s, err := whole.Select(split)
		if err != nil {
			whole.Close()
			return nil, err
		}
		sources = append(sources, s)
	}
	return sources, nil
}

// openIDs is openTexts for a data set of Keras.
func (c *exploreCommand) openIDs(path string) ([]*corpus.Source, error) {
	options, err := c.read.corpusOptions()
	if err != nil {
		return nil, err
	}
	splits := []string{c.read.split}
	if c.read.split == allSplits {
		splits[0] = ""
	}
	var sources []*corpus.Source
	for i := 0; i < len(splits); i++ {
		rows, err := c.openKeras(c.read.cmd.Context(), path, splits[i])
		if err != nil {
			return nil, err
		}
		if divided := rows.name != path; divided && splits[i] == "" {
			splits = append(splits, corpus.Test)
		}
		labels := slices.Clone(rows.labels)
		for k, id := range labels {
			labels[k] = cmp.Or(options.Names[id], id)
		}
		sources = append(sources, corpus.FromIDs(rows.name, rows.ids, labels))
	}
	return sources, nil
}
