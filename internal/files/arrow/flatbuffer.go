package arrow

import "encoding/binary"

var le = binary.LittleEndian

// A flat is a table in a FlatBuffer, whose fields go by their slots in Arrow's
// Schema.fbs, Message.fbs and File.fbs. The zero value has no fields. Methods
// panic on offsets that lead outside the buffer.
type flat struct {
	buffer []byte
	at     int
}

func root(buffer []byte) flat { return flat{buffer, int(le.Uint32(buffer))} }

// field is the position of a slot's value, or 0 if it has its default.
func (f flat) field(slot int) int {
	if f.buffer == nil {
		return 0
	}
	slots := f.buffer[f.at-int(int32(le.Uint32(f.buffer[f.at:]))):]
	entry := 4 + 2*slot
	if entry >= int(le.Uint16(slots)) || le.Uint16(slots[entry:]) == 0 {
		return 0
	}
	return f.at + int(le.Uint16(slots[entry:]))
}

// integer reads a signed number of size bytes.
func (f flat) integer(slot, size int, usual int64) int64 {
	if at := f.field(slot); at != 0 {
		return signed(f.buffer[at : at+size])
	}
	return usual
}

func (f flat) follow(at int) int { return at + int(le.Uint32(f.buffer[at:])) }

func (f flat) table(slot int) flat {
	if at := f.field(slot); at != 0 {
		return flat{f.buffer, f.follow(at)}
	}
	return flat{}
}

// vector returns the bytes of a vector whose elements have size bytes.
func (f flat) vector(slot, size int) []byte {
	at := f.field(slot)
	if at == 0 {
		return nil
	}
	rest := f.buffer[f.follow(at):]
	return rest[4 : 4+size*int(le.Uint32(rest)) : len(rest)]
}

func (f flat) text(slot int) string { return string(f.vector(slot, 1)) }

func (f flat) tables(slot int) []flat {
	tables := make([]flat, len(f.vector(slot, 4))/4)
	for i := range tables {
		tables[i] = flat{f.buffer, f.follow(f.follow(f.field(slot)) + 4 + 4*i)}
	}
	return tables
}

func unsigned(b []byte) uint64 {
	switch len(b) {
	case 1:
		return uint64(b[0])
	case 2:
		return uint64(le.Uint16(b))
	case 4:
		return uint64(le.Uint32(b))
	}
	return le.Uint64(b)
}

func signed(b []byte) int64 {
	unused := 64 - 8*min(len(b), 8)
	return int64(unsigned(b)<<unused) >> unused
}
