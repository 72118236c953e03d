package metrics

import "slices"

// A group holds the scores that one column gave to one kind of row.
type group struct {
	pile   pile
	digest *digest // with binning, the pile is only a buffer in front of this
}

func (g *group) add(score, weight float64, b Binning) {
	switch weight {
	case 0:
	case 1:
		g.pile.addUnit(keyOf(score))
	default:
		g.pile.addPair(keyOf(score), weight)
	}
	if b.Bins != 0 && g.pile.waiting+len(g.pile.openUnits)+len(g.pile.openPairs) >= min(max(4*b.Bins, 1024), 8*chunkItems) {
		g.settle(b)
	}
}

// settle sorts the scores, or bins them.
func (g *group) settle(b Binning) {
	r := g.pile.settle()
	if b.Bins == 0 {
		return
	}
	if g.digest == nil {
		g.digest = new(digest)
	}
	if r.len() > 0 {
		g.digest.absorb(r, b)
		g.pile = pile{}
	}
}

func (g *group) merge(other *group, b Binning) {
	if b.Bins == 0 {
		g.pile.merge(&other.pile)
		return
	}
	g.settle(b)
	other.settle(b)
	g.digest.merge(other.digest, b)
}

// rankGroups sets the scores of some groups against those of others.
func rankGroups(pos, neg []*group, b Binning, rows int64) *Ranking {
	all := slices.Concat(pos, neg)
	forEach(workersFor(int(min(rows, 1<<30))), len(all), func(_, i int) { all[i].settle(b) })
	var runs [2][]run
	var digests [2]digest
	for side, groups := range [][]*group{pos, neg} {
		for _, g := range groups {
			if b.Bins == 0 {
				runs[side] = append(runs[side], g.pile.settled)
			} else {
				digests[side].merge(g.digest, b)
			}
		}
	}
	if b.Bins != 0 {
		return rankDigests(digests[0], digests[1], b, rows)
	}
	return newRanking(join(runs[0]), join(runs[1]), rows)
}

// extremes returns the lowest and highest score, or +Inf and −Inf if there is none.
func (g *group) extremes(b Binning) (low, high float64) {
	return rankGroups([]*group{g}, nil, b, 0).Range()
}

// split returns the weight of the scores at or above threshold, and of those below.
func (g *group) split(threshold float64, b Binning) (above, below float64) {
	o := rankGroups([]*group{g}, nil, b, 0).At(threshold)
	return o.TP, o.FN
}
