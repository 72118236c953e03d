package corpus

import (
	"context"
	"math"
	"slices"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/text/copies"
	"github.com/assay/assay/internal/text/deal"
	"github.com/assay/assay/notice"
)

// A Plan says how to split a corpus. Training gets the rows that are left.
type Plan struct {
	Validation, Test float64 // shares of the rows, from 0 to 1
	Seed             uint64
	// Similarity, unless it is 0, keeps near-copies in one part: texts whose
	// sets of three consecutive tokens have at least this Jaccard similarity.
	Similarity float64
}

// Check refuses a plan that no corpus could meet.
func (p Plan) Check() error {
	if !(p.Validation >= 0 && p.Test >= 0 && p.Validation+p.Test < 1) {
		return badShares.Err()
	}
	if p.Similarity == 0 {
		return nil
	}
	return copies.CheckSimilarity(p.Similarity)
}

// splitNames are the parts by their numbers.
var splitNames = [...]string{Train, Validation, Test}

func (p Plan) shares() []float64 { return []float64{1 - p.Validation - p.Test, p.Validation, p.Test} }

// Partition divides rows at random, and keeps their order within each part.
//
// Each class (in a multi-label corpus, each set of labels) is divided in the
// plan's shares, to within a row. Two rules come before the shares: rows with
// equal texts or the same Group go to one part, and every label occurs in
// train. It is an error if that leaves no row for a part that has a share.
func Partition(rows []Row, plan Plan) (train, validation, test []Row, err error) {
	return partition(context.Background(), rows, plan)
}

func partition(ctx context.Context, rows []Row, plan Plan) (train, validation, test []Row, err error) {
	if err := plan.Check(); err != nil {
		return nil, nil, nil, err
	}
	d := dealer{plan: plan}
	d.add(rows)
	partOf, err := d.deal(ctx)
	if err != nil {
		return nil, nil, nil, err
	}
	var parts [len(splitNames)][]Row
	for i, row := range rows {
		parts[partOf[i]] = append(parts[partOf[i]], row)
	}
	return parts[0], parts[1], parts[2], nil
}

// TrainTest returns the corpus's own train and test folders if it has both.
// Otherwise it reads the corpus (of one with other splits, the train folder)
// into memory and holds out a fifth of it, as [Partition] does. own tells which it was.
func (s *Source) TrainTest(ctx context.Context, seed uint64) (train, test *Source, own bool, err error) {
	train = s
	if splits := s.Splits(); slices.Contains(splits, Train) {
		if train, err = s.Select(Train); err != nil {
			return nil, nil, false, err
		}
		if slices.Contains(splits, Test) {
			test, err = s.Select(Test)
			return train, test, true, err
		}
	}
	rows, err := train.ReadAll(ctx)
	if err != nil {
		return nil, nil, false, err
	}
	kept, _, held, err := partition(ctx, rows, Plan{Test: 0.2, Seed: seed})
	if err != nil {
		return nil, nil, false, input.At(s.name, 0, err)
	}
	return FromRows(s.name+" (train)", kept), FromRows(s.name+" (test)", held), false, nil
}

// A dealer gathers rows, and deals them by a plan.
type dealer struct {
	plan  Plan
	rows  deal.Rows
	texts []string // only if near-copies stay together

	grouped, ungrouped int // rows
}

func (d *dealer) add(rows []Row) {
	for _, row := range rows {
		d.rows.Add(row.Text, row.Labels, row.Group)
		if d.plan.Similarity > 0 {
			d.texts = append(d.texts, row.Text)
		}
		if row.Group == "" {
			d.ungrouped++
		} else {
			d.grouped++
		}
	}
}

// deal returns each row's part, as a position in splitNames.
func (d *dealer) deal(ctx context.Context) ([]int, error) {
	if d.plan.Similarity > 0 {
		found, err := copies.Find(ctx, d.plan.Similarity, d.texts)
		if err != nil {
			return nil, err
		}
		for row, first := range found.Groups {
			d.rows.Join(row, int(first))
		}
	}
	partOf := d.rows.Parts(d.plan.shares(), d.plan.Seed)
	for part, share := range d.plan.shares() {
		switch {
		case share == 0 || slices.Contains(partOf, part):
		case d.tiesTexts():
			return nil, tooFewGroups.Err(d.rows.Bundles(), splitNames[part])
		default:
			return nil, tooFewTexts.Err(d.rows.Bundles(), splitNames[part])
		}
	}
	return partOf, nil
}

// tiesTexts reports whether different texts may have to stay together.
func (d *dealer) tiesTexts() bool { return d.grouped > 0 || d.plan.Similarity > 0 }

// notices tells how the rows were bundled, and warns of a part that is far from its share.
func (d *dealer) notices(parts []Part) (notices []notice.Notice) {
	rows := d.grouped + d.ungrouped
	if d.tiesTexts() {
		notices = append(notices, bundled.With(rows, d.rows.Bundles()))
	}
	if d.grouped > 0 && d.ungrouped > 0 {
		notices = append(notices, withoutGroup.With(d.ungrouped))
	}
	for _, p := range parts {
		share := d.plan.shares()[slices.Index(splitNames[:], p.Name)]
		wanted := share * float64(rows)
		if math.Abs(float64(p.Rows)-wanted) > max(wanted/5, 2) {
			notices = append(notices, offShare.With(p.File, float64(p.Rows)/float64(rows), share))
		}
	}
	return notices
}
