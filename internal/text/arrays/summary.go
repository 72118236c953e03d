package arrays

import (
	"fmt"
	"strings"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/notice"
)

// A Summary tells what was written, and what was lost on the way.
type Summary struct {
	Rows         int64    `json:"rows"`
	Length       int      `json:"length"`
	Tokens       int64    `json:"tokens"`
	Unknown      int64    `json:"unknown_tokens"`
	UnknownShare float64  `json:"unknown_share"`
	Cut          int64    `json:"cut_rows"`
	CutShare     float64  `json:"cut_share"`
	Classes      []string `json:"classes"`
	// NewClasses are the last of Classes, which the settings' list lacked.
	NewClasses []string `json:"new_classes,omitempty"`
	Empty      Empty    `json:"dropped"`
}

// Notice gives the shape and the two shares in one line.
func (s *Summary) Notice() notice.Notice {
	return encoded.With(s.Rows, s.Length, s.UnknownShare, s.Unknown, s.Tokens, s.CutShare, s.Cut)
}

// Empty counts the rows that were dropped for having no text.
type Empty struct {
	Rows  int64    `json:"rows"`
	First []string `json:"first,omitempty"` // as file:line
}

const emptyShown = 5

func (e *Empty) add(row corpus.Row) {
	e.Rows++
	if e.Rows <= emptyShown {
		e.First = append(e.First, fmt.Sprintf("%s:%d", row.File, row.Line))
	}
}

func (e *Empty) merge(later Empty) {
	e.Rows += later.Rows
	e.First = append(e.First, later.First...)[:min(e.Rows, emptyShown)]
}

// Notices tells of the rows, if there were any.
func (e Empty) Notices() []notice.Notice {
	places := strings.Join(e.First, ", ") // a list would shorten the paths
	switch {
	case e.Rows == 0:
		return nil
	case e.Rows > emptyShown:
		return []notice.Notice{droppedManyEmpty.With(e.Rows, places, e.Rows-emptyShown)}
	}
	return []notice.Notice{droppedEmpty.With(e.Rows, places)}
}
