package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/show/layout"
)

func newSplitCommand(a *app) *cobra.Command {
	var (
		read corpusFlags
		plan corpus.Plan
		dir  string
		form format
	)
	cmd := &cobra.Command{
		Use:   "split CORPUS... -o DIR",
		Short: "Divide a corpus into train, validation and test parts",
		Long: `Divide a corpus at random into DIR/train, DIR/val and DIR/test, in its own format.

Each class is divided in the same shares. Equal texts stay in one part, every class
occurs in train, and rows keep their order and all their columns. Text is written
in UTF-8 and uncompressed; an archive becomes class folders.

Memory is about 100 bytes a row, and up to 128 MiB for the rows themselves. The
rest wait in a temporary file.`,
		Example: `  assay split examples/reviews.csv -o parts
  assay split examples/news.train.txt --val 0.2 --test 0 --seed 7 -o parts`,
		Args: takes(1, -1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := plan.Check(); err != nil {
				return usagef("%w, as in --val 0.1 --test 0.2", err)
			} else if dir == "" || dir == "-" {
				return usagef("-o must name a folder")
			}
			source, err := read.open(a, allSplits, args...)
			if err != nil {
				return err
			}
			defer source.Close()
			if splits := source.Splits(); len(splits) > 1 && read.split == "" {
				a.notef("%s: dividing the rows of its %s folders anew (--split takes one)", source.Name(), strings.Join(splits, " and "))
			}
			division, err := corpus.Divide(cmd.Context(), source, plan)
			if err != nil {
				return err
			}
			defer division.Close()
			a.noteSkipped(source)
			if err := checkLeftovers(dir, division); err != nil {
				return err
			}
			if err := division.Write(cmd.Context(), func(name string, write func(io.Writer) error) error {
				return a.outputs.Write(filepath.Join(dir, name), write)
			}); err != nil {
				return err
			}
			return a.printDivision(division, form)
		},
	}
	cmd.Flags().StringVarP(&dir, "output", "o", "", "write the parts into this `DIR`")
	_ = cmd.MarkFlagRequired("output")
	cmd.Flags().Float64Var(&plan.Validation, "val", 0.1, "`SHARE` of the rows for validation")
	cmd.Flags().Float64Var(&plan.Test, "test", 0.1, "`SHARE` of the rows for testing")
	seedFlag(cmd, &plan.Seed)
	formatFlag(cmd, &form, formatText, formatJSON, formatMarkdown, formatCSV)
	read.register(cmd)
	return cmd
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
			return fmt.Errorf("%s is there already, and its rows would mix with the new parts. Remove it, or choose another -o", path)
		}
	}
	return nil
}

func (a *app) printDivision(d *corpus.Division, form format) error {
	table := layout.Table{Header: []string{"class"}, Words: []int{0}}
	for _, class := range d.Parts[0].Classes {
		table.Add(class.Label)
	}
	total := []string{"all rows"}
	for _, p := range d.Parts {
		table.Header, total = append(table.Header, p.File), append(total, strconv.Itoa(p.Rows))
		for i, class := range p.Classes {
			table.Rows[i] = append(table.Rows[i], strconv.Itoa(class.Rows))
		}
	}
	table.Add(total...)
	switch form {
	case formatJSON:
		return writeJSON(a.stdout, d)
	case formatMarkdown:
		a.print(table.Markdown())
	case formatCSV:
		a.print(table.CSV())
	default:
		a.print(table.Text(a.width))
	}
	return nil
}
