package report

import "slices"

// addDoubts warns of results that are far worse than chance in a way that
// mixed-up classes explain better than a bad model does.
func (b *builder) addDoubts() error {
	const enoughRows, reversed = 30, 0.3
	if b.Report.Rows < enoughRows {
		return nil
	}
	if b.AUC.Float() < reversed && !b.AUCIsMean() {
		b.Tell(aucReversed.With(b.Positive))
	}
	var right, likeliest, total float64
	taken := map[int]bool{}
	for i, row := range b.Confusion {
		most := slices.Max(row)
		if most == 0 {
			continue
		}
		if taken[slices.Index(row, most)] {
			return nil
		}
		taken[slices.Index(row, most)], right, likeliest, total = true, right+row[i], likeliest+most, total+b.Classes[i].Support
	}
	if len(taken) > 1 && right < total/2 && likeliest > total*3/4 {
		b.Tell(classesPermuted.With())
	}
	return nil
}
