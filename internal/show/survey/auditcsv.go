package survey

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/audit"
	"github.com/assay/assay/internal/show/layout"
)

// AuditCSV gives one of an audit's tables: labels, which is the default, copies, shortcuts, overlaps or shift.
func AuditCSV(r *audit.Report, name string) string {
	var t layout.Table
	switch name {
	case "copies":
		t.Header = []string{"file", "line", "other_file", "other_line", "similarity"}
		for _, c := range r.Copied() {
			t.Add(c.File, strconv.Itoa(c.Line), c.Of.File, strconv.Itoa(c.Of.Line), fullDigits(c.Similarity))
		}
	case "shortcuts":
		t.Header = []string{"kind", "class", "value", "rows", "precision", "coverage", "file", "line"}
		for _, s := range r.Shortcuts {
			t.Add(string(s.Kind), s.Class, s.Value, strconv.Itoa(s.Rows), fullDigits(s.Precision), fullDigits(s.Coverage),
				s.File, strconv.Itoa(s.Line))
		}
	case "overlaps":
		t.Header = []string{"a", "b", "a_as_b", "b_as_a", "share"}
		for _, o := range r.Overlaps {
			t.Add(o.A, o.B, strconv.Itoa(o.AAsB), strconv.Itoa(o.BAsA), fullDigits(o.Share))
		}
	case "shift":
		t = shiftTable(r.Shifts)
	default:
		t.Header = []string{"file", "line", "id", "label", "suggested", "suspicion", "flagged"}
		for _, v := range r.Labels {
			t.Add(v.File, strconv.Itoa(v.Line), v.ID, strings.Join(v.Labels, ","), strings.Join(v.Suggested, ","),
				strconv.FormatFloat(v.Suspicion, 'g', -1, 64), strconv.FormatBool(v.Flagged))
		}
	}
	return t.CSV()
}

// shiftTable has a row for each pair of corpora, without a token, and one for each of its tokens.
func shiftTable(shifts []audit.Shift) layout.Table {
	t := layout.Table{Header: []string{"from", "to", "auc", "shifted", "token", "share_from", "share_to"}}
	for _, s := range shifts {
		pair := []string{s.From, s.To, fullDigits(s.AUC), strconv.FormatBool(s.Shifted)}
		t.Add(slices.Concat(pair, make([]string, 3))...)
		for _, token := range s.Tokens {
			t.Add(slices.Concat(pair, []string{token.Token, fullDigits(token.From), fullDigits(token.To)})...)
		}
	}
	return t
}

// RemovedCSV lists the rows that a clean copy leaves out, each with its reason.
func RemovedCSV(copied []audit.Copy) string {
	t := layout.Table{Header: []string{"file", "line", "label", "reason", "other_file", "other_line", "other_label", "similarity"}}
	for _, c := range copied {
		reason := "repeat"
		if c.Of.Corpus < c.Corpus {
			reason = "leak"
		}
		t.Add(c.File, strconv.Itoa(c.Line), strings.Join(c.Labels, ","), reason,
			c.Of.File, strconv.Itoa(c.Of.Line), strings.Join(c.Of.Labels, ","), fullDigits(c.Similarity))
	}
	return t.CSV()
}
