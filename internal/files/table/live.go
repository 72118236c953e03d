package table

import (
	"io"
	"time"
)

// pause is the silence after which the first rows of a live pipe are judged.
const pause = 100 * time.Millisecond

// A liveReader can tell whether more bytes are coming now.
type liveReader struct {
	r       io.Reader
	pending chan arrival // of a read that is under way
	arrival
	paused  bool // as hasMore last found
	hurried bool // hasMore does not wait
}

type arrival struct {
	data []byte
	err  error
}

func (l *liveReader) Read(p []byte) (int, error) {
	if l.pending != nil {
		l.arrival, l.pending = <-l.pending, nil
	}
	if len(l.data) > 0 {
		n := copy(p, l.data)
		l.data = l.data[n:]
		return n, nil
	}
	if l.err != nil {
		return 0, l.err
	}
	return l.r.Read(p)
}

// hasMore reports whether Read would return at once.
func (l *liveReader) hasMore() bool {
	if len(l.data) == 0 && l.err == nil && !l.hurried {
		l.await()
	}
	l.paused = len(l.data) == 0 && l.err == nil
	return !l.paused
}

func (l *liveReader) await() {
	if l.pending == nil {
		pending := make(chan arrival, 1)
		l.pending = pending
		go func() {
			data := make([]byte, 64<<10)
			n, err := l.r.Read(data)
			pending <- arrival{data[:n], err}
		}()
	}
	select {
	case l.arrival = <-l.pending:
		l.pending = nil
	case <-time.After(pause):
	}
}
