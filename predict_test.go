package assay_test

import (
	"bufio"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/linear"
)

func modelOfOwnTexts(t *testing.T, classes []string) *linear.Model {
	t.Helper()
	model, err := linear.Train(t.Context(), classes, classes, linear.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return model
}

// The next question is asked only once the last is answered, so a predict that waited for more would hang.
func TestPredictAnswersEachLineAsItArrives(t *testing.T) {
	stdin, questions := io.Pipe()
	answers, stdout := io.Pipe()
	options := assay.PredictOptions{Trained: modelOfOwnTexts(t, []string{"goal", "shares"}), Format: "jsonl", Top: 1}
	options.Stdin, options.Stdout = stdin, bufio.NewWriter(stdout)
	go func() {
		_, err := assay.Predict(t.Context(), options)
		stdout.CloseWithError(err)
	}()
	lines := bufio.NewReader(answers)
	for i, c := range [][2]string{{"a goal", "goal"}, {"shares fell, then rose", "shares"}, {`one "goal"` + "\tmore", "goal"}} {
		fmt.Fprintln(questions, c[0])
		got, err := lines.ReadString('\n')
		if want := fmt.Sprintf(`{"id":%d,"pred":%q,`, i+1, c[1]); err != nil || !strings.HasPrefix(got, want) {
			t.Fatalf("got %q (%v), want it to start with %s", got, err, want)
		}
	}
	questions.Close()
	if rest, err := io.ReadAll(lines); err != nil || len(rest) > 0 {
		t.Errorf("at the end: %q, %v", rest, err)
	}
}

// A heapWatch notes the most memory in use while it is written to.
type heapWatch struct {
	writes int
	most   uint64
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func (w *heapWatch) Write(p []byte) (int, error) {
	if w.writes%1000 == 0 {
		w.most = max(w.most, liveHeap())
	}
	w.writes++
	return len(p), nil
}

func TestPredictHoldsFewAnswersAtATime(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	classes := make([]string, 512)
	for i := range classes {
		classes[i] = fmt.Sprint("c", i)
	}
	watch := &heapWatch{}
	options := assay.PredictOptions{Trained: modelOfOwnTexts(t, classes)}
	options.Stdin, options.Stdout = strings.NewReader(strings.Repeat("c7\n", 5000)), watch
	before := liveHeap()
	if _, err := assay.Predict(t.Context(), options); err != nil {
		t.Fatal(err)
	}
	if watch.writes != 5000 || watch.most > before+20<<20 { // all the answers would take 75 MB
		t.Errorf("%d rows, with %d MB in use after %d", watch.writes, watch.most>>20, before>>20)
	}
}
