package metrics

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
)

// A state starts with three bytes: its kind, its version, and the kind of its labels.
const stateVersion = 1

const (
	countsState      = 'C'
	multilabelState  = 'M'
	scoresState      = 'S'
	classScoresState = 'K'
	labelScoresState = 'L'
)

// labelKind is the same for integers of every size, so that states travel between machines.
func labelKind[L Label]() byte {
	switch {
	case isString[L]():
		return 's'
	case isSigned[L]():
		return 'i'
	case kindOf[L]() == reflect.Bool:
		return 'b'
	}
	return 'u'
}

type encoder struct{ data []byte }

func newEncoder[L Label](kind byte) *encoder {
	return &encoder{[]byte{kind, stateVersion, labelKind[L]()}}
}

func (e *encoder) uint(v uint64) { e.data = binary.AppendUvarint(e.data, v) }

func (e *encoder) int(n int) { e.uint(uint64(n)) }

func (e *encoder) bool(b bool) { e.int(oneIf(b)) }

func (e *encoder) float(x float64) {
	e.data = binary.LittleEndian.AppendUint64(e.data, math.Float64bits(x+0))
}

// weight writes a count briefly, as an even number, and any other weight after a 1.
func (e *encoder) weight(w float64) {
	if w < 1<<53 && w == math.Trunc(w) {
		e.uint(uint64(w) << 1)
		return
	}
	e.uint(1)
	e.float(w)
}

func encodeLabels[L Label](e *encoder, labels []L) {
	e.int(len(labels))
	kind := labelKind[L]()
	for _, label := range labels {
		switch kind {
		case 's':
			e.int(len(text(label)))
			e.data = append(e.data, text(label)...)
		case 'i':
			e.data = binary.AppendVarint(e.data, signed(label))
		default:
			e.uint(word(label))
		}
	}
}

// A decoder keeps its first error, and reads zeros from then on.
type decoder struct {
	data []byte
	err  error
}

var errDamaged = errors.New("the state is cut short or damaged")

func newDecoder[L Label](data []byte, kind byte) *decoder {
	switch {
	case len(data) < 3:
		return &decoder{err: errDamaged}
	case data[0] != kind:
		return &decoder{err: errors.New("this is not the state of this kind of accumulator")}
	case data[1] == 0 || data[1] > stateVersion:
		return &decoder{err: fmt.Errorf("the state has format version %d, and this code reads up to %d", data[1], stateVersion)}
	case data[2] != labelKind[L]():
		return &decoder{err: fmt.Errorf("the state's labels are not of the type %v", reflect.TypeFor[L]())}
	}
	return &decoder{data: data[3:]}
}

func (d *decoder) require(ok bool) {
	if !ok {
		d.fail(errDamaged)
	}
}

// fail keeps err, unless it is nil.
func (d *decoder) fail(err error) {
	if err != nil && d.err == nil {
		d.data, d.err = nil, err
	}
}

// finish returns the error, and makes one of bytes that are left over.
func (d *decoder) finish() error {
	d.require(len(d.data) == 0)
	return d.err
}

func (d *decoder) uint() uint64 {
	v, n := binary.Uvarint(d.data)
	if n <= 0 {
		d.fail(errDamaged)
		return 0
	}
	d.data = d.data[n:]
	return v
}

// upTo reads a number from 0 to most.
func (d *decoder) upTo(most int) int {
	v := d.uint()
	if most < 0 || v > uint64(most) {
		d.fail(errDamaged)
		return 0
	}
	return int(v)
}

// length reads the number of some items. As each takes a byte or more, memory follows the input.
func (d *decoder) length() int { return d.upTo(len(d.data) - 1) }

func (d *decoder) bool() bool { return d.upTo(1) == 1 }

func (d *decoder) rows() int64 {
	v := d.uint()
	d.require(v <= math.MaxInt64)
	return int64(v)
}

func (d *decoder) float() float64 {
	if d.require(len(d.data) >= 8); d.err != nil {
		return 0
	}
	x := math.Float64frombits(binary.LittleEndian.Uint64(d.data))
	d.data = d.data[8:]
	d.require(finite(x))
	return x
}

func (d *decoder) weight() float64 {
	v := d.uint()
	if v&1 == 0 {
		return float64(v >> 1)
	}
	w := d.float()
	d.require(v == 1 && w > 0)
	return w
}

// decodeLabels reads labels, which are distinct.
func decodeLabels[L Label](d *decoder) []L {
	var x index[L]
	kind := labelKind[L]()
	for i, n := 0, d.length(); i < n && d.err == nil; i++ {
		var label L
		switch kind {
		case 's':
			size := d.length()
			if d.require(size <= len(d.data)); d.err == nil {
				label, d.data = fromText[L](string(d.data[:size])), d.data[size:]
			}
		case 'i':
			zigzag := d.uint()
			v := int64(zigzag>>1) ^ -int64(zigzag&1)
			label = fromWord[L](uint64(v))
			d.require(signed(label) == v)
		default:
			v := d.uint()
			if d.require(kind != 'b' || v <= 1); d.err == nil {
				label = fromWord[L](v)
			}
			d.require(word(label) == v)
		}
		d.require(int(x.id(label)) == i)
	}
	return x.labels
}

func (e *encoder) binning(b Binning) {
	if e.int(b.Bins); b.Bins != 0 {
		e.float(b.Cut)
	}
}

func (d *decoder) binning() (b Binning) {
	if b.Bins = d.upTo(math.MaxInt32); b.Bins != 0 {
		b.Cut = d.float()
	}
	d.fail(b.check())
	return b
}

// sum writes the words from the first that is not zero to the last.
func (e *encoder) sum(s *exactSum) {
	start, end := 0, len(s)
	for end > 0 && s[end-1] == 0 {
		end--
	}
	for start < end && s[start] == 0 {
		start++
	}
	e.int(end)
	e.int(start)
	for _, w := range s[start:end] {
		e.uint(w)
	}
}

func (d *decoder) sum(s *exactSum) {
	end := d.upTo(len(s))
	for i := d.upTo(end); i < end; i++ {
		s[i] = d.uint()
	}
}

// run writes each key as its distance from the one before.
func (e *encoder) run(r run) {
	e.int(r.len())
	e.bool(r.pairs != nil)
	last := uint64(0)
	for i := range r.len() {
		e.uint(r.key(i) - last)
		if last = r.key(i); r.pairs != nil {
			e.weight(weightOf(r.pairs[i]))
		}
	}
}

func (d *decoder) run() run {
	n, weighted := d.length(), d.bool()
	key := uint64(0)
	next := func() uint64 {
		last := key
		key += d.uint()
		d.require(key >= last && finite(scoreOf(key)) && keyOf(scoreOf(key)) == key)
		return key
	}
	if !weighted {
		units := make([]unit, n)
		for i := range units {
			units[i] = unit{next()}
		}
		return runOfUnits(units)
	}
	pairs := make([]pair, n)
	for i := range pairs {
		pairs[i] = pairOf(next(), d.weight())
		d.require(weightOf(pairs[i]) > 0)
	}
	if d.err != nil {
		return run{}
	}
	r := newRun(pairs)
	d.require(finite(r.weight))
	return r
}

func (e *encoder) group(g *group, b Binning) {
	if g.settle(b); b.Bins == 0 {
		e.run(g.pile.settled)
		return
	}
	if e.int(len(g.digest.bins)); len(g.digest.bins) == 0 {
		return
	}
	e.uint(uint64(g.digest.level))
	for _, bin := range g.digest.bins {
		e.float(bin.high)
		e.float(bin.low)
		e.weight(bin.weight)
	}
	for kind := range g.digest.losses {
		e.sum(&g.digest.losses[kind][0])
		e.sum(&g.digest.losses[kind][1])
	}
}

func (d *decoder) group(g *group, b Binning) {
	if b.Bins == 0 {
		g.pile.settled = d.run()
		return
	}
	n := d.length()
	if d.require(n <= b.Bins); n == 0 || d.err != nil {
		return
	}
	g.digest = &digest{level: uint(d.upTo(maxLevel))}
	last, total := uint64(math.MaxUint64), 0.0
	for i := 0; i < n && d.err == nil; i++ {
		next := bin{high: d.float(), low: d.float(), weight: d.weight()}
		cell := b.cell(next.low, g.digest.level)
		total += next.weight
		d.require(next.weight > 0 && finite(total) && next.low <= next.high && cell == b.cell(next.high, g.digest.level) && cell < last)
		g.digest.bins, last = append(g.digest.bins, next), cell
	}
	for kind := range g.digest.losses {
		d.sum(&g.digest.losses[kind][0])
		d.sum(&g.digest.losses[kind][1])
	}
}
