package metrics

// MarshalBinary returns the state: bytes that depend on the rows, not on their order.
func (c *Counts[L]) MarshalBinary() ([]byte, error) {
	e := newEncoder[L](countsState)
	encodeLabels(e, c.Labels())
	for _, row := range c.sortedRows() {
		e.int(len(row))
		next := int32(0)
		for _, cell := range row {
			e.int(int(cell.pred - next))
			e.weight(cell.weight)
			next = cell.pred + 1
		}
	}
	return e.data, nil
}

// UnmarshalBinary replaces the rows with those of a state. On an error it changes nothing.
func (c *Counts[L]) UnmarshalBinary(data []byte) error {
	d := newDecoder[L](data, countsState)
	read := Counts[L]{ZeroDivision: c.ZeroDivision}
	for _, label := range decodeLabels[L](d) {
		read.id(label)
	}
	for truth := range read.classes {
		for n, pred := d.length(), 0; n > 0; n, pred = n-1, pred+1 {
			pred += d.upTo(len(read.classes) - 1 - pred)
			weight := d.weight()
			if d.err != nil {
				return d.err
			}
			read.add(int32(truth), int32(pred), weight)
		}
	}
	if d.require(finite(read.total)); d.finish() != nil {
		return d.err
	}
	*c = read
	return nil
}

// MarshalBinary returns the state, with Only: bytes that depend on the rows, not on their order.
func (m *Multilabel[L]) MarshalBinary() ([]byte, error) {
	if _, err := newIndex(m.Only); err != nil {
		return nil, err
	}
	e, labels := newEncoder[L](multilabelState), m.Labels()
	e.bool(len(m.Only) > 0)
	encodeLabels(e, labels)
	for _, label := range labels {
		o := m.Class(label)
		e.weight(o.TP)
		e.weight(o.FP)
		e.weight(o.FN)
	}
	e.int(len(m.shapes))
	for _, s := range m.sortedShapes() {
		e.int(int(s.tp))
		e.int(int(s.fp))
		e.int(int(s.fn))
		e.weight(m.shapes[s])
	}
	e.weight(m.total)
	return e.data, nil
}

// UnmarshalBinary replaces the rows and Only with those of a state. On an error it changes nothing.
func (m *Multilabel[L]) UnmarshalBinary(data []byte) error {
	d := newDecoder[L](data, multilabelState)
	read := Multilabel[L]{ZeroDivision: m.ZeroDivision, shapes: map[shape]float64{}}
	only, labels := d.bool(), decodeLabels[L](d)
	if only {
		read.Only = labels
	}
	for _, label := range labels {
		id, tp, fp, fn := read.id(label), d.weight(), d.weight(), d.weight()
		read.labels[id] = labelSums{actual: tp + fn, predicted: tp + fp, hits: tp}
		d.require(finite(tp + fp + fn))
	}
	for range d.length() {
		tp := d.upTo(len(labels))
		fp := d.upTo(len(labels) - tp)
		fn := d.upTo(len(labels) - tp - fp)
		read.shapes[shape{int32(tp), int32(fp), int32(fn)}] = d.weight()
	}
	if read.total = d.weight(); d.finish() != nil {
		return d.err
	}
	*m = read
	return nil
}

// MarshalBinary returns the state, with Binning: bytes that depend on the rows, not on their order.
func (s *Scores[L]) MarshalBinary() ([]byte, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	e := newEncoder[L](scoresState)
	e.binning(s.Binning)
	e.uint(uint64(s.rows))
	encodeLabels(e, s.Labels())
	for _, id := range s.index.order() {
		e.group(&s.groups[id], s.Binning)
	}
	return e.data, nil
}

// UnmarshalBinary replaces the rows and Binning with those of a state. On an error it changes nothing.
func (s *Scores[L]) UnmarshalBinary(data []byte) error {
	d := newDecoder[L](data, scoresState)
	read := Scores[L]{Binning: d.binning(), rows: d.rows()}
	labels := decodeLabels[L](d)
	read.groups = make([]group, len(labels))
	for i, label := range labels {
		read.index.id(label)
		d.group(&read.groups[i], read.Binning)
	}
	if d.finish() != nil {
		return d.err
	}
	*s = read
	return nil
}

// MarshalBinary returns the state, with the settings: bytes that depend on the rows, not on their order.
func (s *ClassScores[L]) MarshalBinary() ([]byte, error) {
	if err := s.start(); err != nil {
		return nil, err
	}
	e := newEncoder[L](classScoresState)
	e.binning(s.Binning)
	e.bool(s.OtherClasses)
	e.bool(s.OneVsOne)
	encodeLabels(e, s.Classes)
	s.columns.encode(e, s.Binning)
	for _, weight := range s.places {
		e.weight(weight)
	}
	e.weight(s.unscored)
	e.sum(&s.hinge)
	e.group(&s.top[0], s.Binning)
	e.group(&s.top[1], s.Binning)
	return e.data, nil
}

// UnmarshalBinary replaces the rows and settings with those of a state. On an error it changes nothing.
func (s *ClassScores[L]) UnmarshalBinary(data []byte) error {
	d := newDecoder[L](data, classScoresState)
	read := ClassScores[L]{Binning: d.binning(), OtherClasses: d.bool(), OneVsOne: d.bool(), Classes: decodeLabels[L](d)}
	if d.require(len(read.Classes) <= len(d.data)/read.groupsPerColumn()); d.err == nil {
		d.fail(read.start())
	}
	read.columns.decode(d, read.Binning)
	for i := range read.places {
		read.places[i] = d.weight()
	}
	read.unscored = d.weight()
	d.sum(&read.hinge)
	d.group(&read.top[0], read.Binning)
	d.group(&read.top[1], read.Binning)
	if d.finish() != nil {
		return d.err
	}
	*s = read
	return nil
}

// MarshalBinary returns the state, with the settings: bytes that depend on the rows, not on their order.
func (s *LabelScores[L]) MarshalBinary() ([]byte, error) {
	if err := s.start(); err != nil {
		return nil, err
	}
	e := newEncoder[L](labelScoresState)
	e.binning(s.Binning)
	e.bool(s.OtherLabels)
	encodeLabels(e, s.Labels)
	s.columns.encode(e, s.Binning)
	return e.data, nil
}

// UnmarshalBinary replaces the rows and settings with those of a state. On an error it changes nothing.
func (s *LabelScores[L]) UnmarshalBinary(data []byte) error {
	d := newDecoder[L](data, labelScoresState)
	read := LabelScores[L]{Binning: d.binning(), OtherLabels: d.bool(), Labels: decodeLabels[L](d)}
	if d.err == nil {
		d.fail(read.start())
	}
	if read.columns.decode(d, read.Binning); d.finish() != nil {
		return d.err
	}
	*s = read
	return nil
}

func (c *columns[L]) encode(e *encoder, b Binning) {
	e.uint(uint64(c.rows))
	for _, groups := range c.groups {
		for i := range groups {
			e.group(&groups[i], b)
		}
	}
}

func (c *columns[L]) decode(d *decoder, b Binning) {
	c.rows = d.rows()
	for _, groups := range c.groups {
		for i := range groups {
			d.group(&groups[i], b)
		}
	}
}
