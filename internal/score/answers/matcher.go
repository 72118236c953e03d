// Package answers reads the free text that a language model gives as its prediction.
//
// It is conservative. An answer is a class only if nothing is left of it but that
// class, once its wrappers, its lead-in and its reasons are set aside. All else,
// such as "not positive", two classes at once or a refusal, is unanswered.
package answers

import (
	"maps"
	"slices"
	"strings"

	"github.com/assay/assay/internal/text/label"
)

// A Matcher reads answers as classes. It is safe for concurrent use.
type Matcher struct {
	// Each has the class of a spelling, or "" if the spelling is of several or means none.
	exact, folded, bare map[string]string
	byWords             map[string]string
	mostWords           int
}

// NewMatcher knows the classes, and other spellings of them that win over its own
// reading. A spelling of the class "" is unanswered. It refuses a spelling of no class.
func NewMatcher(classes []string, spellings map[string]string) (*Matcher, error) {
	m := newMatcher()
	for _, class := range classes {
		m.learn(class, class)
	}
	given := newMatcher()
	for _, spelling := range slices.Sorted(maps.Keys(spellings)) {
		target := strings.TrimSpace(spellings[spelling])
		class, _ := m.lookUp(target)
		if target != "" && class == "" {
			return nil, mapsToNoClass.Err(spelling, target, classes)
		}
		given.learn(spelling, class)
	}
	maps.Copy(m.exact, given.exact)
	maps.Copy(m.folded, given.folded)
	maps.Copy(m.bare, given.bare)
	return m, nil
}

func newMatcher() *Matcher {
	return &Matcher{exact: map[string]string{}, folded: map[string]string{}, bare: map[string]string{}, byWords: map[string]string{}}
}

func (m *Matcher) learn(spelling, class string) {
	put := func(table map[string]string, key string) {
		if known, isKnown := table[key]; isKnown && known != class {
			table[key] = ""
		} else {
			table[key] = class
		}
	}
	folded := fold(spelling)
	put(m.exact, strings.TrimSpace(spelling))
	put(m.folded, folded)
	if key := bareKey(folded); key != "" {
		put(m.bare, key)
	}
	spelt := words(folded)
	put(m.byWords, strings.Join(spelt, " "))
	m.mostWords = max(m.mostWords, len(spelt))
}

// lookUp finds the class that text is, by the closest spelling.
func (m *Matcher) lookUp(text string) (class string, known bool) {
	if class, known = m.exact[strings.TrimSpace(text)]; known {
		return class, true
	}
	folded := fold(text)
	if class, known = m.folded[folded]; known {
		return class, true
	}
	key := bareKey(folded)
	for _, spelling := range []string{key, label.Canonical(key), strings.TrimSuffix(key, "类"), strings.TrimSuffix(key, "的")} {
		if class, known = m.bare[spelling]; known {
			return class, true
		}
	}
	return "", false
}

// Read returns the class that an answer gives, or "" if it is unanswered.
func (m *Matcher) Read(answer string) string { return m.read(answer, 0) }

func (m *Matcher) read(answer string, depth int) string {
	const deepest = 4
	if class, known := m.lookUp(answer); known || depth > deepest {
		return class
	}
	answer, finished := afterReasoning(answer)
	if !finished {
		return ""
	}
	if inner := unwrap(answer); inner != nil {
		return agreed(inner, func(text string) string { return m.read(text, depth+1) })
	}
	return m.readLines(answer)
}

// agreed returns the class that all the texts give, or "".
func agreed(texts []string, read func(string) string) (class string) {
	for i, text := range texts {
		next := read(text)
		if i > 0 && next != class {
			return ""
		}
		class = next
	}
	return class
}

// readLines takes the first line as the answer, and the others as its reasons,
// unless they give another. Reasons may come first if a lead-in marks the answer.
func (m *Matcher) readLines(answer string) string {
	lines := m.joinHeadings(answer)
	if len(lines) == 0 {
		return ""
	}
	class, _ := m.readLine(lines[0])
	if class == "" && refuses(fold(lines[0])) {
		return ""
	}
	first := class
	for _, line := range lines[1:] {
		other, isMarked := m.readLine(line)
		switch {
		case isMarked && (other == "" || class != "" && other != class):
			return ""
		case isMarked:
			class = other
		case first != "" && m.isOtherClass(line, first):
			return ""
		}
	}
	return class
}

func (m *Matcher) isOtherClass(line, class string) bool {
	other, _ := m.lookUp(m.withoutNumbering(line))
	return other != "" && other != class
}

// joinHeadings returns the lines that have text. One that only announces the answer is joined to the next.
func (m *Matcher) joinHeadings(answer string) (lines []string) {
	heading := ""
	for line := range strings.Lines(answer) {
		key := bareKey(fold(line))
		_, isClass := m.lookUp(line)
		announces := namesTheAnswer(key) || strings.HasSuffix(strings.TrimRight(fold(line), "*_"), ":") && len(lines) == 0
		switch {
		case key == "" && !isClass:
		case announces && !isClass && heading == "":
			heading = key + ": "
		default:
			lines, heading = append(lines, heading+strings.TrimSpace(line)), ""
		}
	}
	return lines
}

// readLine also reports whether a lead-in marks the line as the answer.
func (m *Matcher) readLine(line string) (class string, isMarked bool) {
	if class, known := m.lookUp(line); known {
		return class, false
	}
	line = m.withoutNumbering(line)
	if class := m.readStatement(line); class != "" {
		return class, false
	}
	leadIn, rest, found := cutLeadIn(line)
	if !found || m.mentionsOther(leadIn, "") {
		return "", false
	}
	return m.readStatement(rest), namesTheAnswer(bareKey(leadIn))
}

// withoutNumbering removes the "1." or "a)" of a list, unless that is a class.
func (m *Matcher) withoutNumbering(line string) string {
	mark := numbering().FindStringSubmatch(line)
	if mark == nil {
		return line
	}
	if _, isClass := m.lookUp(mark[1]); isClass {
		return line
	}
	return line[len(mark[0]):]
}

// readStatement reads a class, perhaps after "the sentiment is", and perhaps before a reason.
func (m *Matcher) readStatement(text string) string {
	if class := m.readPlain(text); class != "" {
		return class
	}
	statement, reason, found := cutReason(text)
	if !found {
		return ""
	}
	class := m.readPlain(statement)
	if class == "" || m.mentionsOther(reason, class) {
		return ""
	}
	return class
}

func (m *Matcher) readPlain(text string) string {
	if class, known := m.lookUp(text); known {
		return class
	}
	opening := sentenceOpening().FindString(fold(text))
	if opening == "" {
		return ""
	}
	class, _ := m.lookUp(fold(text)[len(opening):])
	return class
}

// mentionsOther reports whether text has the words of any class but this one.
func (m *Matcher) mentionsOther(text, class string) bool {
	all := words(fold(text))
	for start := range all {
		for end := start + 1; end <= min(len(all), start+m.mostWords); end++ {
			if other, isClass := m.byWords[strings.Join(all[start:end], " ")]; isClass && (other != class || other == "") {
				return true
			}
		}
	}
	return false
}
