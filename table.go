package assay

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/work/option"
	"github.com/assay/assay/notice"
)

// A Table is rows in memory, which a job reads as it would a file and does not change.
//
// Its Name stands wherever a path may: in Files, or as the Truth, the Val or the
// Vectors of a job. If Files is empty, the tables that no option names are read
// in its place.
type Table struct {
	Name    string // the default is "table"
	Columns []Column
	// Index, if it is not nil, names each row in results and messages.
	Index []string
}

// A Column has a value for each row of a [Table], in one of its slices.
type Column struct {
	Name    string
	Strings []string
	Codes   []int32 // with Strings: each row is Strings[code], and -1 is missing
	Ints    []int64
	Floats  []float64
	Bools   []bool
	Lists   [][]string // any number of labels for each row
	// Width makes the column a matrix with so many values a row, row after row.
	Width int
	// Missing, if it is not nil, marks the rows that have no value.
	Missing []bool
}

// adoptTables returns the tables of some options, and puts those that no option names into Files if it is empty.
func adoptTables(options any) ([]input.Table, error) {
	given := option.Named[[]Table](options, "Tables")
	if given == nil {
		return nil, nil
	}
	var values, names []string
	for _, field := range option.Fields(options) {
		values = append(values, field.Strings()...)
	}
	tables := make([]input.Table, len(*given))
	for i, table := range *given {
		name := cmp.Or(table.Name, "table")
		if slices.Contains(names, name) {
			return nil, tableNamedTwice.Err(name)
		}
		names, tables[i] = append(names, name), input.Table{Name: name, Index: table.Index}
		for _, column := range table.Columns {
			tables[i].Columns = append(tables[i].Columns, input.Column(column))
		}
	}
	isNamed := func(name string) bool {
		return slices.ContainsFunc(values, func(value string) bool { return value == name || strings.HasPrefix(value, name+":") })
	}
	unnamed := slices.DeleteFunc(names, isNamed)
	files := option.Named[[]string](options, "Files")
	if len(*files) > 0 && len(unnamed) > 0 {
		return nil, tableUnused.Err(unnamed[0])
	}
	if len(*files) == 0 {
		*files = unnamed
	}
	return tables, nil
}

var (
	tableNamedTwice = notice.Define(notice.Misuse, "table_named_twice",
		"two tables are named {name:q}", "有两个表都叫 {name:q}")
	tableUnused = notice.Define(notice.Misuse, "table_unused",
		"the table {name:q} would not be read: neither the files nor any option names it",
		"表 {name:q} 不会被读取：文件列表和各选项都没有提到它")
)
