package corpus

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/internal/work/parallel"
)

// maxClasses is the most classes in a corpus. More nearly always means that ids
// or texts were taken for labels.
const maxClasses = 1 << 16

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
		return "", emptyLabel.Err()
	}
	if l.names != nil {
		id := name
		name = l.names[id]
		if name == "" {
			return "", unnamedLabel.Err([]string{id})
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	class, ok := l.classes[name]
	if !ok {
		class = strings.Clone(name)
		l.classes[class] = class // past the limit, a census soon ends the reading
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

// A census is the classes that the rows so far have had. It takes the rows in
// order, so that the one that passes the limit is the same on any number of cores.
type census map[string]bool

func (c census) add(rows []Row) error {
	last := ""
	for i := range rows {
		for _, class := range rows[i].Labels {
			if class == last || c[class] {
				continue
			}
			if len(c) == maxClasses {
				return input.At(rows[i].File, rows[i].Line, tooManyLabels.Err(maxClasses))
			}
			c[class], last = true, class
		}
	}
	return nil
}
