package npy

// StartInt8 starts an int8 array, whose values go to AppendInt8.
func (w *Writer) StartInt8(name string, columns int) error {
	return w.start(name, "|i1", 1, columns)
}

// AppendInt8 is AppendInt32 for values of one byte.
func (w *Writer) AppendInt8(values []byte) error {
	_, err := w.current.Write(values)
	return err
}
