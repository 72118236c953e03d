package audit

import (
	"cmp"
	"slices"
)

// findOverlaps counts the rows that have one class and not another, and look the other way round.
func (a *auditor) findOverlaps(found []finding) {
	const leastRows, leastShare, most = 5, 0.02, 20
	confused := map[[2]int32]*Overlap{}
	for i, f := range found {
		given := a.labels[a.labelled[i]]
		for _, label := range given {
			for _, other := range f.looksLike {
				if slices.Contains(f.looksLike, label) || slices.Contains(given, other) {
					continue
				}
				pair := [2]int32{min(label, other), max(label, other)}
				if confused[pair] == nil {
					confused[pair] = &Overlap{A: a.classes[pair[0]], B: a.classes[pair[1]]}
				}
				if label < other {
					confused[pair].AAsB++
				} else {
					confused[pair].BAsA++
				}
			}
		}
	}
	members, overlaps := a.byClass(a.labelled), []Overlap{}
	for pair, o := range confused {
		o.Share = float64(o.AAsB+o.BAsA) / float64(len(members[pair[0]])+len(members[pair[1]]))
		if o.AAsB+o.BAsA >= leastRows && o.Share >= leastShare {
			overlaps = append(overlaps, *o)
		}
	}
	slices.SortFunc(overlaps, func(o, p Overlap) int {
		return cmp.Or(cmp.Compare(p.Share, o.Share), cmp.Compare(o.A, p.A), cmp.Compare(o.B, p.B))
	})
	a.report.Overlaps = overlaps[:min(len(overlaps), most)]
}
