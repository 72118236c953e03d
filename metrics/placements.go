package metrics

// Placements returns each row's share of the AUC. For a positive row it is the
// share of negative rows that it outscores, and for a negative row the share of
// positive rows that outscore it, ties counting half. The mean over either kind
// is the AUC. It refuses what [AUC] refuses or finds undefined.
func Placements[L Label](truth []L, scores []float64, positive L) ([]float64, error) {
	if err := checkRows(len(truth), len(scores), "scores", nil); err != nil {
		return nil, err
	}
	if err := checkScores(scores); err != nil {
		return nil, err
	}
	rows := make([]pair, len(truth)) // a key; then the row's index, and a bit for a positive one
	var total, above [2]int          // negative rows, positive rows
	for i, label := range truth {
		is := oneIf(label == positive)
		rows[i] = pair{keyOf(scores[i]), uint64(i)<<1 | uint64(is)}
		total[is]++
	}
	if total[0] == 0 || total[1] == 0 {
		_, err := AUC(truth, scores, positive)
		return nil, err
	}
	placements := make([]float64, len(truth))
	for rows = sortItems([][]pair{rows}); len(rows) > 0; {
		var tied [2]int
		n := 0
		for ; n < len(rows) && rows[n][0] == rows[0][0]; n++ {
			tied[rows[n][1]&1]++
		}
		shares := [2]float64{
			float64(2*above[1]+tied[1]) / float64(2*total[1]),
			float64(2*(total[0]-above[0])-tied[0]) / float64(2*total[0]),
		}
		for _, row := range rows[:n] {
			placements[row[1]>>1] = shares[row[1]&1]
		}
		above, rows = [2]int{above[0] + tied[0], above[1] + tied[1]}, rows[n:]
	}
	return placements, nil
}
