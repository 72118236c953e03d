package deal

import "math"

// fillQuotas deals the bundles of one text, a set of labels at a time, around the
// mixed ones that are already placed. A set gives a part its share, rounded up if
// the part is behind. That keeps the sums right, however small the sets.
func (t *table) fillQuotas() {
	parts := len(t.shares)
	strata, sizes, placed := make([][]int, len(t.sets)), make([]int, len(t.sets)), make([]int, len(t.sets)*parts)
	for row, set := range t.set {
		if b := t.bundles[t.bundleOf[row]]; b.mixed {
			sizes[set]++
			placed[int(set)*parts+int(b.part)]++
		}
	}
	for _, number := range t.order {
		if b := t.bundles[number]; !b.mixed {
			set := t.set[b.first]
			strata[set] = append(strata[set], number)
			sizes[set] += int(b.rows)
		}
	}
	dealt, room, rows := make([]int, parts), make([]int, parts), 0
	for set, stratum := range strata {
		rows += sizes[set]
		for part, share := range t.shares {
			const slack = 1e-9 // 0.1*30 is a little over 3
			already := placed[set*parts+part]
			dealt[part] += already
			behind := int(math.Round(share*float64(rows))) - dealt[part]
			room[part] = min(behind, int(math.Ceil(float64(share*float64(sizes[set]))-slack))-already)
		}
		for _, number := range stratum {
			b := &t.bundles[number]
			part := parts - 1
			for part > 0 && (b.pinned || int(b.rows) > room[part]) {
				part--
			}
			b.part = int32(part)
			room[part] -= int(b.rows)
			dealt[part] += int(b.rows)
		}
	}
}
