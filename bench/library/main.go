// Library times one call of the metrics package, and prints its seconds and its
// answer as JSON. It reads the same arrays as ../peers/sklearn_call.py:
//
//	library ints|strings|auc FOLDER
package main

import (
	"encoding/binary"
	"encoding/json"
	"log"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/assay/assay/metrics"
	"github.com/assay/assay/report"
)

type result struct {
	Seconds float64 `json:"seconds"`
	Report  string  `json:"report,omitzero"`
	AUC     float64 `json:"auc,omitzero"`
}

func main() {
	if log.SetFlags(0); len(os.Args) != 3 {
		log.Fatal("usage: library ints|strings|auc FOLDER")
	}
	var r result
	var err error
	switch asInt := func(class byte) int { return int(class) }; os.Args[1] {
	case "ints":
		r, err = timeReport(labels("truth.u8", asInt), labels("pred.u8", asInt))
	case "strings":
		names := strings.Fields(string(read("names.txt")))
		ownCopy := func(class byte) string { return strings.Clone(names[class]) }
		r, err = timeReport(labels("truth.u8", ownCopy), labels("pred.u8", ownCopy))
	case "auc":
		r, err = timeAUC(labels("binary.u8", asInt), scores())
	default:
		log.Fatalf("there is no call %q", os.Args[1])
	}
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(r)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func timeReport[L metrics.Label](truth, pred []L) (result, error) {
	runtime.GC() // or the collection that loading began would run into the call
	start := time.Now()
	counts, err := metrics.Tally(truth, pred)
	if err != nil {
		return result{}, err
	}
	classification, err := report.NewClassification(counts.Classes(), report.ClassificationOptions{Digits: 8})
	text := classification.String()
	return result{Seconds: time.Since(start).Seconds(), Report: text}, err
}

func timeAUC(truth []int, scores []float64) (result, error) {
	runtime.GC()
	start := time.Now()
	auc, err := metrics.AUC(truth, scores, 1)
	return result{Seconds: time.Since(start).Seconds(), AUC: auc}, err
}

func read(name string) []byte {
	content, err := os.ReadFile(filepath.Join(os.Args[2], name))
	if err != nil {
		log.Fatal(err)
	}
	return content
}

func labels[L metrics.Label](name string, label func(class byte) L) []L {
	classes := read(name)
	labels := make([]L, len(classes))
	for i, class := range classes {
		labels[i] = label(class)
	}
	return labels
}

func scores() []float64 {
	content := read("scores.f64")
	scores := make([]float64, len(content)/8)
	for i := range scores {
		scores[i] = math.Float64frombits(binary.LittleEndian.Uint64(content[8*i:]))
	}
	return scores
}
