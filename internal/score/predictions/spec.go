package predictions

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/table"
)

// A Spec is the user's word on what to read. Truth, Pred, Score, Weight and By
// each name columns of Files, or a file of their own as PATH or PATH:COLUMN.
type Spec struct {
	Files                                    []string // read one after another, as one table
	Truth, Pred, Score, Weight, By, ID, Text string

	WithID, WithText bool              // look for these columns, if no flag names them; texts come with ids
	ScoresOnly       bool              // predictions are not needed, and scores are
	OnlyNamed        bool              // Pred and Score alone say what belongs to this model
	MultiLabel       *bool             // if nil, the first rows decide
	Labels           []string          // the classes that the user listed
	Names            map[string]string // class ids to names; a name in a file is read as its id
	Table            table.Options

	// Open opens a file. The default is [input.Open].
	Open func(ctx context.Context, path string) (*input.File, error)
	// Note receives each choice that is made for the user.
	Note func(...string)
}

func (s *Spec) flags() map[role]string {
	flags := map[role]string{truth: s.Truth, pred: s.Pred, score: s.Score, weight: s.Weight, slice: s.By, id: s.ID, text: s.Text}
	maps.DeleteFunc(flags, func(_ role, value string) bool { return value == "" })
	return flags
}

// HasOwnFile reports whether any flag names a file, so that Files may be empty.
func (s *Spec) HasOwnFile() bool {
	return slices.ContainsFunc([]string{s.Truth, s.Pred, s.Score}, func(value string) bool { _, _, ok := splitPath(value); return ok })
}

// splitPath reads PATH or PATH:COLUMN, if there is such a file.
func splitPath(value string) (path, column string, ok bool) {
	isFile := func(path string) bool { return path == "-" || input.IsFile(path) }
	if at := strings.LastIndexByte(value, ':'); !isFile(value) && at > 0 {
		return value[:at], value[at+1:], isFile(value[:at])
	}
	return value, "", isFile(value)
}
