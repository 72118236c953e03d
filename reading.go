package assay

import (
	"cmp"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/table"
)

// Reading says how to read a file, whether it holds a corpus or predictions.
type Reading struct {
	Encoding    string `json:"encoding" default:"utf-8" help:"encoding of text without a byte order mark, such as gb18030"`
	SkipBadRows bool   `json:"skip_bad_rows" help:"count bad rows and go on, in place of stopping at the first"`
	Header      string `json:"header" choices:"auto,yes,no" default:"auto" help:"whether the first row names the columns"`
	Delimiter   string `json:"delimiter" help:"the STRING between cells, of any length, such as _!_ (default: as the first rows suggest)"`
	Sheet       string `json:"sheet" help:"sheet of a workbook to read"`
}

// tableOptions returns the options' meaning, with a new count of bad rows.
func (o *Reading) tableOptions() (table.Options, error) {
	encoding, err := input.LookupEncoding(o.Encoding)
	return table.Options{
		Encoding: encoding, Header: cmp.Or(table.Header(o.Header), table.HeaderAuto), Sheet: o.Sheet, Delimiter: o.Delimiter,
		BadRows: &input.BadRows{Skip: o.SkipBadRows},
	}, misuse(cmp.Or(err, table.CheckDelimiter(o.Delimiter)))
}
