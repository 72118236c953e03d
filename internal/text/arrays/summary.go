package arrays

import (
	"fmt"
	"strings"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/show/layout"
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

// String gives the shape and the two shares in one line.
func (s *Summary) String() string {
	return fmt.Sprintf("%s of %s; unknown tokens %s (%d of %d); cut rows %s (%d of %d)",
		layout.Count(s.Rows, "row"), layout.Count(s.Length, "id"),
		percent(s.UnknownShare), s.Unknown, s.Tokens, percent(s.CutShare), s.Cut, s.Rows)
}

func percent(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) }

// Empty counts the rows that were dropped for having no text.
type Empty struct {
	Rows  int64    `json:"rows"`
	First []string `json:"first,omitempty"` // as file:line
}

const emptyShown = 5

func (e *Empty) add(row corpus.Row) {
	if e.Rows++; e.Rows <= emptyShown {
		e.First = append(e.First, fmt.Sprintf("%s:%d", row.File, row.Line))
	}
}

func (e *Empty) merge(later Empty) {
	e.Rows += later.Rows
	e.First = append(e.First, later.First...)[:min(e.Rows, emptyShown)]
}

// Notes tells of the rows, if there were any.
func (e Empty) Notes() []string {
	if e.Rows == 0 {
		return nil
	}
	note := fmt.Sprintf("dropped %s without text: %s", layout.Count(e.Rows, "row"), strings.Join(e.First, ", "))
	if e.Rows > emptyShown {
		note += fmt.Sprintf(" and %d more", e.Rows-emptyShown)
	}
	return []string{note}
}
