package predictions

import "encoding/json"

func (s *sheet) ClassNames(int) []string { return nil }

func scored(cell string) (labels []string, scores []float64, ok bool) {
	var items []struct {
		Label *string
		Score *float64
	}
	if json.Unmarshal([]byte(cell), &items) != nil {
		return nil, nil, false
	}
	for _, item := range items {
		if item.Label == nil || item.Score == nil {
			return nil, nil, false
		}
		labels, scores = append(labels, *item.Label), append(scores, *item.Score)
	}
	return labels, scores, true
}
