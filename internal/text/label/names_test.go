package label_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay/internal/text/label"
)

func TestNamesInJSON(t *testing.T) {
	const two = "map[0:neg 1:pos]"
	for content, want := range map[string]string{
		`["neg","pos"]`:         two,
		`{"1":"pos","0":"neg"}`: two,
		`{"pos":1,"neg":"0"}`:   two,
		`{"5":0,"3":1}`:         "map[0:5 1:3]",
		`{"hidden_size":768,"id2label":{"0":"neg","1":"pos"},"label2id":{"LABEL_0":0}}`: two,
		`{"id2label":null,"label2id":{"neg":0,"pos":1}}`:                                two,
		`{"hidden_size":768,"model_type":"bert"}`:                                       "with id2label",
		`{"neg":0,"pos":0}`: "must be a list",
		`{"0":"a","1":"a"}`: `"a" is given to two classes`,
	} {
		names, err := label.ParseJSONNames([]byte(content))
		if got := fmt.Sprint(names.Map(), err); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", content, got, want)
		}
	}
}
