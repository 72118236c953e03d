package envelope_test

import (
	"bytes"
	"testing"

	"github.com/assay/assay/internal/files/envelope"
)

func sealed(t testing.TB, f envelope.File) []byte {
	var b bytes.Buffer
	if err := envelope.Write(&b, f); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func TestAnyCutOrChangedPayloadIsRefused(t *testing.T) {
	const payload = "some weights"
	whole := sealed(t, envelope.File{Kind: "model", Version: 1, Payload: []byte(payload)})
	if f, err := envelope.Read(bytes.NewReader(whole)); err != nil || f.Expect("model", 1) != nil || string(f.Payload) != payload {
		t.Fatalf("got %+v, %v", f, err)
	}
	for n := range whole {
		if _, err := envelope.Read(bytes.NewReader(whole[:n])); err == nil {
			t.Errorf("%d of %d bytes were accepted", n, len(whole))
		}
		changed := bytes.Clone(whole)
		changed[n] ^= 1
		if f, err := envelope.Read(bytes.NewReader(changed)); err == nil && f.Expect("model", 1) == nil {
			t.Errorf("a change of byte %d was accepted", n)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sealed(f, envelope.File{Kind: "model", Version: 1, Payload: []byte("x")}))
	f.Add([]byte("assay model 1 9000000000000000000 00000000\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := envelope.Read(bytes.NewReader(data)); err == nil && !bytes.HasSuffix(data, file.Payload) {
			t.Errorf("the payload %q is not the end of the file", file.Payload)
		}
	})
}
