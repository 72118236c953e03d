package predictions

import (
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
)

const labelMark = "__label__"

// tryFastText reads the sheet as whole lines, if most of the first have a word that is a marked label.
func (s *sheet) tryFastText() {
	if s.Format != table.Text || s.HasHeader && slices.ContainsFunc(s.Columns, isColumnName) {
		return
	}
	marked, separator := 0, string(rune(s.Separator))
	isInsideWords := !separatesWords(rune(s.Separator))
	for _, row := range s.Sample {
		labels := markedLabels(strings.Join(row, separator))
		isRowOfCells := len(labels) > 0 && isInsideWords && strings.Contains(labels[0], separator)
		if len(labels) > 0 && !isRowOfCells {
			marked++
		}
	}
	if 2*marked > len(s.Sample) {
		s.AsLines()
		s.isFastText = true
	}
}

// markedLabels returns the labels of a line, wherever they stand in it.
func markedLabels(line string) (labels []string) {
	for word := range strings.FieldsFuncSeq(line, separatesWords) {
		if class, isMarked := strings.CutPrefix(word, labelMark); isMarked {
			labels = append(labels, class)
		}
	}
	return labels
}

// separatesWords is true of the bytes at which fastText ends a word.
func separatesWords(r rune) bool { return r == ' ' || r >= '\t' && r <= '\r' || r == 0 }

// markedPairs reads a line of predict-prob: each label, then its probability.
func markedPairs(line string) (labels []string, scores []float64, ok bool) {
	for pair := range slices.Chunk(strings.FieldsFunc(line, separatesWords), 2) {
		class, isMarked := strings.CutPrefix(pair[0], labelMark)
		v, isNumber := label.Number(pair[len(pair)-1])
		if !isMarked || !isNumber {
			return nil, nil, false
		}
		labels, scores = append(labels, class), append(scores, v)
	}
	return labels, scores, len(labels) > 0
}
