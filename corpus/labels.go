package corpus

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/internal/work/parallel"
)

// maxClasses is the most classes in a corpus. More nearly always means that ids
// or texts were taken for labels.
const maxClasses = 1 << 16

// errTooManyClasses ends the reading, also where bad rows are skipped.
var errTooManyClasses = fmt.Errorf("there are over %d different labels, which is the limit. Is --label the right column?", maxClasses)

// A labeller turns labels as files spell them into classes, with one copy of each.
type labeller struct {
	names map[string]string     // from ids, and from the names themselves
	known []map[string][]string // for each worker, by spelling

	mu      sync.Mutex
	classes map[string]string
}

func newLabeller(names map[string]string) *labeller {
	l := &labeller{known: make([]map[string][]string, parallel.Workers()), classes: map[string]string{}}
	for i := range l.known {
		l.known[i] = map[string][]string{}
	}
	if len(names) > 0 {
		l.names = map[string]string{}
		for _, name := range names {
			l.names[label.Canonical(name)] = name
		}
		maps.Copy(l.names, names)
	}
	return l
}

// A labelParser splits a cell into labels.
type labelParser func(cell string) ([]string, error)

// parse returns the classes in a cell. It remembers the answer, so that the
// usual row costs one look-up.
func (l *labeller) parse(worker int, cell []byte, split labelParser) ([]string, error) {
	const remembered = 1 << 14
	known := l.known[worker]
	if classes, ok := known[string(cell)]; ok {
		return classes, nil
	}
	spelled, err := split(string(cell))
	if err != nil {
		return nil, err
	}
	classes, err := l.many(spelled)
	if err == nil && len(known) < remembered {
		known[string(cell)] = classes
	}
	return classes, err
}

// forget is for the start of a file, which may spell its labels in another way.
func (l *labeller) forget() {
	for _, known := range l.known {
		clear(known)
	}
}

func wholeCell(cell string) ([]string, error) { return []string{cell}, nil }

func (l *labeller) learn(name string) (string, error) {
	if name == "" {
		return "", errors.New("the label is empty")
	}
	if l.names != nil {
		id := name
		if name = l.names[id]; name == "" {
			return "", fmt.Errorf("--names has no name for the label %s", label.List([]string{id}))
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	class, ok := l.classes[name]
	if !ok {
		if len(l.classes) == maxClasses {
			return "", errTooManyClasses
		}
		class = strings.Clone(name)
		l.classes[name] = class
	}
	return class, nil
}

// many returns the classes that are spelled so, each once.
func (l *labeller) many(spelled []string) ([]string, error) {
	var classes []string
	for _, s := range spelled {
		class, err := l.learn(label.Canonical(s))
		if err != nil {
			return nil, err
		}
		classes = append(classes, class)
	}
	label.Sort(classes)
	return slices.Clip(slices.Compact(classes)), nil
}
