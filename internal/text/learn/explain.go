package learn

import (
	"strings"

	"github.com/assay/assay/rule"
	"github.com/assay/assay/tokenize"
)

// Explain tells each n-gram's part in the log odds of a class, and returns the vector's. An n-gram may be told
// of several times. The odds are against the likeliest other class or, in a multi-label model, against absence.
func (m *Model) Explain(text string, vector []float32, class int, tell func(ngram string, weight float64)) float64 {
	scores := make([]float64, m.columns())
	m.score(scores, text, vector)
	sides := m.side(class, 1, scores)
	if !m.Multilabel {
		others := m.Probabilities(text, vector)
		others[class] = -1
		sides = append(sides, m.side(rule.Argmax(others), -1, scores)...)
	}
	e := extractor{origins: map[uint32]origin{}}
	kind := m.Tokenizer.Config().Kind
	for _, part := range e.extract(m.Tokenizer, m.header.Recipe, text) {
		for _, key := range part.features {
			for _, feature := range m.index.features([]uint32{key}) {
				weight := 0.0
				for _, s := range sides {
					weight += float64(s.slope * m.header.Scales[s.column] * float64(m.weights.at(feature, s.column)))
				}
				tell(e.spell(e.origins[key], kind), float64(float64(part.value)*weight))
			}
		}
	}
	ofVector := 0.0
	if len(vector) > 0 {
		for _, s := range sides {
			ofVector += float64(s.slope * m.vectorScore(s.column, vector))
		}
	}
	return ofVector
}

// A lever turns a column's score into log odds, along the straight line from
// where its bias alone puts them to where a text's score does.
type lever struct {
	column int
	slope  float64
}

// side returns the lever of a class, with a sign, or none if its odds do not move.
func (m *Model) side(class int, sign float64, scores []float64) []lever {
	column := class - int(m.classOf(0))
	if column < 0 || scores[column] == m.header.Biases[column] {
		return nil
	}
	c, from, to := &m.header.Calibration, m.header.Biases[column], scores[column]
	return []lever{{column, sign * (c.logOdds(column, to) - c.logOdds(column, from)) / (to - from)}}
}

// spell writes an n-gram, with spaces between words and none between characters.
func (e *extractor) spell(from origin, kind tokenize.Kind) string {
	var b strings.Builder
	var previous []byte
	for i := max(from.first, 1); i <= min(from.last, len(e.tokens)); i++ {
		token, skipped := e.tokens[i-1], from.skip && i > from.first && i < from.last
		if skipped && i > from.first+1 {
			continue
		}
		joined := kind == tokenize.Chars || kind == tokenize.Words && (isCharacter(token) || isCharacter(previous))
		if b.Len() > 0 && !joined {
			b.WriteByte(' ')
		}
		previous = token
		if skipped {
			token = []byte("…")
		}
		b.Write(token)
	}
	return b.String()
}
