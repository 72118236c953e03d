package vocab_test

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/assay/assay/batch"
	"github.com/assay/assay/vocab"
)

func Example() {
	texts := []string{"A good film", "A dull, dull film"}
	config := vocab.IMDB()
	config.Shape.Length = 6
	v, err := vocab.Build(context.Background(), config, texts, []string{"pos", "neg"})
	if err != nil {
		panic(err)
	}
	x, err := batch.Pad([][]int32{v.Encode("A long film")}, v.Config().Shape)
	if err != nil {
		panic(err)
	}
	fmt.Println(x[0], v.Decode(x[0]), v.Config().Classes)
	// Output: [1 4 2 5 0 0] <START> a <UNK> film [neg pos]
}

func ExampleRead() {
	v, err := vocab.Read(strings.NewReader(`{"good": 1, "film": 2}`), "index.json")
	if err != nil {
		panic(err)
	}
	fmt.Println(v.Form, v.Decode([]int32{1, 4, 5, 2, 99, 0}))
	// Output: word-index <START> good film <UNK> ?
}

func ExampleVocabulary_Write() {
	v, err := vocab.Build(context.Background(), vocab.Config{Size: 4}, []string{"x x x y y z"}, nil)
	if err != nil {
		panic(err)
	}
	if err := v.Write(os.Stdout, vocab.Lines); err != nil {
		panic(err)
	}
	// Output:
	// <PAD>
	// <UNK>
	// x
	// y
}

func ExampleCounter() {
	var c vocab.Counter
	c.Add([][]byte{[]byte("z"), []byte("y"), []byte("x"), []byte("x")})
	fmt.Println(c.Ranked(), c.Cover(0.75))
	// Output: [{x 2} {z 1} {y 1}] 2
}
