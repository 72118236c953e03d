package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay/metrics"
	"github.com/assay/assay/report"
)

func ExampleNewClassification() {
	c, _ := metrics.Tally([]int{0, 2, 2}, []int{0, 2, 0})
	r, _ := report.NewClassification(c.Classes(0, 1, 2),
		report.ClassificationOptions{Names: []string{"体育", "财经", "房产"}, Digits: 3})
	fmt.Print(r)
	// Output:
	//               precision    recall  f1-score   support
	//
	//         体育      0.500     1.000     0.667         1
	//         财经      0.000     0.000     0.000         0
	//         房产      1.000     0.500     0.667         2
	//
	//     accuracy                          0.667         3
	//    macro avg      0.500     0.500     0.444         3
	// weighted avg      0.833     0.667     0.667         3
}

func TestClassificationKeepsLabelsAsText(t *testing.T) {
	labels := []string{"\x1b[2J", "accuracy", "two\nlines"}
	c, err := metrics.Tally(labels, labels)
	if err != nil {
		t.Fatal(err)
	}
	r, err := report.NewClassification(c.Classes(), report.ClassificationOptions{Digits: 2})
	if text := r.String(); err != nil || strings.Contains(text, "\x1b") || strings.Count(text, "\n") != 9 ||
		!strings.Contains(text, "accuracy       1.00      1.00") {
		t.Errorf("%v\n%s", err, text)
	}
}
