package vocab

import "slices"

// A tokenList holds tokens end to end, so that the collector has no pointer to follow for each.
type tokenList struct {
	text []byte
	ends []int
}

func (l *tokenList) len() int { return len(l.ends) }

// at returns bytes that must not be changed.
func (l *tokenList) at(i int) []byte {
	if i == 0 {
		return l.text[:l.ends[0]]
	}
	return l.text[l.ends[i-1]:l.ends[i]]
}

func (l *tokenList) add(token []byte) {
	l.text = append(roomy(l.text, len(token)), token...)
	l.ends = append(roomy(l.ends, 1), len(l.text))
}

func (l *tokenList) strings() []string {
	all, text, start := slices.Grow([]string(nil), l.len()), string(l.text), 0
	for _, end := range l.ends {
		all, start = append(all, text[start:end]), end
	}
	return all
}

// roomy doubles a slice that lacks room for n more, where append would copy a large one five times as much.
func roomy[T any](s []T, n int) []T {
	if len(s)+n <= cap(s) {
		return s
	}
	return append(make([]T, 0, 2*len(s)+n), s...)
}
