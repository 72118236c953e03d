package corpus

import (
	"context"
	"io"
	"iter"
	"slices"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
)

// A Division is a corpus that [Divide] has split, ready to be written.
type Division struct {
	Parts   []Part          `json:"parts"`   // those with rows: train, then validation, then test
	Notices []notice.Notice `json:"notices"` // of groups, and of parts that are far from their shares

	records       *Records
	partOf, lines []int
}

// A Part describes the training, validation or test rows of a [Division].
type Part struct {
	Name    string      `json:"name"` // [Train], [Validation] or [Test]
	File    string      `json:"file"` // or folder, which ends in a slash
	Rows    int         `json:"rows"`
	Classes []ClassRows `json:"classes"` // the same in every part, also where one has no rows
}

// ClassRows counts the rows that have a label.
type ClassRows struct {
	Label string `json:"label"`
	Rows  int    `json:"rows"`
}

// Divide reads s once and splits it as [Partition] does, keeping its [Records].
// To keep near-copies together, it also holds the texts in memory. Close the
// Division, and keep s open until then.
func Divide(ctx context.Context, s *Source, plan Plan) (*Division, error) {
	if err := plan.Check(); err != nil {
		return nil, err
	}
	dealer := dealer{plan: plan}
	var lines []int
	records, err := ReadRecords(ctx, s, func(rows []Row) {
		dealer.add(rows)
		for _, row := range rows {
			lines = append(lines, row.Line)
		}
	})
	if err != nil {
		return nil, err
	}
	d := &Division{records: records, lines: lines}
	if d.partOf, err = dealer.deal(ctx); err != nil {
		d.Close()
		return nil, input.At(s.name, 0, err)
	}
	d.count(dealer.rows.Count(d.partOf, len(splitNames)))
	d.Notices = append([]notice.Notice{}, dealer.notices(d.Parts)...)
	return d, nil
}

// Lines yields the Line of each row, in order, and the name of its part.
func (d *Division) Lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for row, line := range d.lines {
			if !yield(line, splitNames[d.partOf[row]]) {
				return
			}
		}
	}
}

// Close releases the rows.
func (d *Division) Close() {
	if d.records != nil {
		d.records.Close()
	}
}

func (d *Division) count(classes map[string][]int) {
	var rows [len(splitNames)]int
	for _, part := range d.partOf {
		rows[part]++
	}
	labels := sortedLabels(classes)
	for part, name := range splitNames {
		described := Part{Name: name, File: name + d.records.Ending(), Rows: rows[part], Classes: []ClassRows{}}
		for _, l := range labels {
			described.Classes = append(described.Classes, ClassRows{l, classes[l][part]})
		}
		if described.Rows > 0 {
			d.Parts = append(d.Parts, described)
		}
	}
}

func sortedLabels[T any](classes map[string]T) []string {
	labels := make([]string, 0, len(classes))
	for l := range classes {
		labels = append(labels, l)
	}
	label.Sort(labels)
	return labels
}

// Write writes the parts in the format of the corpus, uncompressed and in
// UTF-8; those of an archive become class folders. It calls create for each
// file, with a relative name that has slashes.
func (d *Division) Write(ctx context.Context, create func(name string, write func(io.Writer) error) error) error {
	for _, described := range d.Parts {
		part := slices.Index(splitNames[:], described.Name)
		if err := d.records.Write(ctx, described.Name, func(row int) bool { return d.partOf[row] == part }, create); err != nil {
			return err
		}
	}
	return nil
}
