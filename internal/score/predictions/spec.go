package predictions

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
)

// A Spec is the user's word on what to read. Truth, Pred, Score, Confidence,
// Weight, By and Group each name columns of Files, or a file of their own as
// PATH or PATH:COLUMN.
type Spec struct {
	Files                          []string // read one after another, as one table
	Truth, Pred, Score, Confidence string
	Weight, By, Group, ID, Text    string

	WithID     bool // look for whatever identifies a row, so that [Align] can match it
	WithText   bool // look for texts, which come with their ids
	WithOthers bool // keep the columns that play no role
	ScoresOnly bool // scores are needed, and predictions serve only to check them
	OnlyNamed  bool // Pred and Score alone say what belongs to this model
	Softmax    bool // the scores are logits
	Answers    bool // the predictions are free text, and may be blank

	MultiLabel *bool       // if nil, the first rows decide
	Labels     []string    // the classes that the user listed
	Classes    []string    // classes that these rows may lack, in no order
	Unknown    string      // a truth that means "none of the classes", and so needs no score
	Names      label.Names // a name in a file is read as its id
	Table      table.Options

	// Notify receives each choice that is made for the user.
	Notify notice.Sink
}

func (s *Spec) flags() map[role]string {
	flags := map[role]string{
		truth: s.Truth, pred: s.Pred, score: cmp.Or(s.Confidence, s.Score),
		weight: s.Weight, slice: s.By, group: s.Group, id: s.ID, text: s.Text,
	}
	maps.DeleteFunc(flags, func(_ role, value string) bool { return value == "" })
	return flags
}

// HasOwnFile reports whether any flag names a file, so that Files may be empty.
func (s *Spec) HasOwnFile(ctx context.Context) bool {
	return slices.ContainsFunc([]string{s.Truth, s.Pred, s.Score}, func(value string) bool {
		_, _, isFile := splitPath(ctx, value)
		return isFile
	})
}

// splitPath reads PATH or PATH:COLUMN, if there is such a file.
func splitPath(ctx context.Context, value string) (path, column string, ok bool) {
	exists := func(path string) bool { return path == "-" || table.Exists(ctx, path) }
	colon := strings.LastIndexByte(value, ':')
	if colon > 0 && !exists(value) {
		return value[:colon], value[colon+1:], exists(value[:colon])
	}
	return value, "", exists(value)
}
