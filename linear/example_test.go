package linear_test

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/assay/assay/linear"
)

func ExampleTrain() {
	texts := []string{"足球比赛", "股票上涨"}
	labels := []string{"体育", "财经"}
	model, err := linear.Train(context.Background(), texts, labels, linear.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Predict("足球联赛").Label)
	// Output: 体育
}

func ExampleTrain_multilabel() {
	texts := []string{"cold soup", "rude waiter", "cold soup, rude waiter", "all was well"}
	labels := [][]string{{"food"}, {"service"}, {"food", "service"}, {}}
	model, err := linear.Train(context.Background(), texts, labels, linear.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Predict("a rude waiter").Labels)
	// Output: [service]
}

func ExampleModel_Explain() {
	texts := []string{"a dull film", "dull, too long", "a fine film", "fine, not long"}
	labels := []string{"neg", "neg", "pos", "pos"}
	model, err := linear.Train(context.Background(), texts, labels, linear.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Explain("the film is dull", "neg")[0].NGram)
	// Output: dull
}

//go:embed testdata/version1.assay
var modelFile []byte

// newHandler answers a posted text with its class and the probabilities.
func newHandler() (http.Handler, error) {
	model, err := linear.Load(bytes.NewReader(modelFile))
	if err != nil {
		return nil, err
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		text, err := io.ReadAll(http.MaxBytesReader(w, r.Body, 1<<20))
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(model.Predict(string(text)))
	}), nil
}

// A service embeds its model, loads it once, and shares it between requests.
func ExampleLoad() {
	handler, err := newHandler()
	if err != nil {
		log.Fatal(err)
	}
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/", strings.NewReader("这部电影很好")))

	var answer linear.Prediction
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Label, answer.Probability > 0.5)
	// Output: zh true
}
