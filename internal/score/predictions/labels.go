package predictions

import (
	"encoding/binary"
	"slices"
	"sync"

	"github.com/assay/assay/report"
)

// NoAnswer is the prediction of a row that has none.
const NoAnswer = report.NoAnswer

// Labels gives each distinct label a small id. Which one depends on timing, so
// ids must not show in a result. It is safe for concurrent use, and the zero
// value is empty.
type Labels struct {
	mu    sync.Mutex
	ids   map[string]int
	names []string
}

// ID returns the id of a label, which it adds if it is new.
func (l *Labels) ID(label string) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	id, known := l.ids[label]
	if !known {
		if l.ids == nil {
			l.ids = map[string]int{}
		}
		id = len(l.names)
		l.ids[label], l.names = id, append(l.names, label)
	}
	return id
}

// Names returns the labels so far, indexed by id.
func (l *Labels) Names() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clip(l.names)
}

const recentBits = 12

// A labelCache remembers, for one goroutine, the id of each way to write a label.
type labelCache struct {
	resolve func(cell string) (int, error)
	known   map[string]int
	single  [256]int                  // one more than the id of a cell of one byte, for loops to read directly
	recent  [1 << recentBits]struct { // for cells that fit in a word
		key uint64
		id  int
	}
}

func newLabelCache(resolve func(cell string) (int, error)) *labelCache {
	return &labelCache{resolve: resolve, known: map[string]int{}}
}

func (c *labelCache) id(cell []byte) (int, error) {
	var key uint64
	switch n := len(cell); {
	case n == 0 || n > 7:
		return c.lookUp(cell)
	case n < 4:
		key = uint64(cell[0]) | uint64(cell[n/2])<<8 | uint64(cell[n-1])<<16 | uint64(n)<<56
	default:
		key = uint64(binary.LittleEndian.Uint32(cell)) | uint64(binary.LittleEndian.Uint32(cell[n-4:]))<<(8*(n-4)) | uint64(n)<<56
	}
	slot := &c.recent[key*0x9e3779b97f4a7c15>>(64-recentBits)]
	if slot.key != key {
		id, err := c.lookUp(cell)
		if err != nil {
			return 0, err
		}
		slot.key, slot.id = key, id
	}
	return slot.id, nil
}

func (c *labelCache) lookUp(cell []byte) (int, error) {
	if id, ok := c.known[string(cell)]; ok {
		return id, nil
	}
	id, err := c.resolve(string(cell))
	if err != nil {
		return 0, err
	}
	c.known[string(cell)] = id
	if len(cell) == 1 {
		c.single[cell[0]] = id + 1
	}
	return id, nil
}
