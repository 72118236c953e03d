package worker_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"strings"
	"testing"

	"github.com/assay/assay/internal/front/worker"
)

// The tests in python/tests cover the worker with its real caller. These need only Go.
func TestEachRequestHasOneReplyAndABadOneEndsNothing(t *testing.T) {
	cases := []struct{ request, code string }{
		{`not JSON`, "worker_bad_request"},
		{`{"metric": {"function": "mean_squared_error"}}`, "scikit_unknown_function"},
		{`{"metric": {"function": "f1_score"}}`, "scikit_no_rows"},
		{`{"metric": {"function": "f1_score", "truth": {"wide": [0, 8]}}}`, ""}, // past the end of the shared file
	}
	var requests strings.Builder
	for _, c := range cases {
		requests.WriteString(c.request + "\n")
	}
	var replies bytes.Buffer
	if err := worker.Serve(t.Context(), strings.NewReader(requests.String()), &replies); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		var header struct{ Error *struct{ Code string } }
		if err := json.Unmarshal(replies.Next(int(binary.LittleEndian.Uint32(replies.Next(4)))), &header); err != nil {
			t.Fatal(err)
		}
		if header.Error == nil || header.Error.Code != c.code {
			t.Errorf("%s: the error is %+v, want the code %q", c.request, header.Error, c.code)
		}
	}
	if replies.Len() > 0 {
		t.Errorf("there is more: %q", &replies)
	}
}
