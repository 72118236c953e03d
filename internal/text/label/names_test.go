package label_test

import (
	"encoding/json"
	"fmt"
	"maps"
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
		`{"0":"a"} {"1":"b"}`: "must be a list",
		`{"0":"a",`:           "must be a list",
		`{"neg":0,"pos":0}`:   "must be a list",
		`{"0":"a","1":"a"}`:   `"a" is given to two classes`,
	} {
		names, err := label.ParseJSONNames([]byte(content))
		if got := fmt.Sprint(names.Map(), err); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", content, got, want)
		}
	}
}

func TestNamesByPlaceActAsAMap(t *testing.T) {
	byPlace, byID := label.Names{ByPlace: []string{"a", `"b"`}}, label.Names{ByID: map[string]string{"0": "a", "1": `"b"`}}
	for _, id := range []string{"0", "1", "2", "", "01", "+1", "-0", "1.0", "a", "99999999999999999999"} {
		if byPlace.Of(id) != byID.Of(id) || byPlace.Has(id) != byID.Has(id) {
			t.Errorf("%q is %q by place, and %q by id", id, byPlace.Of(id), byID.Of(id))
		}
	}
	for _, names := range []label.Names{byPlace, byID, {}, {ByID: map[string]string{"-1": "a", "1": "b"}}} {
		var back label.Names
		text, err := json.Marshal(names)
		if err != nil || json.Unmarshal(text, &back) != nil || !maps.Equal(back.Map(), names.Map()) || !back.Equal(names) {
			t.Errorf("%v came back from %s as %v (%v)", names, text, back, err)
		}
	}
}

func FuzzNames(f *testing.F) {
	f.Add(`{"id2label": {"0": "a", "1": "b"}, "x": [1, {}]}`)
	f.Add("0\ta\n1\tb")
	f.Fuzz(func(t *testing.T, content string) {
		fromJSON, jsonErr := label.ParseJSONNames([]byte(content))
		fromLines, linesErr := label.ParseNames(strings.Split(content, "\n"))
		if jsonErr == nil && len(fromJSON.IDs()) != fromJSON.Len() || linesErr == nil && len(fromLines.IDs()) != fromLines.Len() {
			t.Errorf("%q gives %v and %v", content, fromJSON, fromLines)
		}
	})
}
