package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/internal/text/arrays"
	"github.com/assay/assay/vocab"
)

type decodeCommand struct {
	*app
	settings  vocabFlags
	vocabPath string
	split     string
	row       int
	oneRow    bool
	format    format
}

func newDecodeCommand(a *app) *cobra.Command {
	c := &decodeCommand{app: a}
	cmd := &cobra.Command{
		Use:   "decode FILE --vocab FILE",
		Short: "Turn ids back into text",
		Long: `Turn ids back into text, a row a line. Padding is left out, and an id outside
the vocabulary is shown as ?.

FILE is what encode wrote, a .npy array, a data set of Keras such as imdb.npz,
or text with the ids of a row in each line.`,
		Example: `  assay vocab examples/reviews.csv -o vocab.json
  assay encode examples/reviews.csv --vocab vocab.json -o reviews.npz
  assay decode reviews.npz --vocab vocab.json --row 0`,
		Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if c.oneRow = cmd.Flags().Changed("row"); c.row < 0 {
				return usagef("--row counts from 0, so it cannot be %d", c.row)
			}
			return c.run(cmd.Context(), args[0])
		},
	}
	vocabFlag(cmd, &c.vocabPath)
	_ = cmd.MarkFlagRequired("vocab")
	cmd.Flags().IntVar(&c.row, "row", 0, "print only row `N`, counted from 0")
	choiceFlag(cmd, &c.split, "split", "which part of a data set of Keras to read", corpus.Train, corpus.Test, allSplits)
	formatFlag(cmd, &c.format, formatText, formatJSON)
	c.settings.register(cmd)
	return cmd
}

func (c *decodeCommand) run(ctx context.Context, path string) error {
	v, err := c.settings.load(c.app, c.vocabPath, nil)
	if err != nil {
		return err
	}
	f, err := input.Open(ctx, path)
	if err != nil {
		return err
	}
	defer f.Close()
	rows, printed := 0, 0
	var failure error
	each := func(ids []int32) bool {
		if !c.oneRow || rows == c.row {
			failure = c.printRow(rows, v.Decode(ids), printed == 0)
			printed++
		}
		rows++
		return failure == nil && (!c.oneRow || printed == 0)
	}
	if err = arrays.Read(f, each); errors.Is(err, arrays.ErrKeras) {
		err = c.eachKerasRow(f, v, each)
	}
	switch {
	case err != nil || failure != nil:
		return errors.Join(err, failure)
	case rows == 0:
		return input.At(f.Name, 0, errors.New("there are no rows"))
	case printed == 0:
		return input.At(f.Name, 0, fmt.Errorf("there is no row %d, only %s counted from 0", c.row, layout.Count(rows, "row")))
	case c.format == formatJSON:
		c.print("\n]\n")
	}
	return nil
}

func (c *decodeCommand) eachKerasRow(f *input.File, v *vocab.Vocabulary, each func([]int32) bool) error {
	if err := checkKerasIDs(v); err != nil {
		return input.At(c.vocabPath, 0, err)
	}
	rows, err := c.readKeras(f, c.split)
	if err != nil {
		return err
	}
	config := v.Config()
	var ids []int32
	for _, row := range rows.ids {
		if ids, _ = arrays.Limit(ids[:0], row, &config); !each(ids) {
			break
		}
	}
	return nil
}

var lineBreaks = strings.NewReplacer("\n", `\n`, "\r", `\r`)

// printRow prints a line of text, or an element of a JSON list.
func (c *decodeCommand) printRow(row int, text string, first bool) error {
	if c.format != formatJSON {
		_, err := fmt.Fprintln(c.stdout, lineBreaks.Replace(text))
		return err
	}
	var quoted bytes.Buffer
	if err := writeJSON(&quoted, text); err != nil {
		return err
	}
	before := ","
	if first {
		before = "["
	}
	_, err := fmt.Fprintf(c.stdout, "%s\n  {\"row\": %d, \"text\": %s}", before, row, bytes.TrimSpace(quoted.Bytes()))
	return err
}
