package linear_test

import (
	"context"
	"fmt"
	"log"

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
