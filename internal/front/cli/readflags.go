package cli

import (
	"github.com/spf13/cobra"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/table"
)

const multilabelUsage = "read a list of labels in each row (default: as the first rows suggest)"

// readFlags say how to read a file, whether it holds a corpus or predictions.
type readFlags struct {
	encoding    string
	skipBadRows bool
	header      table.Header
	sheet       string
}

func (f *readFlags) register(cmd *cobra.Command) {
	f.header = table.HeaderAuto
	cmd.Flags().StringVar(&f.encoding, "encoding", "", "encoding of text without a byte order mark, such as gb18030 (default utf-8)")
	cmd.Flags().BoolVar(&f.skipBadRows, "skip-bad-rows", false, "count bad rows and go on, in place of stopping at the first")
	choiceFlag(cmd, &f.header, "header", "whether the first row names the columns", table.HeaderAuto, table.HeaderYes, table.HeaderNo)
	cmd.Flags().StringVar(&f.sheet, "sheet", "", "sheet of a workbook to read")
}

// options returns the flags' meaning, with a new count of bad rows.
func (f *readFlags) options() (table.Options, error) {
	encoding, err := input.LookupEncoding(f.encoding)
	if err != nil {
		return table.Options{}, usageError{err}
	}
	return table.Options{Encoding: encoding, Header: f.header, Sheet: f.sheet, BadRows: &input.BadRows{Skip: f.skipBadRows}}, nil
}
